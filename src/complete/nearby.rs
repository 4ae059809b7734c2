//! The solutions that share most of their queens with a given one, the *anchor*.
//!
//! ```text
//! for each queen of the anchor, first those that could swap with the lifted ones:
//!     lift her, and leave her lifted
//!     yield every way to fill the lifted rows that puts this row's queen elsewhere
//! ```
//!
//! Each pass of that loop is a *subproblem*. Every solution but the anchor is in exactly one: that
//! of the last-lifted row in which it differs. On most boards of any size, a subproblem has plenty
//! of solutions once a few dozen rows are lifted. With few free squares, the subproblems turn hard
//! before that. So each gets a short trial search first, and the first hard one ends this search.

use itertools::Itertools;

use super::encoding::Encoding;
use super::position::{Position, write};
use crate::board::Square;
use crate::cover::{Choice, Exhaustive};
use crate::support::random::Rng;
use crate::support::step::Step;
use crate::support::tuning::Tuning;

/// A subproblem is *easy* if its search ends, or finds this many solutions, within [`TRIAL_STEPS`]
/// steps that find nothing. Any other is *hard*.
const TRIAL_SOLUTIONS: usize = 16;
const TRIAL_STEPS: usize = 20;
/// The trial gets one more step for this many lifted rows, since even forced rows take time to fill.
const ROWS_PER_EXTRA_STEP: usize = 50;
/// The most queens among which the next to lift is picked. More would take longer on a large board.
const MAX_CANDIDATES: usize = 2048;

#[derive(Clone, Debug)]
pub struct Nearby {
    /// The anchor, less its lifted queens.
    pub position: Position,
    /// Oldest first.
    lifted: Vec<Square>,
    /// One for each candidate to be lifted next. They are the first `links.len()` of `position.queens`.
    links: Vec<Links>,
    subproblem: Option<Box<Subproblem>>,
    rng: Rng,
    tuning: Tuning,
}

#[derive(Clone, Debug)]
struct Subproblem {
    encoding: Encoding,
    /// The solutions that the trial found, and the search for the others.
    tried: std::vec::IntoIter<Vec<Choice>>,
    search: Exhaustive,
}

/// Estimates where a queen could move if she were lifted: to how many lifted columns along her row,
/// and to how many lifted rows along her column.
#[derive(Clone, Copy, Debug, Default)]
struct Links {
    by_row: u32,
    by_column: u32,
}

/// What the trial of a subproblem showed.
pub enum Difficulty {
    Easy,
    Hard,
}

impl Nearby {
    pub fn new(anchor: Position, rng: Rng, tuning: Tuning) -> Self {
        let (lifted, links) = (Vec::new(), Vec::new());
        Self { position: anchor, lifted, links, subproblem: None, rng, tuning }
    }

    /// Takes a step in the current subproblem, and writes the lifted rows of any solution to `columns`.
    /// Is `None` at the end of the subproblem.
    pub fn step(&mut self, columns: &mut [usize]) -> Option<Step<()>> {
        let Subproblem { encoding, tried, search } = &mut **self.subproblem.as_mut()?;
        let step = tried.next().map(Step::Found).or_else(|| search.next())?;
        Some(step.map(|choices| {
            write(choices.into_iter().map(|choice| encoding.square(choice)), columns)
        }))
    }

    /// Lifts one more queen, and runs the trial of her subproblem. Is `None` if no queen is left.
    pub fn lift(&mut self) -> Option<Difficulty> {
        self.subproblem = None;
        let queen = self.lift_most_linked()?;
        // Her row often has no other free square, above all early on. Then nothing need be encoded.
        if self.position.free_in_row(queen.row).all(|square| square == queen) {
            return Some(Difficulty::Easy);
        }
        let encoding = Encoding::of(&self.position, Some(queen));
        let (mut search, mut tried) = (Exhaustive::new(encoding.start(), self.tuning), Vec::new());
        let mut steps_left = TRIAL_STEPS + self.lifted.len() / ROWS_PER_EXTRA_STEP;
        while tried.len() < TRIAL_SOLUTIONS
            && let Some(step) = search.next()
        {
            match step {
                Step::Found(choices) => tried.push(choices),
                Step::Working if steps_left == 0 => return Some(Difficulty::Hard),
                Step::Working => steps_left -= 1,
            }
        }
        self.subproblem = Some(Box::new(Subproblem { encoding, tried: tried.into_iter(), search }));
        Some(Difficulty::Easy)
    }

    /// Lifts the candidate that is most linked to the lifted queens. With few free squares, randomly
    /// picked queens could not be rearranged until they were too many to search.
    fn lift_most_linked(&mut self) -> Option<Square> {
        let Self { position, links, lifted, rng, .. } = self;
        let queens = position.queens.len();
        if lifted.is_empty() {
            *links = vec![Links::default(); queens.min(MAX_CANDIDATES)];
            (0..links.len())
                .for_each(|index| position.queens.swap(index, index + rng.below(queens - index)));
        }
        let strength =
            |links: &Links| (links.by_row.min(links.by_column), links.by_row + links.by_column);
        let index = links.iter().position_max_by_key(strength)?;
        let queen = position.lift(index);
        // `lift` moved the last queen to `index`. She is a new candidate, or brings her links along.
        if queens > links.len() {
            links[index] = Links::default()
        } else {
            _ = links.swap_remove(index)
        }
        for (links, &candidate) in links.iter_mut().zip(&position.queens) {
            links.by_row +=
                u32::from(position.admits(Square { column: queen.column, ..candidate }));
            links.by_column += u32::from(position.admits(Square { row: queen.row, ..candidate }));
        }
        lifted.push(queen);
        Some(queen)
    }

    /// Whether the trial of the current subproblem found all of [`TRIAL_SOLUTIONS`].
    pub fn is_in_rich_subproblem(&self) -> bool {
        self.subproblem.as_ref().is_some_and(|subproblem| subproblem.tried.len() == TRIAL_SOLUTIONS)
    }

    /// Goes on from just past `last`, which is in the current subproblem, or is the anchor if no queen
    /// has been lifted.
    pub fn skip_past(&mut self, last: &[usize]) {
        if let Some(Subproblem { encoding, tried, search }) = self.subproblem.as_deref_mut() {
            *search =
                Exhaustive::new(encoding.start(), self.tuning).after(&encoding.choices_in(last));
            *tried = Default::default();
        }
    }

    /// After a hard subproblem: all the anchor's queens, in an order that begins with those lifted.
    /// Also the index of the hard subproblem's queen among them.
    pub fn into_order(mut self) -> (Vec<Square>, usize) {
        let hard = self.lifted.len() - 1;
        self.rng.shuffle(&mut self.position.queens);
        self.lifted.append(&mut self.position.queens);
        (self.lifted, hard)
    }
}
