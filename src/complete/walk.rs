//! A random walk from solution to solution, which forgets where it began.
//!
//! It is a Markov chain with two moves. Each is as likely as the move back, so if every solution is
//! equally likely before it, the same is true after.
//!
//! - A *trade*: two queens swap columns if they can. It takes a few nanoseconds and works about one
//!   time in eighty, which mixes a large board quickly. On a small one, too few are possible.
//! - A *refill*: lift some random queens, list every way to put them back, and take one at random
//!   (Gibbs sampling). How many are lifted must not depend on the solution, so it is settled ahead.

use super::encoding::Encoding;
use super::position::Position;
use crate::board::Square;
use crate::cover::Exhaustive;
use crate::support::random::Rng;
use crate::support::step::Step;
use crate::support::tuning::{Tuning, Work};

/// The tries at a trade for each queen, which move her about fifty times.
const TRADES_PER_QUEEN: u64 = 2000;
/// The most in a walk, reached at 20,000 queens. Fewer would be quicker, and mix larger boards less.
const MAX_TRADES: u64 = 40_000_000;
const WORK_PER_TRADE: Work = 5;
/// The most tries in a run of partners, and the fewest runs in one pass through the queens. Longer
/// runs would be quicker, and pair the queens in fewer ways.
const MAX_PARTNERS_PER_RUN: usize = 64;
const MIN_RUNS_PER_PASS: usize = 256;
/// The refills in a walk, with equally many trades after each.
const REFILLS: u64 = 48;
/// A refill is called off, leaving the queens as they were, once its search has taken this many steps.
const MAX_REFILL_STEPS: usize = 500;
/// Or once this many of them have found nothing, since those steps are the long ones.
const MAX_STEPS_IN_VAIN: usize = 10;
/// The refill size grows until a trial of this many refills finds [`TRIAL_WAYS`] ways in all. More
/// ways would mix better, and make each refill slower.
const TRIAL_REFILLS: usize = 4;
const TRIAL_WAYS: usize = 50;
/// After a trial with too few ways, a size of k grows by 1 + k / this. More would take more trials.
const GROWTH_DIVISOR: usize = 16;

/// How many queens a refill lifts.
#[derive(Clone, Copy, Debug)]
pub enum RefillSize {
    /// At least this many. The walk runs trials of larger sizes before it begins.
    Growing(usize),
    Settled(usize),
}

#[derive(Clone, Debug)]
pub struct Walk {
    pub position: Position,
    pub refill_size: RefillSize,
    refills_left: u64,
    /// The tries at a trade before the next refill.
    trades_left: u64,
    rng: Rng,
    tuning: Tuning,
}

impl Walk {
    /// `start` has no open row.
    pub fn new(start: Position, refill_size: RefillSize, rng: Rng, tuning: Tuning) -> Self {
        debug_assert!(start.rows.is_empty());
        Self { position: start, refill_size, refills_left: REFILLS, trades_left: 0, rng, tuning }
    }

    /// Is `Found` once the walk has ended.
    pub fn step(&mut self) -> Step<()> {
        let queens = self.position.queens.len();
        match self.refill_size {
            RefillSize::Growing(lifted) if lifted >= queens => {
                self.refill_size = RefillSize::Settled(queens)
            }
            RefillSize::Growing(lifted) => {
                self.refill_size = match (0..TRIAL_REFILLS).map(|_| self.refill(lifted + 1)).sum() {
                    Some(TRIAL_WAYS..) => RefillSize::Settled(lifted + 1),
                    Some(_) => RefillSize::Growing(lifted + 1 + lifted / GROWTH_DIVISOR),
                    None => RefillSize::Settled(lifted),
                }
            }
            RefillSize::Settled(_) if self.trades_left > 0 => {
                let trades = self.trades_left.min(self.tuning.step.div_ceil(WORK_PER_TRADE));
                self.trade(trades as usize);
                self.trades_left -= trades;
            }
            RefillSize::Settled(_) if self.refills_left == 0 => return Step::Found(()),
            RefillSize::Settled(lifted) => {
                self.refill(lifted);
                self.refills_left -= 1;
                self.trades_left = (TRADES_PER_QUEEN * queens as u64).min(MAX_TRADES) / REFILLS;
            }
        }
        Step::Working
    }

    /// One queen of each pair goes through them all in order. Her partner does so in runs that begin
    /// at random, which saves random numbers and cache misses.
    fn trade(&mut self, tries: usize) {
        let queens = self.position.queens.len();
        let next = |index: usize| if index + 1 == queens { 0 } else { index + 1 };
        let run = (queens / MIN_RUNS_PER_PASS).clamp(1, MAX_PARTNERS_PER_RUN);
        let mut in_turn = self.rng.below(queens);
        for _ in 0..tries.div_ceil(run) {
            let mut partner = self.rng.below(queens);
            for _ in 0..run {
                self.position.try_trade(in_turn, partner);
                (in_turn, partner) = (next(in_turn), next(partner));
            }
        }
    }

    /// Returns the number of ways, or `None` if the refill was called off.
    fn refill(&mut self, lifted: usize) -> Option<usize> {
        let Self { position, rng, .. } = self;
        let before: Vec<Square> =
            (0..lifted).map(|_| position.lift(rng.below(position.queens.len()))).collect();
        let encoding = Encoding::of(position, None);
        let (mut ways, mut picked) = (0, Vec::new());
        for (steps, step) in Exhaustive::new(encoding.start(), self.tuning).enumerate() {
            if steps == MAX_REFILL_STEPS || steps - ways == MAX_STEPS_IN_VAIN {
                position.fill(&before);
                return None;
            }
            // Reservoir sampling: in the end, each way is equally likely to be the one picked.
            if let Step::Found(choices) = step {
                ways += 1;
                if rng.below(ways) == 0 {
                    picked = choices;
                }
            }
        }
        position.fill(&encoding.squares(&picked).copied().collect::<Vec<_>>());
        Some(ways)
    }
}
