//! The geometry of a half: which squares may take a queen, and where its diagonals lead.
//!
//! Coordinates are in half squares, so that they are whole between two rows too. Column `c` is at
//! `x = 2c`. The diagonals of a queen `d` away from the middle cross it at `2c - d` and `2c + d`, and
//! likewise for the border between the near quarter and the far one:
//!
//! ```text
//!   .   .   .   .   .   .     far
//! ------------------------- border
//!   .   .   Q   .   .   .     near, 3 half squares from the middle
//!   .   /   .   \   .   .     near
//! ----+-----------+-------- middle
//!   0 1 2   4   6 7 8   10
//! ```

use std::ops::Range;

use itertools::Itertools;

use crate::method::MAX_JOINED_SIZE;
use crate::support::bits::ones;

/// The rows of the far quarter from n = 14 to 21. Five have about one bundle of fillings on each set
/// of columns; fewer would leave bundles mostly empty, and more would swell the catalogues.
const FAR_ROWS: i32 = 5;
/// On smaller boards the far quarter gives up rows, so that the near one has this many. But the near
/// quarter is never the higher of the two.
const MIN_NEAR_ROWS: i32 = 2;

/// The diagonals that the queens of a quarter hold.
#[derive(Clone, Copy, Debug, Default)]
pub struct Filling {
    /// Those that cross the middle of the board. Bits `2i` and `2i + 1` are the two slopes at one
    /// `x`. Higher bits cross nearer the centre, where clashes are likelier.
    pub middle: u64,
    /// For each row, the numbers of its queen's two diagonals where they cross the border. One that
    /// leaves the board before that is 0.
    pub border: [[u8; 2]; MAX_JOINED_SIZE / 4],
}

/// The `middle` bits of a half, as seen from the other half: rising diagonals become falling ones.
#[inline(always)]
pub fn upside_down(middle: u64) -> u64 {
    const EVEN: u64 = u64::MAX / 3;
    (middle & EVEN) << 1 | (middle >> 1) & EVEN
}

/// The rows of each quarter, outwards from the middle.
#[derive(Debug)]
pub struct Rows {
    pub near: Vec<Row>,
    pub far: Vec<Row>,
    /// How many diagonals cross the middle.
    pub diagonal_count: u32,
}

#[derive(Debug)]
pub struct Row {
    /// The columns that may take a queen, as bits.
    allowed: u32,
    /// This and `border` hold, by column, what a queen there adds to a [`Filling`].
    pub middle: Vec<u64>,
    border: Vec<[u8; 2]>,
}

impl Rows {
    /// `middle_queen` is the column of the middle row's queen, on an odd board.
    pub fn new(size: usize, middle_queen: Option<u32>) -> Self {
        let half = Geometry::new(size as i32, middle_queen.map(|column| column as i32));
        let near = (1..=half.near_rows).map(|distance| half.row(distance)).collect();
        let far = (half.near_rows + 1..=half.size / 2).map(|distance| half.row(distance)).collect();
        debug_assert!(2 * half.crossings.len() <= u64::BITS as usize, "each diagonal has a bit");
        Self { near, far, diagonal_count: 2 * half.crossings.len() as u32 }
    }
}

struct Geometry {
    size: i32,
    middle_queen: Option<i32>,
    near_rows: i32,
    /// Each `x` at which a diagonal can cross the middle, from the sides in.
    crossings: Vec<i32>,
}

impl Geometry {
    fn new(size: i32, middle_queen: Option<i32>) -> Self {
        // A diagonal through the middle row's queen holds no other, so it needs no bit.
        let crosses = |&x: &i32| match middle_queen {
            Some(queen) => x % 2 == 0 && x != 2 * queen,
            None => x % 2 == 1,
        };
        let crossings = inside(size).filter(crosses).sorted_by_key(|x| -(x - (size - 1)).abs());
        let near_rows = (size / 2 - FAR_ROWS).max(MIN_NEAR_ROWS).min(size / 4);
        Self { size, middle_queen, near_rows, crossings: crossings.collect() }
    }

    /// The row that is `distance` rows from the middle.
    fn row(&self, distance: i32) -> Row {
        let to_middle = 2 * distance - i32::from(self.middle_queen.is_none());
        let to_border = 2 * (distance - self.near_rows) - 1;
        let middle = |x| self.middle_bit(x + to_middle) | self.middle_bit(x - to_middle) << 1;
        let border =
            |x| [self.border_diagonal(x + to_border, 0), self.border_diagonal(x - to_border, 1)];
        let allowed = (0..self.size).filter(|&column| self.is_allowed(distance, column));
        let xs = (0..2 * self.size).step_by(2);
        Row {
            allowed: allowed.map(|column| 1 << column).sum(),
            middle: xs.clone().map(middle).collect(),
            border: xs.map(border).collect(),
        }
    }

    fn is_allowed(&self, distance: i32, column: i32) -> bool {
        let Some(queen) = self.middle_queen else { return true };
        // Of a solution and its transpose, keep the one in which the middle column's queen is nearer
        // the centre than the middle row's. See keys.rs.
        let is_transpose = column == self.size / 2 && distance >= self.size / 2 - queen;
        column != queen && (column - queen).abs() != distance && !is_transpose
    }

    /// The lower of the two bits of [`Filling::middle`] for `x`, or 0 if no clash is possible there.
    fn middle_bit(&self, x: i32) -> u64 {
        self.crossings
            .iter()
            .position(|&crossing| crossing == x)
            .map_or(0, |index| 1 << (2 * index))
    }

    /// The number of a diagonal at the border. There `x` is odd, so adding a `slope` of 0 or 1 gives
    /// each its own.
    fn border_diagonal(&self, x: i32, slope: i32) -> u8 {
        if inside(self.size).contains(&x) { (x + slope) as u8 } else { 0 }
    }
}

/// The `x` between the outermost columns. A diagonal that crosses elsewhere has squares on one side only.
fn inside(size: i32) -> Range<i32> {
    1..2 * size - 2
}

/// Calls `visit` with each way to fill `rows` on `columns`.
pub fn fill(rows: &[Row], columns: u32, visit: &mut impl FnMut(&Filling)) {
    extend(rows, columns, [0, 0], &mut Filling::default(), visit);
}

/// `open` are the unused columns. `attacks` are those that falling and rising diagonals attack in the
/// first of `rows`.
fn extend(
    rows: &[Row],
    open: u32,
    attacks: [u32; 2],
    filling: &mut Filling,
    visit: &mut impl FnMut(&Filling),
) {
    let Some((row, rest)) = rows.split_first() else { return visit(filling) };
    let ([falling, rising], middle) = (attacks, filling.middle);
    for column in ones(u64::from(open & row.allowed & !(falling | rising))) {
        let queen = 1 << column;
        filling.middle = middle | row.middle[column as usize];
        filling.border[rest.len()] = row.border[column as usize];
        extend(rest, open ^ queen, [(falling | queen) << 1, (rising | queen) >> 1], filling, visit);
    }
}
