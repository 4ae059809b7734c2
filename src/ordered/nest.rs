//! Nested lazy iterators, kept on a stack.

/// The iterators that have prefixes left to give, outermost first. Items come from the innermost.
#[derive(Clone, Debug)]
pub struct Nest<I>(pub Vec<I>);

impl<I: Iterator> Iterator for Nest<I> {
    type Item = I::Item;

    #[inline]
    fn next(&mut self) -> Option<I::Item> {
        loop {
            if let Some(prefix) = self.0.last_mut()?.next() {
                return Some(prefix);
            }
            self.0.pop();
        }
    }
}

#[cfg(feature = "rayon")]
impl<I: ExactSizeIterator + crate::support::split::Split> crate::support::split::Split for Nest<I> {
    /// Gives away the later half of the outermost iterator, unless that is the only prefix left.
    fn split(&mut self) -> Option<Self> {
        let left: usize = self.0.iter().map(I::len).sum();
        let later = self.0.iter_mut().filter(|_| left > 1).find_map(I::split)?;
        Some(Self(vec![later]))
    }
}
