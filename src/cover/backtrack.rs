//! Depth-first search on the open element with the fewest free choices.
//!
//! ```text
//! search(state) = for each free choice of the smallest open element:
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

use super::problem::{Choice, Element};
use super::rule::Rule;
use super::state::State;
use super::table::Table;
use crate::support::step::Step;
use crate::support::tuning::{Tuning, Work};

/// A table is given up once its branch has taken this many times what building it did. More would
/// build fewer tables, but larger and slower ones.
const TABLE_LIFETIME: Work = 192;
/// A branch that has already taken this many times the cost gets no table, which would be given up
/// before it had paid for itself.
const MAX_AGE_FOR_TABLE: Work = TABLE_LIFETIME / 2;
/// The work between two looks for a branch that deserves a table. Less would build tables sooner,
/// and spend more on looking.
const WORK_BETWEEN_LOOKS: Work = 1000;
/// The cost of opening a branch.
const WORK_PER_BRANCH: Work = 50;

#[derive(Clone, Debug)]
pub struct Backtrack {
    pub state: State,
    pub tuning: Tuning,
    /// Outermost first. Each but the innermost has one of its choices taken in `state`.
    pub branches: Vec<Branch>,
    /// Whether no element is required, and the empty solution is yet to be reported.
    is_solved_at_start: bool,
    /// All that is left of the innermost branch, if it is being searched on a table.
    table: Option<Box<Table>>,
    /// The `work` at which the table is given up.
    expiry: Work,
    /// Whether the search has met a dead end or needed a table. No helper gets a turn before that.
    pub has_struggled: bool,
    pub work: Work,
    next_look: Work,
}

/// One loop over the free choices of an element.
#[derive(Clone, Debug)]
pub struct Branch {
    pub element: Element,
    /// Indices among all the element's choices, whether free or not.
    pub untried: Range<usize>,
    /// Whether it had just one free choice.
    pub is_forced: bool,
    /// The work when it was opened, which also tells it from any other branch.
    pub opened_at: Work,
    /// The free choices and the open elements when it was opened.
    pub free_count: usize,
    pub open_count: usize,
    may_have_table: bool,
}

impl Backtrack {
    /// Nothing is taken in `state`.
    pub fn new(state: State, tuning: Tuning) -> Self {
        debug_assert!(state.taken.is_empty());
        let mut search = Self {
            branches: Vec::with_capacity(state.open_count),
            state,
            tuning,
            is_solved_at_start: false,
            table: None,
            expiry: 0,
            has_struggled: false,
            work: 0,
            next_look: 0,
        };
        search.is_solved_at_start = search.open_branch().found().is_some();
        search
    }

    /// Hands `visit` the choices of the solution that the last step found, in any order.
    #[inline]
    pub fn visit_solution(&self, mut visit: impl FnMut(Choice)) {
        self.state.taken.iter().copied().for_each(&mut visit);
        if let Some(table) = &self.table {
            table.visit_solution(self.tuning.level, visit);
        }
    }

    /// Searches until it finds a solution, or has done a step's work. Is `None` if nothing is left.
    #[inline]
    pub fn step(&mut self, rule: Option<Rule>) -> Option<Step<()>> {
        if std::mem::take(&mut self.is_solved_at_start) {
            return Some(Step::Found(()));
        }
        let end = self.work + self.tuning.step;
        while self.work < end {
            let step = if let Some(table) = &mut self.table {
                let step = table.search(self.tuning.level, &mut self.work, end.min(self.expiry));
                if step.is_none() || step == Some(Step::Working) && self.work >= self.expiry {
                    self.leave_table(rule);
                }
                step.unwrap_or(Step::Working)
            } else if self.work >= self.next_look {
                self.look_for_table(rule);
                continue;
            } else {
                self.take_next_choice(rule)?
            };
            if step != Step::Working {
                return Some(step);
            }
        }
        Some(Step::Working)
    }

    /// Leaves the table, or else tries one choice. So a prover gets to see each branch as it opens,
    /// which it can't on a table.
    pub fn descend(&mut self, rule: Option<Rule>) -> Option<Step<()>> {
        self.branches.last_mut()?.may_have_table = false;
        if self.table.is_none() {
            return self.take_next_choice(rule);
        }
        self.leave_table(rule);
        Some(Step::Working)
    }

    /// Gives up on the branch at `depth`, which has no solution.
    pub fn cut_off(&mut self, depth: usize) {
        self.branches.truncate(depth);
        self.table = None;
    }

