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
//! The table holds, for each choice, the bits that taking it clears. This file builds it, and
//! [`kernel`] searches with it.

mod kernel;
mod snapshot;

use super::backtrack::Branch;
use super::problem::{Choice, Line, Rule};
use super::state::{OpenLines, State};
use crate::support::bits::Group;
use crate::support::tuning::Work;
use kernel::{LANE_NUMBER_BITS, Node, Stack};
use snapshot::{BLOCK_BITS, Bit, Block, clear, combine, set};

/// The most free choices and open lines that get a table. More would take too long for one step.
const MAX_CHOICES: usize = 1024;
const MAX_LANES: usize = 512;
const _: () = assert!(MAX_LANES <= 1 << LANE_NUMBER_BITS);

const MIN_LANE_BITS: u32 = u16::BITS;
const MAX_LANE_BITS: u32 = u32::BITS;

#[derive(Clone, Debug)]
pub struct Table {
    lane_bits: u32,
    /// The lanes in use. Any others in the last block look closed.
    lanes: u32,
    /// The blocks in a snapshot.
    blocks: usize,
    /// Laid out like a snapshot, with each lane holding its own number.
    lane_numbers: Vec<Block>,
    /// An *entry* for each choice, end to end: the bits that taking it clears.
    entries: Vec<Block>,
    /// For each bit that stands for a choice, where its entry begins.
    entry_of: Vec<u32>,
    /// For each bit, its choice. A choice on two lanes is named at the lower of its bits only.
    choice_of: Vec<Option<Choice>>,
    /// The choice of each entry.
    choices: Vec<Choice>,
    stack: Stack,
}

impl Table {
    /// About what building a table for `state` would take, if it can have one.
    pub fn cost<const N: usize, R: Rule>(state: &State<N, R>, open: OpenLines) -> Option<Work> {
        let (free, all) = (state.free_count, state.problem.choices());
        let fits =
            free <= MAX_CHOICES && open.count <= MAX_LANES && open.greatest_size < MAX_LANE_BITS;
        let rule = if R::HAS_CLASHES { free / 2 + all / 64 } else { 0 };
        (fits && open.count > 1).then(|| (1000 + N * all + free * (30 + rule)) as Work)
    }

    /// A table that searches what is left of `branches`, the first of which was opened at `state`.
    /// `path` has the choice that leads from each to the next.
    pub fn new<const N: usize, R: Rule>(
        state: &State<N, R>,
        branches: &[Branch],
        path: &[Choice],
    ) -> Self {
        let lines: Vec<Line> =
            state.problem.required_lines().filter(|&l| state.is_open(l)).collect();
        let greatest_size = lines.iter().map(|&line| state.size(line)).max().unwrap_or(0);
        let lane_bits = (greatest_size + 1).next_power_of_two().max(MIN_LANE_BITS);
        let mut table = Self::empty(lines.len() as u32, lane_bits, state.free.members().collect());

        let mut layout = Layout::new(state.problem.choices(), &table.choices);
        let mut snapshot = table.start(state, &lines, &mut layout);
        table.fill_entries(state, &lines, &layout);

        for (depth, branch) in branches.iter().enumerate() {
            let lane = lines.binary_search(&branch.line).expect("the line was open") as u32;
            let untried = &state.problem.choices_of(branch.line)[branch.untried.clone()];
            let untried = untried.iter().filter(|&&choice| state.free.contains(choice));
            let bits = untried.flat_map(|&choice| layout.bits_of(choice));
            let in_lane = bits.filter(|bit| bit / lane_bits == lane);
            let untried = in_lane.fold(0, |all, bit| all | 1 << (bit % lane_bits));
            let free = untried & snapshot::lane(&snapshot, 0, lane, lane_bits);
            if free != 0 {
                table.stack.push(&snapshot, lane, free);
            }
            if let Some(&choice) = path.get(depth) {
                let entry = &table.entries[layout.entry_of(choice) * table.blocks..];
                combine(&mut snapshot, entry, |word, cleared| word & !cleared);
            }
        }
        table
    }

    fn empty(lanes: u32, lane_bits: u32, choices: Vec<Choice>) -> Self {
        assert!(lane_bits <= MAX_LANE_BITS && choices.len() <= MAX_CHOICES);
        let blocks = (lanes * lane_bits).div_ceil(BLOCK_BITS) as usize;
        let bits = blocks * BLOCK_BITS as usize;
        let mut lane_numbers = vec![Block::default(); blocks];
        (0..lanes).for_each(|lane| set(&mut lane_numbers, lane * lane_bits, lane));
        Self {
            lane_bits,
            lanes,
            blocks,
            lane_numbers,
            entries: vec![Block::default(); choices.len() * blocks],
            entry_of: vec![0; bits],
            choice_of: vec![None; bits],
            choices,
            stack: Stack::default(),
        }
    }

