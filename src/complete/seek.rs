//! Finds a solution's place in a [`Seeded`] stream, without listing the solutions before it.
//!
//! The stream's decisions depend on the seed and on counts of steps, and none on what it has listed.
//! So seeking makes the same decisions, and skips the subproblems that don't hold the solution.

use super::estimate::{has_countless_fillings, may_get_countless_fillings};
use super::position::Position;
use super::seeded::{Seeded, Stage};
use crate::board::{Board, Error, Solution, Square};
use crate::support::tuning::Tuning;

impl Seeded {
    /// The stream from just past `last`, which solves `board`.
    pub fn after(board: &Board, seed: u64, last: &Solution, tuning: Tuning) -> Result<Self, Error> {
        let mut stream = Self::new(board, seed, tuning);
        stream.target = Some(last.clone());
        // Seek the target now only if that could fail. Otherwise stay lazy.
        if may_get_countless_fillings(&Position::new(board, &[])) {
            while stream.target.is_some() {
                stream.seek().ok_or(Error::TooFar)?;
            }
        }
        Ok(stream)
    }

    /// Takes a step towards the target, and drops that once it is passed. Is `None` if so many
    /// solutions come before it that no stream could have listed them.
    pub(super) fn seek(&mut self) -> Option<()> {
        let begins_call = matches!(self.stage, Stage::Ended);
        self.advance()?;
        let target = self.target.as_ref()?;
        let is_in_target = |queen: &Square| target[queen.row as usize] == queen.column as usize;
        match &mut self.stage {
            Stage::Anchoring(board, first)
                if begins_call && board.check_solved_by(target).is_err() =>
            {
                // The estimate alone won't do: a board with many free squares may have no solution.
                if has_countless_fillings(&Position::new(board, &[]))
                    && first.any(|step| step.found().is_some())
                {
                    return None;
                }
                self.stage = Stage::Ended;
            }
            Stage::Nearby(nearby) if nearby.position.queens.iter().all(is_in_target) => {
                nearby.skip_past(target);
                self.target = None;
            }
            Stage::Nearby(nearby)
                if nearby.is_in_rich_subproblem() && has_countless_fillings(&nearby.position) =>
            {
                return None;
            }
            _ => {}
        }
        Some(())
    }
}
