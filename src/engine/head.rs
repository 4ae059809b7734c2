//! A row or a column of a grid, in one word that sorts by how good it is to branch on.

/// The most rows, and the most columns, in a grid.
pub const MAX_LINES: usize = u16::MAX as usize;

/// A row or a column. One that is not required may stay without a queen.
#[derive(Clone, Copy, Debug)]
pub struct Line {
    pub at: u32,
    pub is_required: bool,
}

impl Line {
    pub fn required(at: u32) -> Self {
        Self { at, is_required: true }
    }

    pub fn optional(at: u32) -> Self {
        Self { at, is_required: false }
    }
}

/// From the highest bit down: whether the line is optional, its free squares, its rank among equals,
/// its place in the grid, and its coordinate on the board. So the least is the line to branch on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Head(pub u64);

const PLACE: u32 = 28;
const RANK: u32 = PLACE + u16::BITS;
const CHOICES: u32 = RANK + 10;
const OPTIONAL: u32 = 63;

impl Head {
    pub const WORST: Self = Self(u64::MAX);
    pub const RANKS: u64 = 1 << (CHOICES - RANK);
    /// Lines with more free squares than this count as equals.
    pub const MAX_CHOICES: u32 = (1 << (OPTIONAL - CHOICES)) - 1;

    pub fn new(line: Line, rank: u64) -> Self {
        Self(u64::from(!line.is_required) << OPTIONAL | rank << RANK | u64::from(line.at))
    }

    #[inline(always)]
    pub fn line(self) -> Line {
        Line { at: self.0 as u32 % (1 << PLACE), is_required: self.0 >> OPTIONAL == 0 }
    }

    #[inline(always)]
    pub fn place(self) -> u16 {
        (self.0 >> PLACE) as u16
    }

    #[inline(always)]
    pub fn moved_to(self, place: u16) -> Self {
        Self(self.0 ^ u64::from(self.place() ^ place) << PLACE)
    }

    /// A stored head has no choices. They are added while heads are compared.
    #[inline(always)]
    pub fn with_choices(self, choices: u32) -> Self {
        Self(self.0 + (u64::from(choices.min(Self::MAX_CHOICES)) << CHOICES))
    }

    /// Above [`Self::MAX_CHOICES`] for an optional line.
    #[inline(always)]
    pub fn choices(self) -> u64 {
        self.0 >> CHOICES
    }
}
