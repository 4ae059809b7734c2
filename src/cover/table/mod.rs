//! The search of [`backtrack`](super::backtrack) for a small problem, on vectors.
//!
//! Here a state is a *snapshot*: one vector lane for each line that was open when the table was
//! built. A lane has a bit for each free choice, and its top bit is set while the line is open:
//!
//! ```text
//! 1000 0000 0010 0110    open, with three free choices
//! 1000 0000 0000 0000    open, with none: a dead end
//! 0000 0000 0000 0100    closed, by its third choice
//! ```
//!
//! The table holds a *mask* for each choice: the bits that taking it clears. [`builder`] fills it
//! in, and [`kernel`] searches with it.

mod builder;
mod kernel;
mod snapshot;
mod stack;

use super::problem::Choice;
use snapshot::Segment;
use stack::{Node, Stack};

#[derive(Clone, Debug)]
pub struct Table {
    /// 16 where that leaves a bit for each choice of every line, and else 32.
    lane_bits: u32,
    /// The lanes in use. Any spare ones in the last segment look closed.
    lanes: u32,
    /// The segments in a snapshot.
    segments: usize,
    /// Laid out like a snapshot, with each lane holding its own number.
    lane_numbers: Vec<Segment>,
    /// One after another, each laid out like a snapshot.
    masks: Vec<Segment>,
    /// For each bit that stands for a choice, the index in `masks` at which its mask begins.
    mask_of: Vec<u32>,
    /// For each bit, its choice. A choice on two lanes is named at the lower of its bits only.
    choice_of: Vec<Option<Choice>>,
    /// The choice of each mask.
    choices: Vec<Choice>,
    stack: Stack,
}

impl Table {
    /// The top bit of a lane.
    fn open_bit(&self) -> u32 {
        1 << (self.lane_bits - 1)
    }

    /// Appends the choices that closed the lanes of `node`.
    fn add_choices(&self, node: Node, choices: &mut Vec<Choice>) {
        for number in 0..self.lanes {
            let lane = snapshot::lane(self.stack.segments_of(node), 0, number, self.lane_bits);
            if lane & self.open_bit() == 0 {
                choices.extend(
                    self.choice_of[(number * self.lane_bits + lane.trailing_zeros()) as usize],
                );
            }
        }
    }

    /// Appends the choices of the solution that was just found.
    pub fn add_solution(&self, choices: &mut Vec<Choice>) {
        self.add_choices(self.stack.popped(), choices);
    }

    /// The choices from the table's root down to the next one to try, in any order, so that the
    /// search can go on without the table. Is `None` if nothing is left.
    pub fn next_path(&self) -> Option<Vec<Choice>> {
        let (node, mut path) = (self.stack.top()?, Vec::new());
        self.add_choices(node, &mut path);
        if !self.is_solution(node) {
            let mask = self.mask_of[node.next_bit(self.lane_bits) as usize];
            path.push(self.choices[mask as usize / self.segments]);
        }
        Some(path)
    }
}
