//! Finds one solution of any board, or proves that it has none.
//!
//! [`Repair`] settles open boards in linear time. [`AnyOne`] settles all, but its grid is quadratic
//! in the open rows, so it gets the whole board only once repair has spent as much in vain. Until
//! then it gets just the *tight* lines, those with few free squares. If they can't all be filled,
//! the board has no solution. If they can, repair starts again around those queens.

use std::collections::BTreeMap;
use std::task::Poll;

use fastrand::Rng;
use fearless_simd::Level;
use itertools::Itertools;

use super::exact::AnyOne;
use super::grid::Grid;
use super::head::{Line, MAX_LINES};
use super::position::Position;
use super::repair::Repair;
use crate::board::{Board, Square};

/// The last queen of an empty board takes some hundreds of probes.
const MIN_PATIENCE: u64 = 2000;
/// The whole grid is built once repair has made a probe in vain for this many of its squares.
const SQUARES_PER_PROBE: u64 = 4;
/// The most free squares in a tight line. More would settle more boards early, in larger grids.
const TIGHT: usize = 1000;
/// How many of the rows and columns that repair left open are examined, at n steps each.
const LEFTOVERS: usize = 16;

#[derive(Clone, Debug)]
pub struct First {
    board: Board,
    level: Level,
    rng: Rng,
    /// The probes in a row that repair may make in vain. It doubles with each failure.
    patience: u64,
    /// `None` once the answer is known.
    stage: Option<Stage>,
}

#[derive(Clone, Debug)]
enum Stage {
    Repair(Box<Repair>),
    Exact(Box<AnyOne>),
}

impl First {
    pub fn new(board: &Board, seed: u64, level: Level) -> Self {
        let position = Position::new(board, &[]);
        let patience = MIN_PATIENCE + position.rows.len() as u64 / 2;
        let stage = Some(Stage::Repair(Repair::new(position).into()));
        Self { board: board.clone(), level, rng: Rng::with_seed(seed), patience, stage }
    }

    /// Gives a full position once, if there is one, and `None` from then on.
    pub fn step(&mut self) -> Poll<Option<Position>> {
        self.stage = match self.stage.take() {
            Some(Stage::Repair(repair)) if repair.is_done() => {
                return Poll::Ready(Some(repair.position));
            }
            Some(Stage::Repair(repair)) if repair.stall() >= self.patience => {
                let search =
                    AnyOne::new(self.grid_after(&repair.position), self.rng.fork(), self.level);
                self.patience = self.patience.saturating_mul(2);
                Some(Stage::Exact(Box::new(search)))
            }
            Some(Stage::Repair(mut repair)) => {
                repair.step(&mut self.rng, self.patience);
                Some(Stage::Repair(repair))
            }
            Some(Stage::Exact(mut search)) => match search.step() {
                Poll::Ready(queens) => queens.map(|queens| {
                    Stage::Repair(Repair::new(Position::new(&self.board, &queens)).into())
                }),
                Poll::Pending => Some(Stage::Exact(search)),
            },
            None => return Poll::Ready(None),
        };
        Poll::Pending
    }

    fn grid_after(&self, failure: &Position) -> Grid {
        let position = Position::new(&self.board, &[]);
        let squares = (position.rows.len() as u64).pow(2);
        if position.rows.len() <= MAX_LINES && squares / SQUARES_PER_PROBE <= self.patience {
            Grid::of_open_lines(&position, None)
        } else {
            tight_grid(&position, failure)
        }
    }
}

/// The tight rows and columns, which must be filled, and the lines that cross their free squares.
fn tight_grid(position: &Position, failure: &Position) -> Grid {
    let board = &position.board;
    let (size, blocked) = (board.size(), board.blocked_squares().iter());
    let doubtful_rows =
        doubtful(size, blocked.clone().map(|square| square.row), failure.rows.iter().copied());
    let doubtful_columns = doubtful(size, blocked.map(|square| square.column), failure.columns());

    let (mut rows, mut columns) = (Lines::new(), Lines::new());
    for &row in position.rows.iter().filter(|&&row| doubtful_rows[row as usize]) {
        let free = position.columns().filter(|&column| position.admits(Square { row, column }));
        require_if_tight(row, free, &mut rows, &mut columns);
    }
    for column in position.columns().filter(|&column| doubtful_columns[column as usize]) {
        let free =
            position.rows.iter().copied().filter(|&row| position.admits(Square { row, column }));
        require_if_tight(column, free, &mut columns, &mut rows);
    }
    let [rows, columns] = [rows, columns].map(|lines| lines.into_values().collect_vec());
    Grid::new(board.size(), &rows, &columns, |square| position.admits(square))
}

/// For each line, whether it is worth examining: it is mostly blocked, or repair left it open.
fn doubtful(
    size: usize,
    blocked: impl Iterator<Item = u32>,
    left_open: impl Iterator<Item = u32>,
) -> Vec<bool> {
    let mut blocks = vec![0; size];
    blocked.for_each(|line| blocks[line as usize] += 1);
    let mut is_doubtful = blocks.into_iter().map(|count: usize| count > size / 2).collect_vec();
    left_open.take(LEFTOVERS).for_each(|line| is_doubtful[line as usize] = true);
    is_doubtful
}

type Lines = BTreeMap<u32, Line>;

/// `free` are the lines that cross this one at a free square.
fn require_if_tight(
    line: u32,
    free: impl Iterator<Item = u32>,
    lines: &mut Lines,
    crossing: &mut Lines,
) {
    let free = free.take(TIGHT + 1).collect_vec();
    if free.len() <= TIGHT && lines.len() < MAX_LINES && crossing.len() + free.len() <= MAX_LINES {
        lines.insert(line, Line::required(line));
        free.into_iter().for_each(|at| _ = crossing.entry(at).or_insert(Line::optional(at)));
    }
}
