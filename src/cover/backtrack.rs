//! Depth-first search on the open line with the fewest free choices.
//!
//! ```text
//! search(state) = for each free choice on the smallest open line:
//!                     take it, search(state), undo it
//! ```
//!
//! The loops are kept on a stack of [`Branch`]es, and work on one [`State`]. That needs no setting
//! up, but a choice costs hundreds of nanoseconds. On a [`Table`] it costs about five. So once a
//! branch has taken as long as building a table would, the rest of it is searched on one. If that
//! goes on for long, the table is dropped, so that smaller and faster ones are built further down.
//!
//! Both visit the same tree in the same order, so the changes of method can't be seen from outside.

use std::ops::Range;
use std::sync::Arc;

use super::problem::{Choice, Line, Rule};
use super::state::State;
use super::table::Table;
use crate::support::step::Step;
use crate::support::tuning::{Tuning, Work};

/// A table is given up once its branch has taken this many times what building it did. More would
/// build fewer tables, but larger and slower ones.
const TABLE_LIFETIME: Work = 128;
/// A branch that has already taken this many times the cost gets no table, which would be given up
/// before it had paid for itself.
const MAX_AGE_FOR_TABLE: Work = TABLE_LIFETIME / 2;
/// The work between two looks for a branch that deserves a table. Less would build tables sooner,
/// and spend more on looking.
const WORK_BETWEEN_LOOKS: Work = 1000;
/// The cost of opening a branch, besides the scan for the smallest line.
const WORK_PER_BRANCH: Work = 30;
/// How many lines that scan covers in one unit of work.
const LINES_PER_WORK: Work = 4;

#[derive(Clone, Debug)]
pub struct Backtrack<const N: usize, R> {
    pub state: State<N, R>,
    pub tuning: Tuning,
    /// Outermost first. Each but the innermost has one of its choices taken in `state`.
    branches: Vec<Branch>,
    /// How many choices were taken in `state` before the search began.
    base: usize,
    /// Whether those are a solution by themselves, which is yet to be reported.
    is_solved_at_start: bool,
    /// All that is left of the innermost branch, if it is being searched on a table.
    table: Option<Box<Table>>,
    /// Whether it has met a dead end or needed a table. Local search starts only after that.
    pub has_struggled: bool,
    work: Work,
    next_look: Work,
}

/// One loop over the free choices of a line.
#[derive(Clone, Debug)]
pub struct Branch {
    pub line: Line,
    /// Indices among all the line's choices, whether free or not.
    pub untried: Range<usize>,
    /// The work when it was opened, which also tells it from any other branch.
    opened_at: Work,
    /// `None` if it can't have a table.
    table_cost: Option<Work>,
    /// Whether `line` is the only open one.
    is_last: bool,
    /// Whether it is worth trying to prove that the branch has no solution.
    is_in_doubt: bool,
}

/// Identifies a branch, and never matches a later one at the same depth.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BranchId {
    depth: usize,
    opened_at: Work,
}

impl<const N: usize, R: Rule> Backtrack<N, R> {
    pub fn new(state: State<N, R>, tuning: Tuning) -> Self {
        let mut search = Self {
            base: state.taken.len(),
            state,
            tuning,
            branches: Vec::new(),
            is_solved_at_start: false,
            table: None,
            has_struggled: false,
            work: 0,
            next_look: 0,
        };
        search.is_solved_at_start = search.open_branch().found().is_some();
        search
    }

    /// The choices of the solution that the last step found, in any order.
    pub fn solution(&self) -> Vec<Choice> {
        let mut choices = Vec::with_capacity(self.state.problem.required_lines().len());
        choices.extend(&self.state.taken);
        if let Some(table) = &self.table {
            table.add_solution(&mut choices);
        }
        choices
    }

    /// Goes straight down the path that takes `choices`, and skips all subtrees before it. The last
    /// choice on the path is left to be tried next. `choices` may be in any order, but must form a
    /// path from the innermost branch.
    pub fn skip_to(&mut self, choices: &[Choice]) {
        for later in (0..choices.len()).rev() {
            let (problem, branch) = (&self.state.problem, self.branches.last_mut());
            let branch = branch.expect("a line is open for each of the choices");
            let choice = choices.iter().find(|&&c| problem.lines_of(c).contains(&branch.line));
            let position = problem.choices_of(branch.line).iter().position(|c| Some(c) == choice);
            branch.untried.start = position.expect("one of the choices is on the line");
            if later > 0 {
                self.take_next_choice();
            }
        }
    }

    /// Opens a branch on the smallest open line, unless that has no free choice. Is `Found` if no
    /// line is open.
    fn open_branch(&mut self) -> Step<()> {
        let Some(open) = self.state.open_lines(self.tuning.level) else { return Step::Found(()) };
        self.work +=
            WORK_PER_BRANCH + self.state.problem.required_lines().len() as Work / LINES_PER_WORK;
        self.has_struggled |= open.least_size == 0;
        if open.least_size > 0 {
            self.branches.push(Branch {
                line: open.smallest,
                untried: 0..self.state.problem.choices_of(open.smallest).len(),
                opened_at: self.work,
                table_cost: Table::cost(&self.state, open).map(|cost| self.tuning.scaled(cost)),
                is_last: open.count == 1,
                is_in_doubt: open.least_size > 1,
            });
        }
        Step::Working
    }

