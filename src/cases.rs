//! Boards for the unit tests, with their solutions by the plain recursion.

use fastrand::Rng;
use itertools::{Itertools, iproduct};

use crate::support::step::Step;
use crate::{Board, recursive};

/// The empty board and random others of each size up to `max_size`, with their solutions in order.
pub fn cases(max_size: usize) -> Vec<(Board, Vec<Vec<usize>>)> {
    let (mut rng, mut cases) = (Rng::with_seed(1), Vec::new());
    for n in 0..=max_size {
        let all = recursive(n).collect_vec();
        for (percent, tries) in iproduct!([0, 10, 25, 40], [0, 1, 3]) {
            let mut board = Board::new(n);
            for _ in 0..tries {
                board = board.add_queen(rng.usize(0..=n), rng.usize(0..=n)).unwrap_or(board);
            }
            for square in iproduct!(0..n, 0..n).filter(|_| rng.u32(..100) < percent) {
                board = board.with_blocked([square]).unwrap_or(board);
            }
            let solutions = all.iter().filter(|solution| board.check_solved_by(solution).is_ok());
            cases.push((board.clone(), solutions.map(|solution| solution.to_vec()).collect()));
        }
    }
    cases
}

/// The solutions of a search whose steps carry none, each copied from `columns`.
pub fn solutions<S: Iterator<Item = Step<()>>>(
    mut search: S,
    columns: fn(&S) -> &[usize],
) -> impl Iterator<Item = Vec<usize>> {
    std::iter::from_fn(move || search.find_map(Step::found).map(|()| columns(&search).to_vec()))
}
