//! Builds the table for a state, and carries the search over to it.

use super::Table;
use super::snapshot::{self, Bit, SEGMENT_BITS, Segment, clear, combine, set};
use super::stack::{LANE_NUMBER_BITS, Stack};
use crate::cover::backtrack::Branch;
use crate::cover::problem::{Choice, Line, Rule};
use crate::cover::state::{OpenLines, State};
use crate::support::bits::Group;
use crate::support::tuning::Work;

/// The most free choices and open lines that get a table. More would take too long to build.
const MAX_CHOICES: usize = 1024;
const MAX_LANES: usize = 1 << LANE_NUMBER_BITS;

const MIN_LANE_BITS: u32 = u16::BITS;
const MAX_LANE_BITS: u32 = u32::BITS;
const _: () = assert!(
    MIN_LANE_BITS << LANE_NUMBER_BITS < 1 << (MIN_LANE_BITS - 1),
    "the kernel's key has a lane's bit count and number below its top bit"
);

/// The cost of building, besides one pass over all the problem's lines and the calls to the rule.
const WORK_PER_TABLE: usize = 1000;
const WORK_PER_MASK: usize = 30;

impl Table {
    /// About what building a table for `state` would take, if it can have one.
    pub fn cost<const N: usize, R: Rule>(state: &State<N, R>, open: OpenLines) -> Option<Work> {
        let (free, all) = (state.free_count, state.problem.choices());
        let fits = free <= MAX_CHOICES
            && (2..=MAX_LANES).contains(&open.count)
            && open.greatest_size < MAX_LANE_BITS;
        // A rule looks at every group of the problem's choices, and at each pair of free ones.
        let rule = if R::HAS_CLASHES { all / u64::BITS as usize + free / 2 } else { 0 };
        fits.then(|| (WORK_PER_TABLE + N * all + free * (WORK_PER_MASK + rule)) as Work)
    }

    /// A table that searches what is left of `branches`, the first of which was opened at `state`.
    /// `path` has the choice that leads from each to the next.
    pub fn new<const N: usize, R: Rule>(
        state: &State<N, R>,
        branches: &[Branch],
        path: &[Choice],
    ) -> Self {
        let mut builder = Builder::new(state);
        let mut snapshot = builder.lay_out_lanes();
        builder.clear_lines();
        builder.clear_ruled_out();
        for (depth, branch) in branches.iter().enumerate() {
            builder.push(branch, &snapshot);
            if let Some(&choice) = path.get(depth) {
                let mask = builder.mask_numbers[choice as usize] * builder.table.segments;
                combine(&mut snapshot, &builder.table.masks[mask..], |word, cleared| {
                    word & !cleared
                });
            }
        }
        builder.table
    }
}

struct Builder<'a, const N: usize, R> {
    state: &'a State<N, R>,
    table: Table,
    /// The line of each lane. Ascending.
    lines: Vec<Line>,
    /// By choice. Only the free ones have a mask.
    mask_numbers: Vec<usize>,
    /// By mask: its choice's bit in each of its two lanes, or the same bit twice if it has one lane.
    bits: Vec<[Bit; 2]>,
}

impl<'a, const N: usize, R: Rule> Builder<'a, N, R> {
    fn new(state: &'a State<N, R>) -> Self {
        let lines: Vec<Line> =
            state.problem.required_lines().filter(|&line| state.is_open(line)).collect();
        let choices: Vec<Choice> = state.free.members().collect();
        let greatest_size = lines.iter().map(|&line| state.size(line)).max().unwrap_or(0);
        let lane_bits = (greatest_size + 1).next_power_of_two().max(MIN_LANE_BITS);
        assert!(lane_bits <= MAX_LANE_BITS && lines.len() <= MAX_LANES);

        let mut mask_numbers = vec![0; state.problem.choices()];
        choices.iter().enumerate().for_each(|(mask, &choice)| mask_numbers[choice as usize] = mask);
        let segments = (lines.len() * lane_bits as usize).div_ceil(SEGMENT_BITS as usize);
        let bits = vec![[Bit::MAX; 2]; choices.len()];
        let table = Table {
            lane_bits,
            lanes: lines.len() as u32,
            segments,
            lane_numbers: vec![Segment::default(); segments],
            masks: vec![Segment::default(); choices.len() * segments],
            mask_of: vec![0; segments * SEGMENT_BITS as usize],
            choice_of: vec![None; segments * SEGMENT_BITS as usize],
            choices,
            stack: Stack::default(),
        };
        Self { state, table, lines, mask_numbers, bits }
    }

