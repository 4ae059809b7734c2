//! The geometry of a half: which squares may take a queen, and where her diagonals lead.
//!
//! Places along a horizontal line are measured in half squares, with column `c` at `2c`.

use itertools::Itertools;

use crate::engine::bits::ones;
use crate::engine::prefix::MAX_WIDTH;

/// The rows of the far quarter, where the board allows. Five have about one bundle of fillings on
/// each set of columns; fewer would leave bundles mostly empty, and more would swell the tables.
const FAR_ROWS: i32 = 5;

/// The diagonals that the queens of a quarter hold.
#[derive(Clone, Copy, Debug, Default)]
pub struct Filling {
    /// Those that cross the middle of the board. Bits `2i` and `2i + 1` cross at the same place,
    /// and higher bits cross nearer the centre, where clashes are likelier.
    pub middle: u64,
    /// For each row, the numbers of its queen's two at the border, or 0 for one that misses it.
    pub border: [[u8; 2]; MAX_WIDTH / 4],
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
    pub width: u32,
}

#[derive(Debug)]
pub struct Row {
    allowed: u32,
    /// For a queen in each column, as in a [`Filling`].
    middle: Vec<u64>,
    border: Vec<[u8; 2]>,
}

impl Rows {
    /// `middle` is the column of the middle row's queen, on an odd board.
    pub fn new(size: usize, middle: Option<u32>) -> Self {
        let (n, half) = (size as i32, size as i32 / 2);
        let (near_rows, middle) =
            ((half - FAR_ROWS).max(2).min(half / 2), middle.map(|column| column as i32));

        // A diagonal that meets a line at the edge of the board goes no further.
        let inside = 1..2 * n - 2;
        let between_rows = i32::from(middle.is_none());
        let places = inside.clone().filter(|place| place % 2 == between_rows);
        let places = places.filter(|&place| Some(place) != middle.map(|column| 2 * column));
        let places = places.sorted_by_key(|place| -(place - (n - 1)).abs()).collect_vec();
        let middle_bit =
            |place| places.iter().position(|&p| p == place).map_or(0, |i| 1_u64 << (2 * i));
        let border_line =
            |place, slope| if inside.contains(&place) { (place + slope) as u8 } else { 0 };

        let row = |distance: i32| {
            let (to_middle, to_border) =
                (2 * distance - between_rows, 2 * (distance - near_rows) - 1);
            let is_allowed = |&column: &i32| {
                middle.is_none_or(|middle| {
                    // Of a solution and its transpose, keep the one whose middle column has its
                    // queen nearer the centre than the middle row has.
                    let is_transpose = column == half && distance >= half - middle;
                    column != middle && (column - middle).abs() != distance && !is_transpose
                })
            };
            let queens = (0..n).map(|column| 2 * column);
            Row {
                allowed: (0..n).filter(is_allowed).map(|column| 1 << column).sum(),
                middle: queens
                    .clone()
                    .map(|at| middle_bit(at + to_middle) | middle_bit(at - to_middle) << 1)
                    .collect(),
                border: queens
                    .map(|at| [border_line(at + to_border, 0), border_line(at - to_border, 1)])
                    .collect(),
            }
        };
        let (near, far) =
            ((1..=near_rows).map(row).collect(), (near_rows + 1..=half).map(row).collect());
        Self { near, far, width: 2 * places.len() as u32 }
    }
}

/// Calls `visit` with each way to fill `rows` on `columns`.
pub fn fill(rows: &[Row], columns: u32, visit: &mut impl FnMut(&Filling)) {
    extend(rows, columns, [0, 0], &mut Filling::default(), visit);
}

/// `attacks` are the falling and the rising ones on the first of `rows`.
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
