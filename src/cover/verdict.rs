//! What the attempts at a proof have in common.

/// The outcome of an attempt to prove that a state has no solution.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Verdict {
    /// There is none.
    Hopeless,
    /// There is one, or this method can't tell.
    Possible,
}