    /// Goes straight down the path that takes `choices`, and skips all subtrees before it. The last
    /// choice on the path is left to be tried next. `choices` may be in any order and repeat, but must
    /// form a path from the innermost branch.
    pub fn skip_to(&mut self, mut choices: Vec<Choice>, rule: Option<Rule>) {
        choices.sort_unstable();
        choices.dedup();
        for later in (0..choices.len()).rev() {
            let branch = self.branches.last_mut().expect("an element is open for each choice");
            let is_on_path = |choice| choices.binary_search(choice).is_ok();
            let position =
                self.state.problem.choices_of(branch.element).iter().position(is_on_path);
            branch.untried.start = position.expect("one of the choices covers the element");
            if later > 0 {
                self.take_next_choice(rule);
            }
        }
    }

    /// Opens a branch on the smallest open element, unless that has no free choice. Is `Found` if no
    /// element is open.
    fn open_branch(&mut self) -> Step<()> {
        self.work += WORK_PER_BRANCH;
        if self.state.open_count == 0 {
            return Step::Found(());
        }
        let element = self.state.sizes.smallest(self.tuning.level);
        match self.state.size(element) {
            0 => self.has_struggled = true,
            size => self.branches.push(Branch {
                element,
                untried: 0..self.state.problem.choices_of(element).len(),
                is_forced: size == 1,
                opened_at: self.work,
                free_count: self.state.free_count,
                open_count: self.state.open_count,
                may_have_table: size > 1,
            }),
        }
        Step::Working
    }

    /// Goes on with the innermost loop. Is `None` if there is none.
    fn take_next_choice(&mut self, rule: Option<Rule>) -> Option<Step<()>> {
        // A branch is closed before its choice is undone, so that one undo serves a run of them.
        while self.branches.pop_if(|branch| branch.untried.is_empty()).is_some() {}
        self.state.undo_to(self.branches.len().checked_sub(1)?);
        let branch = self.branches.last_mut()?;
        let choices = self.state.problem.choices_of(branch.element);
        let mut untried = branch.untried.by_ref().map(|position| choices[position]);
        let Some(choice) = untried.find(|&choice| self.state.free.contains(choice)) else {
            self.branches.pop();
            return Some(Step::Working);
        };
        if branch.is_forced {
            branch.untried.start = branch.untried.end;
        }
        self.work += self.state.take(choice, rule);
        Some(self.open_branch())
    }

    /// Moves the outermost branch that deserves it onto a table, with all the branches inside it.
    fn look_for_table(&mut self, rule: Option<Rule>) {
        self.next_look =
            self.work + WORK_BETWEEN_LOOKS.min(self.tuning.step) + self.branches.len() as Work;
        let deserved_cost = |(depth, branch): (usize, &Branch)| {
            let cost =
                branch.may_have_table.then(|| Table::cost(&self.state.problem, rule, branch))??;
            let (cost, spent) = (self.tuning.scaled(cost), self.work - branch.opened_at);
            (cost..cost * MAX_AGE_FOR_TABLE).contains(&spent).then_some((depth, cost))
        };
        let Some((depth, cost)) = self.branches.iter().enumerate().find_map(deserved_cost) else {
            return;
        };
        self.has_struggled = true;
        let path = self.state.taken[depth..].to_vec();
        self.state.undo_to(depth);
        self.table =
            Table::new(&self.state, rule, &self.branches[depth..], &path, self.tuning.level);
        if self.table.is_some() {
            self.branches.truncate(depth + 1);
            self.work += cost;
            self.expiry = self.branches[depth].opened_at + cost * TABLE_LIFETIME;
        } else {
            // The table would be too large, so go back down to where the search was.
            self.branches[depth].may_have_table = false;
            path.into_iter().for_each(|choice| self.work += self.state.take(choice, rule));
        }
    }

    /// Goes on without the table, from where it had got to.
    fn leave_table(&mut self, rule: Option<Rule>) {
        let Some(table) = self.table.take() else { return };
        match table.next_path() {
            Some(path) => self.skip_to(path, rule),
            None => drop(self.branches.pop()),
        }
    }

    /// Gives away the later half of the outermost branch that has free choices left to try.
    pub fn split(&mut self, rule: Option<Rule>) -> Option<Self> {
        self.leave_table(rule);
        let mut later = self.clone();
        // Which of a branch's choices are free shows only in the state at its depth.
        let mut outermost = None;
        for (depth, branch) in self.branches.iter().enumerate().rev() {
            later.state.undo_to(depth);
            let choices = later.state.problem.choices_of(branch.element);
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
        self.branches[..depth].iter_mut().for_each(|branch| branch.may_have_table = false);
        later.clone_from(self);
        later.branches.truncate(depth + 1);
        later.branches[depth].untried.start = middle;
        later.state.undo_to(depth);
        self.branches[depth].untried.end = middle;
        Some(later)
    }
}
