//! Well-known problems of exact cover and of pairs, for the tests and the benchmark.

use fastrand::Rng;
use itertools::{Itertools, iproduct};
use queens::search::{ExactCover, Pairwise, exact_cover, pairwise};

/// The elements are numbered from 0, with the required ones first.
#[derive(Clone, Debug)]
pub struct Cover {
    pub required: usize,
    pub choices: Vec<Vec<usize>>,
}

impl Cover {
    /// A choice's value is its index.
    pub fn search(&self) -> ExactCover<usize> {
        exact_cover(
            0..self.required,
            self.choices.iter().map(|choice| choice.iter().copied()).enumerate(),
        )
    }

    pub fn is_solved_by(&self, solution: &[usize]) -> bool {
        let covered =
            solution.iter().flat_map(|&choice| &self.choices[choice]).sorted().collect_vec();
        covered.iter().all_unique()
            && covered.into_iter().copied().take(self.required).eq(0..self.required)
    }
}

/// F, I, L, N, P, T, U, V, W, X, Y and Z, with `/` between their rows.
#[rustfmt::skip]
pub const PENTOMINOES: [&str; 12] = [
    ".##/##./.#.", "#####", "####/#...", "###./..##", "###/##.", "###/.#./.#.",
    "#.#/###", "#../#../###", "#../##./.##", ".#./###/.#.", "####/.#..", "##./.#./.##",
];

/// The cells, numbered row by row and sorted, of each way to lay a piece on a rectangle.
pub fn placements(picture: &str, height: i32, width: i32) -> impl Iterator<Item = Vec<usize>> {
    let cells = picture.split('/').zip(0..).flat_map(|(text, row)| {
        text.match_indices('#').map(move |(column, _)| (row, column as i32))
    });
    let cells = cells.collect_vec();
    let ways = iproduct!([false, true], [1, -1], [1, -1], 0..height, 0..width);
    let place = move |(is_transposed, down, across, top, left)| {
        let number = |&(a, b): &(i32, i32)| {
            let (a, b) = if is_transposed { (b, a) } else { (a, b) };
            let (row, column) = (top + down * a, left + across * b);
            let is_inside = (0..height).contains(&row) && (0..width).contains(&column);
            is_inside.then_some((width * row + column) as usize)
        };
        Some(
            cells
                .iter()
                .map(number)
                .collect::<Option<Vec<_>>>()?
                .into_iter()
                .sorted()
                .collect_vec(),
        )
    };
    ways.filter_map(place).unique()
}

/// A rectangle of 60 cells, with each pentomino once.
pub fn pentominoes(height: i32, width: i32) -> Cover {
    let choices = PENTOMINOES.iter().zip(60..).flat_map(|(picture, piece)| {
        placements(picture, height, width).map(move |cells| [vec![piece], cells].concat())
    });
    Cover { required: 72, choices: choices.collect() }
}

/// A rectangle, with any number of one piece.
pub fn tiling(picture: &str, height: i32, width: i32) -> Cover {
    Cover {
        required: (height * width) as usize,
        choices: placements(picture, height, width).collect(),
    }
}

/// Dominoes on a square without two opposite corners, which have the same colour.
pub fn mutilated_board(side: i32) -> Cover {
    let Cover { required, choices } = tiling("##", side, side);
    let inside = choices.into_iter().filter(|cells| cells[0] > 0 && cells[1] < required - 1);
    Cover {
        required: required - 2,
        choices: inside.map(|cells| vec![cells[0] - 1, cells[1] - 1]).collect(),
    }
}

/// Two of each number up to `n` in a row, with as many others between them as the number says.
pub fn langford_pairs(n: usize) -> Cover {
    let pairs =
        (1..=n).flat_map(|k| (0..2 * n - k - 1).map(move |at| vec![k - 1, n + at, n + at + k + 1]));
    Cover { required: 3 * n, choices: pairs.collect() }
}

/// With the first row in order.
pub fn latin_squares(n: usize) -> Cover {
    let entries =
        iproduct!(0..n, 0..n, 0..n).filter(|&(row, column, digit)| row > 0 || digit == column);
    let elements = |(row, column, digit)| {
        vec![n * row + column, n * (n + row) + digit, n * (2 * n + column) + digit]
    };
    Cover { required: 3 * n * n, choices: entries.map(elements).collect() }
}

/// `cells` are the given digits, from 0, row by row.
pub fn sudoku(cells: &[Option<usize>]) -> Cover {
    let (n, side) = (cells.len().isqrt(), cells.len().isqrt().isqrt());
    let entries = iproduct!(0..n * n, 0..n)
        .filter(|&(cell, digit)| cells[cell].is_none_or(|given| given == digit));
    let elements = |(cell, digit)| {
        let (row, column) = (cell / n, cell % n);
        let block = row / side * side + column / side;
        vec![cell, n * (n + row) + digit, n * (2 * n + column) + digit, n * (3 * n + block) + digit]
    };
    Cover { required: 4 * n * n, choices: entries.map(elements).collect() }
}

