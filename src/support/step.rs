//! The unit in which a search makes progress.
//!
//! Every search that lists is an `Iterator<Item = Step<T>>`, which ends when nothing is left. Each
//! step is short, whether or not it finds anything. So whoever takes the steps can stop between any
//! two, or take turns between several searches.

/// The outcome of a short piece of work. Most take 100 µs or less. Those that set up a search, or
/// pass over a huge board, take longer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step<T> {
    Found(T),
    /// Nothing was found in this step, and there may be more to do.
    Working,
}

impl<T> Step<T> {
    #[inline]
    pub fn found(self) -> Option<T> {
        match self {
            Self::Found(item) => Some(item),
            Self::Working => None,
        }
    }

    #[inline]
    pub fn map<U>(self, convert: impl FnOnce(T) -> U) -> Step<U> {
        self.found().map(convert).into()
    }
}

impl<T> From<Option<T>> for Step<T> {
    #[inline]
    fn from(item: Option<T>) -> Self {
        item.map_or(Self::Working, Self::Found)
    }
}
