//! Nested lazy iterators, kept on a stack.

use crate::support::split::Split;

/// The iterators that have prefixes left to give. Items come from the innermost.
#[derive(Clone, Debug)]
pub struct Nest<I> {
    /// Outermost first.
    stack: Vec<I>,
}

impl<I> Nest<I> {
    pub fn with_capacity(levels: usize) -> Self {
        Self { stack: Vec::with_capacity(levels) }
    }

    /// Nests `inner` in all the others, so that its items come first.
    #[inline]
    pub fn enter(&mut self, inner: I) {
        self.stack.push(inner);
    }

    /// Outermost first.
    pub fn levels(&self) -> &[I] {
        &self.stack
    }
}

impl<I: Iterator> Iterator for Nest<I> {
    type Item = I::Item;

    #[inline]
    fn next(&mut self) -> Option<I::Item> {
        loop {
            if let Some(prefix) = self.stack.last_mut()?.next() {
                return Some(prefix);
            }
            self.stack.pop();
        }
    }
}

impl<I: ExactSizeIterator + Split> Split for Nest<I> {
    /// Gives away the later half of the outermost iterator, unless that is the only prefix left.
    fn split(&mut self) -> Option<Self> {
        let left: usize = self.stack.iter().map(I::len).sum();
        let later = self.stack.iter_mut().filter(|_| left > 1).find_map(I::split)?;
        Some(Self { stack: vec![later] })
    }
}
