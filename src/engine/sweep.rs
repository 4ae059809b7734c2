//! Solves the last rows under a batch of prefixes, a row at a time and a vector of prefixes at once.
//!
//! Plain backtracking spends its time on mispredicted branches. This has almost none:
//!
//! ```text
//! for each open row:
//!     for each vector of entries in the row's queue:
//!         put a queen on each entry's lowest untried column
//!         entries with more columns to try  → the back of this row's queue
//!         children that may yet be finished → the next row's queue
//! ```
//!
//! An entry holds masks and the place of its parent, but no columns. The few that survive the last
//! row are traced back through their parents, and sorted.

use fearless_simd::{Level, dispatch, prelude::*};

use super::lanes::{SLACK, count, load, pack};
use super::prefix::{Columns, MAX_WIDTH, OpenRow, Prefix, Rules};

/// Marks a `parent` that is an index into the batch, and not a place in a queue.
const IN_BATCH: u32 = 1 << 31;

/// The batch needed more room than it was given.
pub struct Overflow;

#[derive(Clone, Debug)]
pub struct Sweep {
    level: Level,
    /// Rows take turns: each appends to the one that the row above did not use.
    queues: [Queue; 2],
    /// Where the solutions begin in the queue after the last row's.
    solutions_start: usize,
}

impl Sweep {
    pub fn new(level: Level) -> Self {
        Self { level, queues: Default::default(), solutions_start: 0 }
    }

    pub fn level(&self) -> Level {
        self.level
    }

    /// Counts the solutions under `batch`, in queues of `room` entries.
    pub fn run(&mut self, rules: &Rules, batch: &[Prefix], room: usize) -> Result<usize, Overflow> {
        self.queues.iter_mut().for_each(|queue| queue.reset(room));
        let top = batch.iter().map(|prefix| prefix.depth).min().unwrap_or(rules.rows.len());
        let bottom = batch.iter().map(|prefix| prefix.depth).max().unwrap_or(0);
        let mut start = 0;
        for depth in top..=rules.rows.len() {
            let [even, odd] = &mut self.queues;
            let (queue, below) = if depth % 2 == 0 { (even, odd) } else { (odd, even) };
            let rows = &rules.rows[depth..];
            if depth <= bottom {
                for (prefix, index) in batch.iter().zip(0..).filter(|(p, _)| p.depth == depth) {
                    queue.admit(prefix, rows.first(), IN_BATCH | index)?;
                }
            }
            if !rows.is_empty() {
                let below_start = below.len;
                dispatch!(self.level, simd => fill_row(simd, rows, queue, start, below))?;
                start = below_start;
            }
        }
        self.solutions_start = start;
        Ok(self.queues[rules.rows.len() % 2].len - start)
    }

    /// How many entries the last run took.
    pub fn work(&self) -> usize {
        self.queues[0].len + self.queues[1].len
    }

    /// Adds the solutions of the last run to `solutions`, last first.
    pub fn trace(&self, rules: &Rules, batch: &[Prefix], solutions: &mut Vec<Columns>) {
        let fields = [0, 1].map(|index| self.queues[index].fields());
        let last = rules.rows.len() % 2;
        for &parent in &fields[last].parent[self.solutions_start..self.queues[last].len] {
            let (mut columns, mut place, mut depth) = ([0; MAX_WIDTH], parent, rules.rows.len());
            while place & IN_BATCH == 0 {
                depth -= 1;
                let queue = &fields[depth % 2];
                let column = queue.untried[place as usize].trailing_zeros();
                columns[rules.rows[depth].row as usize] = column as u8;
                place = queue.parent[place as usize];
            }
            let above = &batch[(place ^ IN_BATCH) as usize].columns;
            solutions.push(std::array::from_fn(|row| above[row] | columns[row]));
        }
        solutions.sort_unstable_by_key(|columns| std::cmp::Reverse(sort_key(columns)));
    }
}

/// Compares as the columns do, in two steps.
fn sort_key(columns: &Columns) -> [u128; 2] {
    let (halves, _) = columns.as_chunks();
    [u128::from_be_bytes(halves[0]), u128::from_be_bytes(halves[1])]
}

/// Tries every free square of `rows[0]` for each entry of `queue` from `start`.
#[inline(always)]
fn fill_row<S: Simd>(
    simd: S,
    rows: &[OpenRow],
    queue: &mut Queue,
    start: usize,
    below: &mut Queue,
) -> Result<(), Overflow> {
    let lanes = S::u32s::LEN;
    let lane_numbers = S::u32s::from_fn(simd, |lane| lane as u32);
    let (mut next, mut end, mut below_end) = (start, queue.len, below.len);
    let room = queue.room;
    let (mut entries, mut children) = (queue.fields_mut(room), below.fields_mut(room));
    while next < end {
        if end > room || below_end > room {
            return Err(Overflow);
        }
        let entry = entries.load::<S>(simd, next);
        let place = lane_numbers + next as u32;
        let is_entry = place.cast_signed().simd_lt(end as i32);
        next += lanes;
        end = end.max(next);
        if end > room {
            return Err(Overflow);
        }

        let untried = entry.untried & (entry.untried - 1);
        end += entries.pack(end, Entry { untried, ..entry }, is_entry & untried.simd_ne(0));

        let queen = entry.untried ^ untried;
        let (child, is_alive) = child::<S>(entry, queen, place, rows);
        below_end += children.pack(below_end, child, is_entry & is_alive);
    }
    (queue.len, below.len) = (end, below_end);
    Ok(())
}

