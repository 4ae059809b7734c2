//! A list of bit sets that vectors can be packed into.

use crate::engine::lanes::SLACK;

#[derive(Debug, Default)]
pub struct List {
    /// At least `len + SLACK` long, unless nothing was ever added.
    words: Vec<u64>,
    pub len: usize,
}

impl List {
    #[inline(always)]
    pub fn entries(&self) -> &[u64] {
        &self.words[..self.len]
    }

    #[inline(always)]
    pub fn entries_mut(&mut self) -> &mut [u64] {
        &mut self.words[..self.len]
    }

    /// Room after the entries for `more` of them, and a vector of slack.
    #[inline(always)]
    pub fn room(&mut self, more: usize) -> &mut [u64] {
        let needed = self.len + more + SLACK;
        if self.words.len() < needed {
            self.words.resize(needed, 0);
        }
        &mut self.words[self.len..]
    }
}
