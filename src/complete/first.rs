//! Finds one solution of any board, or proves that it has none.
//!
//! ```text
//! in rounds, each with four times the budget of the one before:
//!     try to complete the board by random placement                             (repair.rs)
//!     encode the tight rows and columns, those with few free squares            (survey.rs)
//!     search for a way to fill just those: if there is none, the board has none (cover/)
//!     if there is one, the next round's repair starts from those queens
//! ```
//!
//! Repair is linear in the open rows, and settles most boards. The encoding of a whole board is
//! quadratic, so it comes only in the round in which repair has already cost about as much.

use super::encoding::Encoding;
use super::position::Position;
use super::repair::Repair;
use super::survey::Survey;
use crate::board::{Board, Square};
use crate::cover::Scouted;
use crate::support::random::Rng;
use crate::support::step::Step;
use crate::support::tuning::{Tuning, Work};

/// The cost of one of [`Repair::probes`].
const WORK_PER_PROBE: Work = 10;
/// Repair's probes in the first round: enough for the last queens of a small board, and for all
/// the rows of a large one.
const FIRST_PROBES: u64 = 3000;
const FIRST_PROBES_PER_ROW: u64 = 8;
/// The most free squares in a tight line, in the first round.
const FIRST_TIGHTNESS: u64 = 64;
/// The steps that the first round gives to the search, unless that has the whole board.
const FIRST_STEPS: u64 = 200;
/// Each round multiplies the budgets above by this. More would take fewer rounds, and overshoot more.
const GROWTH: u64 = 4;
/// Up to this many open rows the search tries the squares in a random order, so that it favours no
/// solution. With more, it does better to try first those that attack the fewest others.
const MAX_SHUFFLED_ROWS: usize = 20;

/// A search that finds one position with no open row, or ends without one if there is no solution.
#[derive(Clone, Debug)]
pub struct First {
    board: Board,
    tuning: Tuning,
    rng: Rng,
    /// The factor on the first round's budgets: a power of [`GROWTH`].
    effort: u64,
    /// Whether the search tries the squares in a random order.
    is_shuffled: bool,
    stage: Stage,
}

#[derive(Clone, Debug)]
enum Stage {
    Repair(Box<Repair>),
    Survey(Box<Survey>),
    Search { search: Box<Scouted>, encoding: Encoding, steps_left: u64 },
    Ended,
}

impl First {
    pub fn new(board: &Board, rng: Rng, tuning: Tuning) -> Self {
        let is_shuffled = board.open_row_count() <= MAX_SHUFFLED_ROWS;
        let stage = repair(board, &[]);
        Self { board: board.clone(), tuning, rng, effort: 1, is_shuffled, stage }
    }

    /// A slower search, which favours no square of a tight line for where it lies. It fills those
    /// lines before repair can, and in a random order at any size.
    pub fn shuffled(board: &Board, rng: Rng, tuning: Tuning) -> Self {
        let stage =
            if board.is_empty() { repair(board, &[]) } else { survey(board, FIRST_TIGHTNESS) };
        Self { board: board.clone(), tuning, rng, effort: 1, is_shuffled: true, stage }
    }

    /// A budget of the first round, grown to this one.
    fn in_this_round(&self, amount: u64) -> u64 {
        self.tuning.scaled(amount.saturating_mul(self.effort)).max(1)
    }

    fn next_round(&mut self, queens: &[Square]) -> Stage {
        self.effort = self.effort.saturating_mul(GROWTH);
        repair(&self.board, queens)
    }
}

fn repair(board: &Board, queens: &[Square]) -> Stage {
    Stage::Repair(Box::new(Repair::new(Position::new(board, queens))))
}

fn survey(board: &Board, tightness: u64) -> Stage {
    Stage::Survey(Survey::new(board, tightness.try_into().unwrap_or(usize::MAX)).into())
}

impl Iterator for First {
    type Item = Step<Position>;

    fn next(&mut self) -> Option<Step<Position>> {
        let open_rows = self.board.open_row_count();
        let max_probes = self.in_this_round(FIRST_PROBES + FIRST_PROBES_PER_ROW * open_rows as u64);
        self.stage = match std::mem::replace(&mut self.stage, Stage::Ended) {
            Stage::Ended => return None,
            Stage::Repair(repair) if repair.is_done() => return Some(Step::Found(repair.position)),
            Stage::Repair(repair) if repair.probes >= max_probes => {
                survey(&self.board, self.in_this_round(FIRST_TIGHTNESS))
            }
            Stage::Repair(mut repair) => {
                let probes = self.tuning.step.div_ceil(WORK_PER_PROBE);
                repair.run(probes.min(max_probes - repair.probes), &mut self.rng);
                Stage::Repair(repair)
            }
            Stage::Survey(mut survey) => match survey.step(self.tuning.step) {
                Step::Working => Stage::Survey(survey),
                Step::Found(encoder) => {
                    let encoding = encoder.finish(|problem| match self.is_shuffled {
                        true => problem.shuffle(&mut self.rng),
                        false => problem.sort(Some(&mut self.rng)),
                    });
                    let search =
                        Scouted::new(encoding.start(), u64::MAX, self.rng.fork(), self.tuning);
                    let steps_left =
                        if survey.is_whole() { u64::MAX } else { self.in_this_round(FIRST_STEPS) };
                    Stage::Search { search: Box::new(search), encoding, steps_left }
                }
            },
            Stage::Search { steps_left: 0, .. } => self.next_round(&[]),
            Stage::Search { mut search, encoding, steps_left } => match search.step(None)? {
                Step::Working => Stage::Search { search, encoding, steps_left: steps_left - 1 },
                Step::Found(()) => {
                    self.next_round(&search.solution(|choice| encoding.square(choice)))
                }
            },
        };
        Some(Step::Working)
    }
}