    /// Goes on with the innermost loop. Is `None` if there is none.
    fn take_next_choice(&mut self) -> Option<Step<()>> {
        self.state.undo_to(self.base + self.branches.len().checked_sub(1)?);
        let branch = self.branches.last_mut()?;
        let choices = self.state.problem.choices_of(branch.line);
        let mut untried = branch.untried.by_ref().map(|position| choices[position]);
        let Some(choice) = untried.find(|&choice| self.state.free.contains(choice)) else {
            self.branches.pop();
            return Some(Step::Working);
        };
        if branch.is_last {
            self.state.take_last(choice);
            self.work += WORK_PER_BRANCH;
            return Some(Step::Found(()));
        }
        self.work += self.state.take(choice);
        Some(self.open_branch())
    }

    /// Moves the outermost branch that deserves it onto a table, with all the branches inside it.
    fn look_for_table(&mut self) {
        self.next_look =
            self.work + WORK_BETWEEN_LOOKS.min(self.tuning.step) + self.branches.len() as Work;
        let deserves = |branch: &Branch| {
            let spent = self.work - branch.opened_at;
            branch.table_cost.is_some_and(|cost| (cost..cost * MAX_AGE_FOR_TABLE).contains(&spent))
        };
        let Some(depth) = self.branches.iter().position(deserves) else { return };
        self.has_struggled = true;
        let path = self.state.taken[self.base + depth..].to_vec();
        self.state.undo_to(self.base + depth);
        self.table = Some(Box::new(Table::new(&self.state, &self.branches[depth..], &path)));
        self.branches.truncate(depth + 1);
    }

    /// Goes on without the table, from where it had got to.
    fn leave_table(&mut self) {
        let Some(table) = self.table.take() else { return };
        match table.next_path() {
            Some(path) => self.skip_to(&path),
            None => drop(self.branches.pop()),
        }
    }

    /// The outermost branch that has several choices, and has not been passed to [`Self::settle`].
    pub fn first_in_doubt(&self) -> Option<BranchId> {
        let depth = self.branches.iter().position(|branch| branch.is_in_doubt)?;
        Some(BranchId { depth, opened_at: self.branches[depth].opened_at })
    }

    /// A relaxation of the state in which `branch` was opened: it ignores the rule, and the choices
    /// that [`State::into_portion`] dropped. If it has no solution, neither has the branch.
    pub fn state_at(&self, branch: BranchId) -> State<N> {
        let mut state = State::new(Arc::clone(&self.state.problem), ());
        self.state.taken[..self.base + branch.depth]
            .iter()
            .for_each(|&choice| _ = state.take(choice));
        state
    }

    /// Records that no more will be proved about `branch`. If it `is_hopeless`, gives up on it.
    pub fn settle(&mut self, branch: BranchId, is_hopeless: bool) {
        debug_assert_eq!(self.branches[branch.depth].opened_at, branch.opened_at);
        self.branches[branch.depth].is_in_doubt = false;
        if is_hopeless {
            self.branches.truncate(branch.depth);
            self.table = None;
        }
    }

    /// Gives away the later half of the outermost branch that has free choices left to try.
    #[cfg(feature = "rayon")]
    pub fn split(&mut self) -> Option<Self>
    where
        R: Clone,
    {
        self.leave_table();
        let mut later = self.clone();
        // Which of a branch's choices are free shows only in the state at its depth.
        let mut outermost = None;
        for (depth, branch) in self.branches.iter().enumerate().rev() {
            later.state.undo_to(self.base + depth);
            let choices = later.state.problem.choices_of(branch.line);
            let is_free = |&position: &usize| later.state.free.contains(choices[position]);
            let free: Vec<_> = branch.untried.clone().filter(is_free).collect();
            // The innermost branch keeps a choice, so that this part has something left to do.
            if free.len() > usize::from(depth + 1 == self.branches.len()) {
                outermost = Some((depth, free[free.len() / 2]));
            }
        }
        let (depth, middle) = outermost?;
        // No outer branch may get a table: leaving it would reopen the branch at `depth` with all
        // its choices, including those given away.
        self.branches[..depth].iter_mut().for_each(|branch| branch.table_cost = None);
        later.clone_from(self);
        later.branches.truncate(depth + 1);
        later.branches[depth].untried.start = middle;
        later.state.undo_to(self.base + depth);
        self.branches[depth].untried.end = middle;
        Some(later)
    }
}

impl<const N: usize, R: Rule> Iterator for Backtrack<N, R> {
    /// [`Self::solution`] tells what was found.
    type Item = Step<()>;

    fn next(&mut self) -> Option<Step<()>> {
        if std::mem::take(&mut self.is_solved_at_start) {
            return Some(Step::Found(()));
        }
        let end = self.work + self.tuning.step;
        while self.work < end {
            let step = if let Some(table) = &mut self.table {
                debug_assert!(self.branches.last().is_some_and(|last| last.table_cost.is_some()));
                let branch = self.branches.last()?;
                let expiry = branch.opened_at + branch.table_cost? * TABLE_LIFETIME;
                let step = table.search(self.tuning.level, &mut self.work, end.min(expiry));
                if step.is_none() || step == Some(Step::Working) && self.work >= expiry {
                    self.leave_table();
                }
                step.unwrap_or(Step::Working)
            } else if self.work >= self.next_look {
                self.look_for_table();
                continue;
            } else {
                self.take_next_choice()?
            };
            if step != Step::Working {
                return Some(step);
            }
        }
        Some(Step::Working)
    }
}