    /// Gives each free choice its bits, and returns the snapshot of the state.
    fn lay_out_lanes(&mut self) -> Vec<Segment> {
        let Self { state, table, .. } = self;
        let mut snapshot = vec![Segment::default(); table.segments];
        for lane in 0..table.segments as u32 * SEGMENT_BITS / table.lane_bits {
            let first = lane * table.lane_bits;
            let Some(&line) = self.lines.get(lane as usize) else {
                // The kernel picks the lane with the least key. A spare lane is closed and has two
                // bits set, so it loses even to a closed lane in use, which has one.
                set(&mut snapshot, first, 0b11);
                continue;
            };
            set(&mut table.lane_numbers, first, lane);
            set(&mut snapshot, first, table.open_bit() | ((1 << state.size(line)) - 1));
            for (choice, bit) in state.free_choices_of(line).zip(first..) {
                let mask = self.mask_numbers[choice as usize];
                let lower = bit.min(self.bits[mask][0]);
                self.bits[mask] = [lower, bit];
                table.mask_of[bit as usize] = (mask * table.segments) as u32;
                table.choice_of[bit as usize] = (lower == bit).then_some(choice);
            }
        }
        snapshot
    }

    /// Makes each mask close its choice's lines, and clear the other choices on them.
    fn clear_lines(&mut self) {
        let Self { state, table, .. } = self;
        let (mut on_line, mut masks) = (vec![Segment::default(); table.segments], Vec::new());
        for (line, lane) in state.live_lines().zip(0..) {
            on_line.fill(Segment::default());
            if lane < table.lanes {
                debug_assert_eq!(
                    self.lines[lane as usize], line,
                    "open lines come first, and are live"
                );
                set(&mut on_line, lane * table.lane_bits, table.open_bit());
            }
            masks.clear();
            masks.extend(
                state.free_choices_of(line).map(|choice| self.mask_numbers[choice as usize]),
            );
            for bit in masks.iter().flat_map(|&mask| self.bits[mask]) {
                set(&mut on_line, bit, 1);
            }
            for mask in &masks {
                combine(&mut table.masks[mask * table.segments..], &on_line, |a, b| a | b);
            }
        }
        // A choice's own bits stay, to tell what closed its lines.
        for (mask, bits) in table.masks.chunks_mut(table.segments).zip(&self.bits) {
            bits.iter().for_each(|&bit| clear(mask, bit));
        }
    }

    /// Makes each mask clear the choices that the rule forbids beside its own.
    fn clear_ruled_out(&mut self) {
        let Self { state, table, .. } = self;
        let mut clashing = Vec::new();
        for (mask, &choice) in table.masks.chunks_mut(table.segments).zip(&table.choices) {
            state.rule.find_clashes(choice, &state.free, &mut clashing);
            for other in clashing.drain(..).flat_map(Group::members) {
                // With a rule, a choice is on one line, and has one bit.
                set(mask, self.bits[self.mask_numbers[other as usize]][0], 1);
            }
        }
    }

    /// Pushes a node for the choices that `branch` has left, if any is free in its `snapshot`.
    fn push(&mut self, branch: &Branch, snapshot: &[Segment]) {
        let lane = self.lines.binary_search(&branch.line).expect("the line was open") as u32;
        let choices = self.state.problem.choices_of(branch.line).iter().enumerate();
        let in_lane = choices.filter(|&(_, &choice)| self.state.free.contains(choice)).zip(0..);
        let untried = in_lane.filter(|((position, _), _)| branch.untried.contains(position));
        let untried: u32 = untried.map(|(_, bit)| 1 << bit).sum();
        let free = untried & snapshot::lane(snapshot, 0, lane, self.table.lane_bits);
        if free != 0 {
            self.table.stack.push(snapshot, lane, free);
        }
    }
}
