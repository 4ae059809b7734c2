//! What a search must offer to run on several threads.

/// A search that can give away some of its work.
pub trait Split: Sized {
    /// Gives away a later part of what is left: all that `self` goes on to find comes before all
    /// that the part finds. Is `None` if that can't be done now, though it may after more steps.
    fn split(&mut self) -> Option<Self>;
}
