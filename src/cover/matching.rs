//! A proof by Hall's theorem that there is no solution, as when 14 rows are confined to 13 columns.
//!
//! Each free choice joins its first line to its second: for queens, a row to a column. A solution
//! is then a bipartite matching that covers every open line. This looks for one by augmenting paths:
//!
//! ```text
//! for each open line that has no partner:
//!     search breadth-first through the lines that cross it, and on from their partners,
//!         for a line whose partner is missing or optional
//!     if there is one, shift the partners along the way; if not, there is no solution
//! ```

use std::collections::VecDeque;
use std::ops::Range;

use super::exhaustive::Verdict;
use super::problem::Line;
use super::state::State;
use crate::support::step::Step;
use crate::support::tuning::Work;

/// The cost of looking at one choice.
const WORK_PER_CHOICE: Work = 2;

#[derive(Clone, Debug)]
pub struct Matching {
    partners: Vec<Option<Line>>,
    /// The required lines that have yet to be checked for a partner.
    waiting: Range<Line>,
    /// The frontier of the current breadth-first search.
    queue: VecDeque<Line>,
    /// The crossing lines that this search has reached.
    reached: Vec<Line>,
    /// By line: the one that it was reached from.
    reached_from: Vec<Option<Line>>,
}

impl Matching {
    pub fn new<const N: usize>(state: &State<N>) -> Self {
        Self {
            partners: vec![None; state.problem.lines()],
            waiting: state.problem.required_lines(),
            queue: VecDeque::new(),
            reached: Vec::new(),
            reached_from: vec![None; state.problem.lines()],
        }
    }

    /// Once it is `Undecided`, it says so again at every step.
    pub fn step<const N: usize>(&mut self, state: &State<N>, budget: Work) -> Step<Verdict> {
        let mut work = 0;
        while work < budget {
            let is_single =
                |&line: &Line| state.is_open(line) && self.partners[line as usize].is_none();
            let Some(line) = self.queue.pop_front().or_else(|| self.waiting.find(is_single)) else {
                return Step::Found(Verdict::Undecided);
            };
            work += WORK_PER_CHOICE * (1 + state.problem.choices_of(line).len() as Work);
            if let Some(end) = self.extend_paths(state, line) {
                self.shift_partners(end);
                self.queue.clear();
                self.reached.drain(..).for_each(|line| self.reached_from[line as usize] = None);
            } else if self.queue.is_empty() {
                return Step::Found(Verdict::Hopeless);
            }
        }
        Step::Working
    }

    /// Extends the search for an augmenting path from `line`. Stops at the first crossing line whose
    /// partner is missing or optional, and returns it.
    fn extend_paths<const N: usize>(&mut self, state: &State<N>, line: Line) -> Option<Line> {
        for choice in state.free_choices_of(line) {
            let lines = state.problem.lines_of(choice);
            let crossing = if lines[0] == line { lines[1] } else { lines[0] };
            if self.reached_from[crossing as usize].is_none() {
                self.reached_from[crossing as usize] = Some(line);
                self.reached.push(crossing);
                match self.partners[crossing as usize] {
                    Some(partner) if state.is_open(partner) => self.queue.push_back(partner),
                    _ => return Some(crossing),
                }
            }
        }
        None
    }

    /// Augments the matching: pairs each crossing line on the path back from `end` with the one that
    /// it was reached from.
    fn shift_partners(&mut self, end: Line) {
        if let Some(optional) = self.partners[end as usize] {
            self.partners[optional as usize] = None;
        }
        let mut next = Some(end);
        while let Some(crossing) = next {
            let line = self.reached_from[crossing as usize].expect("it is on the path");
            self.partners[crossing as usize] = Some(line);
            next = self.partners[line as usize].replace(crossing);
        }
    }
}
