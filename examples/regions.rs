//! Makes a puzzle of queens in coloured regions, from a seed. Each row, column and region gets one
//! queen, and no two may touch, even at a corner.
//!
//! ```sh
//! cargo run --release --example regions -- 7
//! ```

use fastrand::Rng;
use itertools::{Itertools, iproduct};
use queens::search::{ExactCover, exact_cover};

const SIZE: usize = 8;

/// A row and a column.
type Square = (usize, usize);
/// The region of each square, where it has one so far.
type Regions = [[Option<usize>; SIZE]; SIZE];

#[derive(PartialEq, Eq, Hash)]
enum Element {
    Row(usize),
    Column(usize),
    Region(usize),
    /// Two squares touch if they share one.
    Corner(usize, usize),
}

/// The ways to place the queens, on squares that have a region.
fn answers(regions: &Regions) -> ExactCover<Square> {
    let required =
        (0..SIZE).flat_map(|i| [Element::Row(i), Element::Column(i), Element::Region(i)]);
    let choices = iproduct!(0..SIZE, 0..SIZE).filter_map(|(row, column)| {
        let lines =
            [Element::Row(row), Element::Column(column), Element::Region(regions[row][column]?)];
        let corners =
            iproduct!(row..=row + 1, column..=column + 1).map(|(r, c)| Element::Corner(r, c));
        Some(((row, column), lines.into_iter().chain(corners)))
    });
    exact_cover(required, choices)
}

/// Starts a region at each queen of an answer, and grows them for as long as that answer stays the
/// only one. Is `None` if a square is left that fits none.
fn try_puzzle(rng: &mut Rng) -> Option<Regions> {
    // With a region for each row, only the other rules count.
    let answer =
        answers(&std::array::from_fn(|row| [Some(row); SIZE])).seeded(rng.u64(..)).next()?;
    let mut regions = Regions::default();
    answer.iter().for_each(|&(row, column)| regions[row][column] = Some(row));

    let squares = || iproduct!(0..SIZE, 0..SIZE);
    let are_beside = |&(a, b): &(Square, Square)| a.0.abs_diff(b.0) + a.1.abs_diff(b.1) == 1;
    let mut borders = iproduct!(squares(), squares()).filter(are_beside).collect_vec();
    for _ in SIZE..SIZE * SIZE {
        rng.shuffle(&mut borders);
        let grown = borders.iter().filter(|(_, to)| regions[to.0][to.1].is_none()).filter_map(
            |(from, to)| {
                let mut grown = regions;
                grown[to.0][to.1] = Some(regions[from.0][from.1]?);
                Some(grown)
            },
        );
        regions = { grown }.find(|grown| answers(grown).nth(1).is_none())?;
    }
    Some(regions)
}

fn puzzle(seed: u64) -> Regions {
    let mut rng = Rng::with_seed(seed);
    std::iter::repeat_with(|| try_puzzle(&mut rng)).flatten().next().expect("the tries never end")
}

fn main() -> Result<(), std::num::ParseIntError> {
    let regions = puzzle(std::env::args().nth(1).map_or(Ok(0), |seed| seed.parse())?);
    for row in regions {
        println!(
            "{}",
            row.iter().flatten().map(|&region| char::from(b'a' + region as u8)).format(" ")
        );
    }
    println!(
        "The only answer, as rows and columns: {:?}",
        answers(&regions).next().unwrap_or_default()
    );
    Ok(())
}

#[test]
fn each_puzzle_has_just_one_answer_by_brute_force() {
    for seed in 0..3 {
        let regions = puzzle(seed);
        assert!(regions.as_flattened().iter().all(Option::is_some));
        let is_answer = |columns: &Vec<usize>| {
            columns.iter().tuple_windows().all(|(a, &b)| a.abs_diff(b) > 1)
                && columns
                    .iter()
                    .enumerate()
                    .map(|(row, &column)| regions[row][column])
                    .all_unique()
        };
        let only = (0..SIZE).permutations(SIZE).filter(is_answer).exactly_one().ok().unwrap();
        assert!(answers(&regions).eq([only.into_iter().enumerate().collect_vec()]));
    }
}
