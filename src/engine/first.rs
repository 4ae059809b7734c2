//! Finds one solution of any board, or proves that it has none.
//!
//! [`Repair`] settles open boards in linear time. [`Exact`] settles all, but its grid is quadratic
//! in the open rows, so it gets the whole board only once repair has spent as much in vain. Until
//! then it gets just the *tight* lines, those with few free squares. If they can't all be filled,
//! the board has no solution. If they can, repair starts again around those queens.

use std::task::{Poll, ready};

use fastrand::Rng;
use fearless_simd::Level;
use itertools::Itertools;

use super::exact::Exact;
use super::grid::{Grid, Line};
use super::position::Position;
use super::repair::Repair;
use crate::board::{Board, Square};

/// Repair's first budget. It needs about 4 probes a row, and some hundreds for the last rows.
const PROBES_PER_ROW: u64 = 16;
const PROBES_AT_LEAST: u64 = 1500;
/// The whole grid is built once repair has made one probe for this many of its squares.
const SQUARES_PER_PROBE: u64 = 4;
/// The most squares in a grid, at one bit each: 512 MB.
const MAX_GRID: u64 = 1 << 32;
/// The most free squares in a tight line. More would settle more boards early, in larger grids.
const TIGHT: usize = 1000;
/// How many of the rows and columns that repair left open are examined, at n steps each.
const LEFTOVERS: usize = 16;

#[derive(Clone, Debug)]
pub struct First {
    board: Board,
    level: Level,
    rng: Rng,
    /// The probes that repair may make in this round.
    budget: u64,
    stage: Stage,
}

#[derive(Clone, Debug)]
enum Stage {
    Repair(Repair),
    Exact(Box<Exact>),
    Over,
}

impl First {
    pub fn new(board: &Board, seed: u64, level: Level) -> Self {
        let position = Position::new(board);
        let budget = PROBES_AT_LEAST + PROBES_PER_ROW * position.open().len() as u64;
        let stage = Stage::Repair(Repair::new(position));
        Self { board: board.clone(), level, rng: Rng::with_seed(seed), budget, stage }
    }

    /// Gives a full position once, if there is one, and `None` from then on.
    pub fn step(&mut self) -> Poll<Option<Position>> {
        match &mut self.stage {
            Stage::Repair(repair) => {
                repair.step(&mut self.rng, self.budget);
                if repair.is_done() {
                    let Stage::Repair(repair) = std::mem::replace(&mut self.stage, Stage::Over) else {
                        unreachable!("matched above")
                    };
                    return Poll::Ready(Some(repair.position));
                }
                if repair.probes >= self.budget {
                    let leftovers = repair.position.open().iter().copied().take(LEFTOVERS).collect_vec();
                    self.stage = Stage::Exact(Box::new(self.search_after_repair(&leftovers)));
                    self.budget = self.budget.saturating_mul(2);
                }
            }
            Stage::Exact(exact) => {
                self.stage = match ready!(exact.step()) {
                    Some(queens) => Stage::Repair(Repair::new(Position::with_queens(&self.board, queens))),
                    None => Stage::Over,
                };
            }
            Stage::Over => return Poll::Ready(None),
        }
        Poll::Pending
    }

    fn search_after_repair(&mut self, leftovers: &[Square]) -> Exact {
        let position = Position::new(&self.board);
        let squares = (position.open().len() as u64).pow(2);
        let grid = if squares <= MAX_GRID.min(self.budget.saturating_mul(SQUARES_PER_PROBE)) {
            Grid::of_open_lines(&position, None)
        } else {
            tight_grid(&position, leftovers)
        };
        Exact::for_one(grid, self.rng.fork(), self.level)
    }
}

/// The tight rows and columns, which must be filled, and the lines that cross their free squares.
fn tight_grid(position: &Position, leftovers: &[Square]) -> Grid {
    let (board, open) = (&position.board, position.open());
    let (mut in_row, mut in_column) = (vec![0; board.size()], vec![0; board.size()]);
    let leftover_marks = leftovers.iter().map(|square| (square.pair(), board.size()));
    for ((row, column), marks) in board.blocked().map(|square| (square, 1)).chain(leftover_marks) {
        in_row[row] += marks;
        in_column[column] += marks;
    }
    let is_suspect = |marks: usize| marks > board.size() / 2;

    let (mut rows, mut columns) = (Vec::new(), Vec::new());
    let free = |squares: &mut dyn Iterator<Item = Square>| {
        let free = squares.filter(|&square| position.admits(square)).take(TIGHT + 1).collect_vec();
        (free.len() <= TIGHT.min(open.len() / 2)).then_some(free)
    };
    for &Square { row, column } in open {
        if is_suspect(in_row[row as usize])
            && let Some(free) = free(&mut open.iter().map(|&other| Square { row, ..other }))
        {
            rows.push(Line::required(row));
            columns.extend(free.iter().map(|square| Line::optional(square.column)));
        }
        if is_suspect(in_column[column as usize])
            && let Some(free) = free(&mut open.iter().map(|&other| Square { column, ..other }))
        {
            columns.push(Line::required(column));
            rows.extend(free.iter().map(|square| Line::optional(square.row)));
        }
    }
    for lines in [&mut rows, &mut columns] {
        lines.sort_unstable_by_key(|line| (line.at, !line.is_required));
        lines.dedup_by_key(|line| line.at);
    }
    if rows.len() as u64 * columns.len() as u64 > MAX_GRID {
        rows.retain(|row| row.is_required);
        columns.iter_mut().for_each(|column| column.is_required = false);
    }
    Grid::new(board.size(), rows, columns, |square| position.admits(square))
}