/// The entry with `queen` in `rows[0]`, and whether every other open row and column keeps a square.
#[inline(always)]
fn child<S: Simd>(
    entry: Entry<S::u32s>,
    queen: S::u32s,
    parent: S::u32s,
    rows: &[OpenRow],
) -> (Entry<S::u32s>, S::mask32s) {
    let (open, falling, rising) = (entry.open ^ queen, entry.falling | queen, entry.rising | queen);
    let Some(next) = rows.get(1) else {
        return (Entry { parent, ..entry }, open.simd_eq(0));
    };
    let gap = next.row - rows[0].row;
    let (falling, rising) = (falling << gap, rising >> gap);
    let untried = open & next.allowed & !(falling | rising);
    let (mut scarcest, mut reachable) = (untried, untried);
    for later in rows[2..].iter().take(*LOOK) {
        let distance = later.row - next.row;
        let free = open & later.allowed & !(falling << distance | rising >> distance);
        scarcest = scarcest.min(free);
        reachable |= free;
    }
    let mut is_alive = scarcest.simd_ne(0);
    if rows.len() - 2 <= *LOOK { is_alive &= reachable.simd_eq(open); }
    (Entry { open, falling, rising, untried, parent }, is_alive)
}
pub fn env(k:&str,d:usize)->usize{std::env::var(k).map(|s|s.parse().unwrap()).unwrap_or(d)}
static LOOK: std::sync::LazyLock<usize> = std::sync::LazyLock::new(|| env("LOOK", 32));

/// A prefix and the columns of its next row that are still to try. `T` is a vector or a slice.
#[derive(Clone, Copy)]
struct Entry<T> {
    open: T,
    falling: T,
    rising: T,
    /// Never empty, above the last row.
    untried: T,
    /// The place in the other queue whose lowest untried column made this prefix.
    parent: T,
}

impl Entry<&mut [u32]> {
    #[inline(always)]
    fn load<S: Simd>(&self, simd: S, at: usize) -> Entry<S::u32s> {
        Entry {
            open: load(simd, self.open, at),
            falling: load(simd, self.falling, at),
            rising: load(simd, self.rising, at),
            untried: load(simd, self.untried, at),
            parent: load(simd, self.parent, at),
        }
    }

    /// Writes the entries that `keep` picks from `at`, and counts them.
    #[inline(always)]
    fn pack<S: Simd, V>(&mut self, at: usize, entry: Entry<V>, keep: V::Mask) -> usize
    where
        V: SimdBase<S, Element = u32>,
    {
        pack(entry.open, keep, self.open, at);
        pack(entry.falling, keep, self.falling, at);
        pack(entry.rising, keep, self.rising, at);
        pack(entry.untried, keep, self.untried, at);
        pack(entry.parent, keep, self.parent, at);
        count(keep)
    }
}

/// Entries, stored as one array for each field.
#[derive(Clone, Debug, Default)]
struct Queue {
    /// Five arrays of `room + SLACK`.
    words: Vec<u32>,
    room: usize,
    len: usize,
}

impl Queue {
    fn reset(&mut self, room: usize) {
        (self.room, self.len) = (room, 0);
        self.words.resize(self.words.len().max(5 * (room + SLACK)), 0);
    }

    fn fields(&self) -> Entry<&[u32]> {
        let len = self.room + SLACK;
        let [open, falling, rising, untried, parent] =
            std::array::from_fn(|field| &self.words[field * len..][..len]);
        Entry { open, falling, rising, untried, parent }
    }

    /// Takes `room` so that the compiler sees one length for all fields of both queues.
    #[inline(always)]
    fn fields_mut(&mut self, room: usize) -> Entry<&mut [u32]> {
        let (open, rest) = self.words.split_at_mut(room + SLACK);
        let (falling, rest) = rest.split_at_mut(room + SLACK);
        let (rising, rest) = rest.split_at_mut(room + SLACK);
        let (untried, rest) = rest.split_at_mut(room + SLACK);
        Entry { open, falling, rising, untried, parent: &mut rest[..room + SLACK] }
    }

    /// Appends a prefix whose next open row is `row`, unless that has no free square.
    fn admit(&mut self, prefix: &Prefix, row: Option<&OpenRow>, parent: u32) -> Result<(), Overflow> {
        let untried = row.map_or(u32::MAX, |row| prefix.free_columns() & row.allowed);
        let at = Some(self.len).filter(|&at| at < self.room).ok_or(Overflow)?;
        self.len += usize::from(untried != 0);
        let entries = self.fields_mut(self.room);
        (entries.open[at], entries.untried[at], entries.parent[at]) = (prefix.open, untried, parent);
        (entries.falling[at], entries.rising[at]) = (prefix.falling, prefix.rising);
        Ok(())
    }
}
