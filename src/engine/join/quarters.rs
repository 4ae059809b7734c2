//! Every way to fill a quarter of the board on a given set of columns.
//!
//! Rows are named by their distance from the middle, from 1, so both halves look alike. A half is
//! its *near* quarter and its *far* one.

use std::ops::{Range, RangeInclusive};

use foldhash::HashMap;
use itertools::Itertools;

use crate::engine::lanes::{SLACK, ones};

/// The largest board whose quarters are all listed ahead: 27 MB at n = 20. Above it they would take
/// hundreds, and listing each when it is needed costs little beside the pairs.
const MAX_TABLED_SIZE: usize = 21;

/// The diagonals that some queens hold.
#[derive(Clone, Copy, Debug, Default)]
struct Diagonals {
    /// Those that cross the middle of the board. Bits `2i` and `2i + 1` cross at the same place,
    /// and higher bits cross nearer the centre, where clashes are likelier.
    middle: u64,
    /// Those that cross the border between the near quarter and the far one.
    border: u64,
}

/// The `middle` bits of a half, as seen from the other half: rising diagonals become falling ones.
#[inline(always)]
pub fn upside_down(middle: u64) -> u64 {
    const EVEN: u64 = u64::MAX / 3;
    (middle & EVEN) << 1 | (middle >> 1) & EVEN
}

/// The ways to fill a quarter, with one array for each kind of diagonal.
#[derive(Debug, Default)]
pub struct Fillings {
    middle: Vec<u64>,
    border: Vec<u64>,
}

/// A run of [`Fillings`]. Both slices go on for a vector's length past `len`.
pub struct Run<'a> {
    pub middle: &'a [u64],
    pub border: &'a [u64],
    pub len: usize,
}

#[derive(Debug)]
pub struct Quarter {
    /// Outwards from the middle.
    rows: Vec<Row>,
    /// Where the fillings of each set of columns are in `table`, if they are listed ahead.
    runs: HashMap<u32, Range<u32>>,
    table: Fillings,
}

#[derive(Debug)]
struct Row {
    allowed: u32,
    /// For a queen in each column.
    diagonals: Vec<Diagonals>,
}

#[derive(Debug)]
pub struct Quarters {
    pub near: Quarter,
    pub far: Quarter,
    width: u32,
}

impl Quarters {
    /// `middle` is the column of the middle row's queen, on an odd board.
    pub fn new(size: usize, middle: Option<u32>) -> Self {
        let (n, half) = (size as i32, size as i32 / 2);
        let (near_rows, middle) = (half / 2, middle.map(|column| column as i32));

        // Places along a horizontal line are in half squares: column c is at 2c. A diagonal that
        // meets the line at the edge of the board goes no further.
        let between_rows = i32::from(middle.is_none());
        let inside = (2 - between_rows..2 * n - 2).step_by(2);
        let places = inside.filter(|&place| Some(place) != middle.map(|column| 2 * column));
        let places = places.sorted_by_key(|place| -(place - (n - 1)).abs()).collect_vec();
        let middle_bit = |place| places.iter().position(|&p| p == place).map_or(0, |i| 1_u64 << (2 * i));
        let border_bit = |place: i32| if (0..2 * n - 2).contains(&place) { 1_u64 << (place - 1) } else { 0 };

        let row = |distance: i32| {
            let (to_middle, to_border) = (2 * distance - between_rows, 2 * (distance - near_rows) - 1);
            let diagonals = (0..n).map(|column| Diagonals {
                middle: middle_bit(2 * column + to_middle) | middle_bit(2 * column - to_middle) << 1,
                border: border_bit(2 * column + to_border) | border_bit(2 * column - to_border) << 1,
            });
            let is_allowed = |&column: &i32| {
                middle.is_none_or(|middle| {
                    // Of a solution and its transpose, keep the one whose middle column has its
                    // queen nearer the centre than the middle row has.
                    let is_transpose = column == half && distance >= half - middle;
                    column != middle && (column - middle).abs() != distance && !is_transpose
                })
            };
            let allowed = (0..n).filter(is_allowed).map(|column| 1 << column).sum();
            Row { allowed, diagonals: diagonals.collect() }
        };
        let quarter = |distances: RangeInclusive<i32>| Quarter::new(size, distances.map(row).collect());
        Self { near: quarter(1..=near_rows), far: quarter(near_rows + 1..=half), width: 2 * places.len() as u32 }
    }

    /// How many diagonals cross the middle.
    pub fn width(&self) -> u32 {
        self.width
    }
}

impl Quarter {
    fn new(size: usize, rows: Vec<Row>) -> Self {
        let (mut runs, mut table) = (HashMap::default(), Fillings::default());
        if size <= MAX_TABLED_SIZE {
            for columns in subsets(u32::MAX >> (32 - size), rows.len()) {
                let start = table.middle.len() as u32;
                table.extend(&rows, columns, [0, 0], Diagonals::default());
                runs.insert(columns, start..table.middle.len() as u32);
            }
            table.add_slack();
        }
        Self { rows, runs, table }
    }

    pub fn height(&self) -> usize {
        self.rows.len()
    }

    /// The fillings on `columns`, from the table or else listed into `scratch`.
    #[inline]
    pub fn on<'a>(&'a self, columns: u32, scratch: &'a mut Fillings) -> Run<'a> {
        if let Some(run) = self.runs.get(&columns) {
            return self.table.run(run.start as usize, run.len());
        }
        scratch.middle.clear();
        scratch.border.clear();
        scratch.extend(&self.rows, columns, [0, 0], Diagonals::default());
        scratch.add_slack();
        scratch.run(0, scratch.middle.len() - SLACK)
    }
}

impl Fillings {
    /// Adds each way to fill `rows` on `open` columns, given the attacks on the first of them.
    fn extend(&mut self, rows: &[Row], open: u32, [falling, rising]: [u32; 2], held: Diagonals) {
        let Some((row, rest)) = rows.split_first() else {
            self.middle.push(held.middle);
            return self.border.push(held.border);
        };
        for column in ones(u64::from(open & row.allowed & !(falling | rising))) {
            let (queen, own) = (1 << column, row.diagonals[column as usize]);
            let held = Diagonals { middle: held.middle | own.middle, border: held.border | own.border };
            self.extend(rest, open ^ queen, [(falling | queen) << 1, (rising | queen) >> 1], held);
        }
    }

    fn add_slack(&mut self) {
        self.middle.extend([0; SLACK]);
        self.border.extend([0; SLACK]);
    }

    #[inline]
    fn run(&self, start: usize, len: usize) -> Run<'_> {
        let range = start..start + len + SLACK;
        Run { middle: &self.middle[range.clone()], border: &self.border[range], len }
    }
}

/// The subsets of `set` that have `size` members, from 1 up, as bits.
pub fn subsets(set: u32, size: usize) -> impl Iterator<Item = u32> {
    let lowest = |bits: u32, count: u32| ones(bits.into()).take(count as usize).map(|bit| 1 << bit).sum::<u32>();
    let first = (size as u32 <= set.count_ones()).then(|| lowest(set, size as u32));
    // Carry the lowest run of members one place up, and drop the rest of that run to the bottom.
    std::iter::successors(first, move |&subset| {
        let carried = (subset | !set).checked_add(subset & subset.wrapping_neg())? & set;
        Some(carried | lowest(set, size as u32 - carried.count_ones()))
    })
}
