//! Finds one solution of any board, or proves that it has none.
//!
//! [`Repair`] settles open boards in linear time. [`Exact`] settles all, but its grid is quadratic
//! in the open rows, so it gets the whole board only once repair has spent as much in vain. Until
//! then it gets just the *tight* lines, those with few free squares. If they can't all be filled,
//! the board has no solution. If they can, repair starts again around those queens.

use std::task::Poll;

use fastrand::Rng;
use fearless_simd::Level;
use itertools::Itertools;

use super::exact::Exact;
use super::grid::{Grid, Line};
use super::position::Position;
use super::repair::Repair;
use crate::board::{Board, Square};

/// Repair's first budget. It needs about 2 probes a row, and some hundreds for the last rows.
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
    /// `None` once the answer is known.
    stage: Option<Stage>,
}

#[derive(Clone, Debug)]
enum Stage {
    Repair(Repair),
    Exact(Box<Exact>),
}

impl First {
    pub fn new(board: &Board, seed: u64, level: Level) -> Self {
        let position = Position::new(board, &[]);
        let budget = PROBES_AT_LEAST + PROBES_PER_ROW * position.rows.len() as u64;
        let stage = Some(Stage::Repair(Repair::new(position)));
        Self { board: board.clone(), level, rng: Rng::with_seed(seed), budget, stage }
    }

    /// Gives a full position once, if there is one, and `None` from then on.
    pub fn step(&mut self) -> Poll<Option<Position>> {
        self.stage = match self.stage.take() {
            Some(Stage::Repair(repair)) if repair.is_done() => {
                return Poll::Ready(Some(repair.position));
            }
            Some(Stage::Repair(repair)) if repair.probes >= self.budget => {
                let search =
                    Exact::for_one(self.grid_after(&repair.position), self.rng.fork(), self.level);
                self.budget = self.budget.saturating_mul(2);
                Some(Stage::Exact(Box::new(search)))
            }
            Some(Stage::Repair(mut repair)) => {
                repair.step(&mut self.rng, self.budget);
                Some(Stage::Repair(repair))
            }
            Some(Stage::Exact(mut search)) => match search.step() {
                Poll::Ready(queens) => queens
                    .map(|queens| Stage::Repair(Repair::new(Position::new(&self.board, queens)))),
                Poll::Pending => Some(Stage::Exact(search)),
            },
            None => return Poll::Ready(None),
        };
        Poll::Pending
    }

    fn grid_after(&self, failure: &Position) -> Grid {
        let position = Position::new(&self.board, &[]);
        let squares = (position.rows.len() as u64).pow(2);
        if squares <= MAX_GRID.min(self.budget.saturating_mul(SQUARES_PER_PROBE)) {
            Grid::of_open_lines(&position, None)
        } else {
            tight_grid(&position, failure)
        }
    }
}

/// The tight rows and columns, which must be filled, and the lines that cross their free squares.
fn tight_grid(position: &Position, failure: &Position) -> Grid {
    let board = &position.board;
    // Only a line that is mostly blocked, or that repair left open, is worth examining.
    let suspects = |leftovers: &mut dyn Iterator<Item = u32>,
                    line_of: fn((usize, usize)) -> usize| {
        let mut blocked = vec![0; board.size()];
        board.blocked().for_each(|square| blocked[line_of(square)] += 1);
        leftovers.take(LEFTOVERS).for_each(|line| blocked[line as usize] = board.size());
        move |line: &u32| blocked[*line as usize] > board.size() / 2
    };
    let limit = TIGHT.min(position.rows.len() / 2);
    let free_if_tight = |squares: &mut dyn Iterator<Item = Square>| {
        let free = squares.filter(|&square| position.admits(square)).take(limit + 1).collect_vec();
        (free.len() <= limit).then_some(free)
    };

    let (mut rows, mut columns) = (Vec::new(), Vec::new());
    for row in position
        .rows
        .iter()
        .copied()
        .filter(suspects(&mut failure.rows.iter().copied(), |(row, _)| row))
    {
        if let Some(free) =
            free_if_tight(&mut position.columns().map(|column| Square { row, column }))
        {
            rows.push(Line::required(row));
            columns.extend(free.iter().map(|square| Line::optional(square.column)));
        }
    }
    for column in position.columns().filter(suspects(&mut failure.columns(), |(_, column)| column))
    {
        if let Some(free) =
            free_if_tight(&mut position.rows.iter().map(|&row| Square { row, column }))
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