    /// The top bit of a lane.
    fn open_bit(&self) -> u32 {
        1 << (self.lane_bits - 1)
    }

    /// Gives each free choice its bits, and returns the snapshot of `state`.
    fn start<const N: usize, R: Rule>(
        &mut self,
        state: &State<N, R>,
        lines: &[Line],
        layout: &mut Layout,
    ) -> Vec<Block> {
        let mut snapshot = vec![Block::default(); self.blocks];
        for (&line, lane) in lines.iter().zip(0..) {
            let first = lane * self.lane_bits;
            set(&mut snapshot, first, self.open_bit() | ((1 << state.size(line)) - 1));
            for (choice, bit) in state.free_choices_of(line).zip(first..) {
                let entry = layout.entry_of(choice);
                let [lower, higher] = &mut layout.bits[entry];
                (*lower, *higher) = (bit.min(*lower), bit);
                self.entry_of[bit as usize] = (entry * self.blocks) as u32;
                self.choice_of[bit as usize] = (*lower == bit).then_some(choice);
            }
        }
        // With two bits and no top bit, a spare lane sorts after every lane that is in use.
        let spare = (self.lanes * self.lane_bits..self.blocks as Bit * BLOCK_BITS)
            .step_by(self.lane_bits as usize);
        spare.for_each(|first| set(&mut snapshot, first, 0b11));
        snapshot
    }

    fn fill_entries<const N: usize, R: Rule>(
        &mut self,
        state: &State<N, R>,
        lines: &[Line],
        layout: &Layout,
    ) {
        // Taking a choice clears all that is on its lines, and closes them.
        let (mut on_line, mut members) = (vec![Block::default(); self.blocks], Vec::new());
        for (line, lane) in state.live_lines().zip(0..) {
            on_line.fill(Block::default());
            if let Some(&open) = lines.get(lane as usize) {
                debug_assert_eq!(open, line, "required lines come first, and none is empty");
                set(&mut on_line, lane * self.lane_bits, self.open_bit());
            }
            members.clear();
            members.extend(state.free_choices_of(line).map(|choice| layout.entry_of(choice)));
            members
                .iter()
                .flat_map(|&entry| layout.bits[entry])
                .for_each(|bit| set(&mut on_line, bit, 1));
            for entry in &members {
                combine(&mut self.entries[entry * self.blocks..], &on_line, |a, b| a | b);
            }
        }
        // It also clears what the rule forbids. Its own bits stay, to tell what closed the lines.
        let mut clashing = Vec::new();
        for (entry, &choice) in self.entries.chunks_mut(self.blocks).zip(&self.choices) {
            state.rule.find_clashes(choice, &state.free, &mut clashing);
            for other in clashing.drain(..).flat_map(Group::members) {
                layout.bits_of(other).into_iter().for_each(|bit| set(entry, bit, 1));
            }
            layout.bits_of(choice).into_iter().for_each(|bit| clear(entry, bit));
        }
    }

    /// Appends the choices that closed the lanes of `node`.
    fn add_choices(&self, node: Node, choices: &mut Vec<Choice>) {
        for number in 0..self.lanes {
            let lane = snapshot::lane(self.stack.blocks_of(node), 0, number, self.lane_bits);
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

    /// The choices on the way to the next to be tried, and that one. Is `None` if none is left.
    pub fn next_path(&self) -> Option<Vec<Choice>> {
        let (node, mut path) = (self.stack.top()?, Vec::new());
        self.add_choices(node, &mut path);
        if !self.is_solution(node) {
            let entry = self.entry_of[node.next_bit(self.lane_bits) as usize];
            path.push(self.choices[entry as usize / self.blocks]);
        }
        Some(path)
    }
}

/// Where each free choice is, while a table is being built.
struct Layout {
    /// By choice.
    entries: Vec<u16>,
    /// By entry: its bits in a snapshot. Both are the same if it is on just one required line.
    bits: Vec<[Bit; 2]>,
}

impl Layout {
    fn new(all_choices: usize, free: &[Choice]) -> Self {
        let mut entries = vec![0; all_choices];
        free.iter().zip(0..).for_each(|(&choice, entry)| entries[choice as usize] = entry);
        Self { entries, bits: vec![[Bit::MAX; 2]; free.len()] }
    }

    #[inline]
    fn entry_of(&self, choice: Choice) -> usize {
        self.entries[choice as usize].into()
    }

    #[inline]
    fn bits_of(&self, choice: Choice) -> [Bit; 2] {
        self.bits[self.entry_of(choice)]
    }
}