/// A sudoku with blocks of `side` × `side`, and `percent` of the cells of a shuffled answer given.
pub fn random_sudoku(side: usize, percent: usize, seed: u64) -> Cover {
    let (mut rng, n) = (Rng::with_seed(seed), side * side);
    let mut shuffled = |count| {
        let mut numbers = (0..count).collect_vec();
        rng.shuffle(&mut numbers);
        numbers
    };
    let [rows, columns] = [(); 2].map(|()| {
        let bands = shuffled(side).into_iter();
        bands
            .flat_map(|band| shuffled(side).into_iter().map(move |line| side * band + line))
            .collect_vec()
    });
    let (digits, ranks) = (shuffled(n), shuffled(n * n));
    let answer = iproduct!(&rows, &columns)
        .map(|(row, column)| digits[(side * row + row / side + column) % n]);
    sudoku(
        &answer
            .zip(ranks)
            .map(|(digit, rank)| (100 * rank < percent * n * n).then_some(digit))
            .collect_vec(),
    )
}

/// A queen in each row, column and region, with no two touching. The regions grow at random.
pub fn coloured_regions(n: usize, seed: u64) -> Cover {
    let (mut rng, mut regions) = (Rng::with_seed(seed), vec![None; n * n]);
    for (row, column) in queens::Board::new(n).samples(seed).next().unwrap().into_iter().enumerate()
    {
        regions[n * row + column] = Some(row);
    }
    while regions.contains(&None) {
        let (line, along) = (rng.usize(..n), rng.usize(1..n));
        let [a, b] = [along - 1, along].map(|at| [n * line + at, n * at + line]);
        let direction = rng.usize(..2);
        let (a, b) = (a[direction], b[direction]);
        (regions[a], regions[b]) = (regions[a].or(regions[b]), regions[b].or(regions[a]));
    }
    let elements = |(row, column): (usize, usize)| {
        let corners =
            iproduct!(row..row + 2, column..column + 2).map(|(r, c)| 3 * n + (n + 1) * r + c);
        [row, n + column, 2 * n + regions[n * row + column].unwrap()]
            .into_iter()
            .chain(corners)
            .collect()
    };
    Cover { required: 3 * n, choices: iproduct!(0..n, 0..n).map(elements).collect() }
}

/// Each person gives a gift and gets one, outside their own family.
pub fn gift_draw(people: usize, family: impl Fn(usize) -> usize) -> Cover {
    let gifts = iproduct!(0..people, 0..people).filter(|&(from, to)| family(from) != family(to));
    Cover {
        required: 2 * people,
        choices: gifts.map(|(from, to)| vec![from, people + to]).collect(),
    }
}

/// A problem of pairs: the size of each place's domain, and a rule that gets the places in any order.
pub struct Pairs {
    pub sizes: Vec<usize>,
    agree: Box<dyn Fn(Placed, Placed) -> bool + Sync>,
}

type Placed = (usize, usize);

impl Pairs {
    /// `forbids` is tried both ways round.
    fn new(sizes: Vec<usize>, forbids: impl Fn(Placed, Placed) -> bool + Sync + 'static) -> Self {
        Self { sizes, agree: Box::new(move |a, b| !forbids(a, b) && !forbids(b, a)) }
    }

    /// The places in order for `numbering` 0, backwards for 1, and else shuffled. Each value comes
    /// with its true place.
    #[expect(clippy::type_complexity, reason = "a closure's type has no name")]
    pub fn search(
        &self,
        numbering: u64,
    ) -> Pairwise<Placed, impl Fn((usize, &Placed), (usize, &Placed)) -> bool + Clone + Send> {
        let mut places = (0..self.sizes.len()).collect_vec();
        match numbering {
            0 => {}
            1 => places.reverse(),
            seed => Rng::with_seed(seed).shuffle(&mut places),
        }
        let domains =
            places.into_iter().map(|place| (0..self.sizes[place]).map(move |value| (place, value)));
        pairwise(domains, |(_, &a), (_, &b)| (self.agree)(a, b))
    }

    pub fn is_solved_by(&self, tuple: &[Placed]) -> bool {
        tuple.iter().map(|value| value.0).sorted().eq(0..self.sizes.len())
            && tuple.iter().array_combinations().all(|[&a, &b]| (self.agree)(a, b))
    }
}

/// Three colours for a path of 40 that ends in a clique of four, which can't be done.
pub fn path_and_clique() -> Pairs {
    Pairs::new(vec![3; 40], |(i, a), (j, b)| a == b && (j == i + 1 || i >= 36 && j > i))
}

/// Thirty falling numbers below `bound`.
pub fn falling_chain(bound: usize) -> Pairs {
    Pairs::new(vec![bound; 30], |(i, a), (j, b)| j == i + 1 && a <= b)
}

/// The start of each task in Fisher and Thompson's job shop ft06, whose best `length` is 55.
pub fn job_shop(length: usize) -> Pairs {
    /// Each job's tasks in order, as machine and duration.
    const JOBS: [[(u8, usize); 6]; 6] = [
        [(2, 1), (0, 3), (1, 6), (3, 7), (5, 3), (4, 6)],
        [(1, 8), (2, 5), (4, 10), (5, 10), (0, 10), (3, 4)],
        [(2, 5), (3, 4), (5, 8), (0, 9), (1, 1), (4, 7)],
        [(1, 5), (0, 5), (2, 5), (3, 3), (4, 8), (5, 9)],
        [(2, 9), (1, 3), (4, 5), (5, 4), (0, 3), (3, 1)],
        [(1, 3), (3, 3), (5, 9), (0, 10), (4, 4), (2, 1)],
    ];
    let tasks = JOBS.as_flattened();
    let starts = tasks.iter().map(|&(_, duration)| length - duration + 1).collect();
    Pairs::new(starts, |(i, a), (j, b)| {
        let must_wait = j == i + 1 && j % 6 > 0 || tasks[i].0 == tasks[j].0 && a <= b;
        must_wait && b < a + tasks[i].1
    })
}
