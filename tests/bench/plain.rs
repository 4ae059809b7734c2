//! The yardstick: the textbook bitmask recursion, with no symmetry and no output.

use std::hint::black_box;

fn every_column(n: usize) -> u32 {
    ((1_u64 << black_box(n)) - 1) as u32
}

pub fn count(n: usize) -> u64 {
    fn count(all: u32, columns: u32, falling: u32, rising: u32) -> u64 {
        if columns == all {
            return 1;
        }
        let (mut free, mut total) = (all & !(columns | falling | rising), 0);
        while free != 0 {
            let queen = free.isolate_lowest_one();
            free ^= queen;
            total += count(all, columns | queen, (falling | queen) << 1, (rising | queen) >> 1);
        }
        total
    }
    black_box(count(every_column(n), 0, 0, 0))
}

/// Searches until it has passed `wanted` solutions.
pub fn take(n: usize, mut wanted: u64) {
    fn is_done(all: u32, columns: u32, falling: u32, rising: u32, wanted: &mut u64) -> bool {
        if columns == all {
            *wanted -= 1;
            return *wanted == 0;
        }
        let mut free = all & !(columns | falling | rising);
        while free != 0 {
            let queen = free.isolate_lowest_one();
            free ^= queen;
            if is_done(all, columns | queen, (falling | queen) << 1, (rising | queen) >> 1, wanted)
            {
                return true;
            }
        }
        false
    }
    black_box(is_done(every_column(n), 0, 0, 0, &mut wanted));
}
