//! The prefixes that wait for a row, laid out to be read and written a vector at a time.

use super::Overflow;
use super::lanes::{Lanes, OneLane};
use crate::ordered::prefix::Prefix;
use crate::support::lanes::SLACK;

/// A prefix and the columns of its next row that are still to try. `T` is a mask, a vector of them
/// or a slice.
#[derive(Clone, Copy)]
pub struct Entry<T> {
    pub open: T,
    pub falling: T,
    pub rising: T,
    /// Never empty.
    pub untried: T,
    /// The index in the other queue of the entry whose lowest untried column made this prefix.
    /// Or an index in the batch, marked with [`IN_BATCH`](super::IN_BATCH).
    pub parent: T,
}

impl Entry<&mut [u32]> {
    #[inline(always)]
    pub fn load<L: Lanes>(&self, lanes: L, at: usize) -> Entry<L::Words> {
        Entry {
            open: lanes.load(self.open, at),
            falling: lanes.load(self.falling, at),
            rising: lanes.load(self.rising, at),
            untried: lanes.load(self.untried, at),
            parent: lanes.load(self.parent, at),
        }
    }

    /// Writes the entries that `keep` picks side by side from `at`, and counts them.
    #[inline(always)]
    pub fn store_kept<L: Lanes>(
        &mut self,
        lanes: L,
        at: usize,
        entry: Entry<L::Words>,
        keep: L::Flags,
    ) -> usize {
        let kept = lanes.count(keep);
        // With vectors, storing nothing is cheaper than a mispredicted test for it.
        if L::LEN > 1 || kept > 0 {
            let open = lanes.compress(entry.open, keep);
            let falling = lanes.compress(entry.falling, keep);
            let rising = lanes.compress(entry.rising, keep);
            let untried = lanes.compress(entry.untried, keep);
            let parent = lanes.compress(entry.parent, keep);
            lanes.store(open, self.open, at);
            lanes.store(falling, self.falling, at);
            lanes.store(rising, self.rising, at);
            lanes.store(untried, self.untried, at);
            lanes.store(parent, self.parent, at);
        }
        kept
    }
}

/// How many fields an [`Entry`] has.
const FIELDS: usize = size_of::<Entry<u8>>();

/// Entries, stored as one array for each field.
#[derive(Clone, Debug, Default)]
pub struct Queue {
    /// [`FIELDS`] arrays of `room + SLACK`.
    words: Vec<u32>,
    pub room: usize,
    pub len: usize,
}

impl Queue {
    pub fn reset(&mut self, room: usize) {
        (self.room, self.len) = (room, 0);
        if self.words.len() < FIELDS * (room + SLACK) {
            // Unlike `resize`, this reuses the old space and leaves unused pages untouched.
            drop(std::mem::take(&mut self.words));
            self.words = vec![0; FIELDS * (room + SLACK)];
        }
    }

    pub fn fields(&self) -> Entry<&[u32]> {
        let len = self.room + SLACK;
        let [open, falling, rising, untried, parent] =
            std::array::from_fn(|field| &self.words[field * len..][..len]);
        Entry { open, falling, rising, untried, parent }
    }

    /// Takes `room` so that the compiler sees one length for all fields of both queues.
    #[inline(always)]
    pub fn fields_mut(&mut self, room: usize) -> Entry<&mut [u32]> {
        let (open, rest) = self.words.split_at_mut(room + SLACK);
        let (falling, rest) = rest.split_at_mut(room + SLACK);
        let (rising, rest) = rest.split_at_mut(room + SLACK);
        let (untried, rest) = rest.split_at_mut(room + SLACK);
        Entry { open, falling, rising, untried, parent: &mut rest[..room + SLACK] }
    }

    pub fn admit(&mut self, prefix: &Prefix, parent: u32) -> Result<(), Overflow> {
        let at = Some(self.len).filter(|&at| at < self.room).ok_or(Overflow)?;
        let Prefix { open, falling, rising, untried, .. } = *prefix;
        let entry = Entry { open, falling, rising, untried, parent };
        self.len += self.fields_mut(self.room).store_kept(OneLane, at, entry, untried != 0);
        Ok(())
    }
}
