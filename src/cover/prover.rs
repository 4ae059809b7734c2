//! Attempts to prove that a branch on the search's current path has no solution, from the outermost in.

use std::sync::Arc;

use super::backtrack::Backtrack;
use super::learner::Learner;
use super::matching::Matching;
use super::problem::Choice;
use super::relaxation::Relaxation;
use super::rule::Rule;
use super::state::State;
use super::verdict::Verdict;
use crate::support::random::Rng;
use crate::support::step::Step;
use crate::support::tuning::{Tuning, Work};

/// For this many turns after a proof that saved time, a prover also leads the search to the next
/// branch. More would help through longer stalls, and keep the search off its tables.
const LEADING_TURNS: u64 = 32;
/// The cost of starting an attempt, for each element or choice that it goes over.
const WORK_TO_START: Work = 4;

#[derive(Clone, Debug)]
pub struct Prover {
    method: Method,
    /// When the branch that `method` is working on was opened.
    attempted: Option<Work>,
    /// It has nothing more to prove about the branches that were opened by then.
    settled: Work,
    /// The length of the stall at its last turn, and how many steps' work that turn did.
    last_turn: u64,
    last_length: u64,
    /// Its turns since the last proof that saved time.
    turns: u64,
}

/// Each is set up at its first turn.
#[derive(Clone, Debug)]
enum Method {
    Counting(Option<Box<Counting>>),
    Learning(Rng, Option<Box<Learner>>),
}

/// The matching goes first: it is far quicker where many elements together lack just one target.
#[derive(Clone, Debug)]
struct Counting {
    state: State,
    matching: Matching,
    relaxation: Relaxation,
}

impl Prover {
    pub fn counting() -> Self {
        Self::new(Method::Counting(None))
    }

    pub fn learning(rng: Rng) -> Self {
        Self::new(Method::Learning(rng, None))
    }

    fn new(method: Method) -> Self {
        Self {
            method,
            attempted: None,
            settled: 0,
            last_turn: 0,
            last_length: 1,
            turns: LEADING_TURNS,
        }
    }

    /// A solution that it has come across since the last call, sorted.
    pub fn take_witness(&mut self) -> Option<Vec<Choice>> {
        let Method::Learning(_, Some(learner)) = &mut self.method else { return None };
        learner.take_witness()
    }

    /// Notes that `search` has found a solution, which lies under all its branches.
    #[inline]
    pub fn end_stall(&mut self, search: &Backtrack) {
        (self.settled, self.last_turn) = (search.work, 0);
    }

    /// Does a step's work, if its turn has come and it has any.
    ///
    /// It waits one step after a proof that saved time, and a step longer after each further turn,
    /// up to `max_wait`.
    pub fn take_turn(
        &mut self,
        search: &mut Backtrack,
        rule: Option<Rule>,
        stall: u64,
        max_wait: u64,
    ) -> Option<Step<()>> {
        if stall < self.last_turn + self.last_length * max_wait.min(1 + self.turns) {
            return None;
        }
        (self.last_turn, self.turns) = (stall, self.turns + 1);
        let (start, mut work) = (search.work, 0);
        while work + (search.work - start) < search.tuning.step {
            let depth = search.branches.partition_point(|branch| branch.opened_at <= self.settled);
            if depth < search.branches.len() {
                self.attempt(search, rule, depth, start, &mut work);
                continue;
            }
            // Left to itself, the search would spend a whole step on each hopeless branch.
            match (self.turns <= LEADING_TURNS).then(|| search.descend(rule)).flatten() {
                Some(Step::Working) => {}
                Some(found) => return Some(found),
                None => break,
            }
        }
        self.last_length = (work / Tuning::USUAL_STEP).max(1);
        (work > 0).then_some(Step::Working)
    }

    /// Goes on with the proof for the branch at `depth`, in a turn that began at the work `start`.
    fn attempt(
        &mut self,
        search: &mut Backtrack,
        rule: Option<Rule>,
        depth: usize,
        start: Work,
        work: &mut Work,
    ) {
        let (branch, tuning) = (&search.branches[depth], search.tuning);
        let opened_at = branch.opened_at;
        *work += 1;
        // A forced branch has the same solutions as the one inside it, so one proof serves both.
        if branch.is_forced {
            return self.settled = opened_at;
        }
        if self.attempted.replace(opened_at) != Some(opened_at) {
            self.method.start(&search.state, depth, work);
        }
        let mut verdict = self.method.advance(rule, tuning, work);
        while verdict == Step::Working && *work < tuning.step {
            verdict = self.method.advance(rule, tuning, work);
        }
        match verdict {
            Step::Found(Verdict::Possible) => self.settled = opened_at,
            Step::Found(Verdict::Hopeless) => {
                search.cut_off(depth);
                // The proof saved time if backtracking had already spent half a step on the branch.
                if opened_at + tuning.step / 2 <= start {
                    self.turns = 0;
                }
            }
            Step::Working => {}
        }
    }
}

impl Method {
    /// Turns to the solutions that take the first `depth` choices of `state`.
    fn start(&mut self, State { problem, taken, .. }: &State, depth: usize, work: &mut Work) {
        match self {
            Self::Counting(counting) => {
                let mut state = State::new(Arc::clone(problem));
                taken[..depth].iter().for_each(|&choice| *work += state.take(choice, None));
                let (matching, relaxation) = (Matching::new(problem), Relaxation::new(problem));
                *counting = Some(Box::new(Counting { state, matching, relaxation }));
                *work += WORK_TO_START * problem.elements() as Work;
            }
            Self::Learning(rng, learner) => {
                let new = || Box::new(Learner::new(problem, rng.fork()));
                learner.get_or_insert_with(new).start(&taken[..depth]);
                *work += WORK_TO_START * depth as Work;
            }
        }
    }

    /// Does a little, and adds the cost to `work`.
    fn advance(&mut self, rule: Option<Rule>, tuning: Tuning, work: &mut Work) -> Step<Verdict> {
        match self {
            Self::Counting(Some(counting)) => {
                match counting.matching.advance(&counting.state, work) {
                    Step::Found(Verdict::Possible) => {
                        counting.relaxation.advance(&counting.state, work)
                    }
                    step => step,
                }
            }
            Self::Learning(_, Some(learner)) => learner.advance(rule, tuning, work),
            _ => unreachable!("it has been started"),
        }
    }
}
