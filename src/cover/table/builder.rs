//! Builds the table for a state, and carries the search over to it.

use std::cmp::Reverse;

use fearless_simd::{Level, dispatch};
use itertools::Itertools;

use super::Table;
use super::agenda::{Agenda, COVERED, Key};
use super::snapshot::{
    Bit, LANE_BITS, LANES, PLANE_BITS, Plane, bit_of, clear, combine, is_set, set,
};
use crate::cover::backtrack::Branch;
use crate::cover::problem::{Choice, Element, Problem};
use crate::cover::rule::Rule;
use crate::cover::state::State;
use crate::support::bits::Group;
use crate::support::tuning::Work;

/// The most planes in a snapshot, so that a node can hold the index of a bit.
const MAX_PLANES: usize = (1 << 16) / PLANE_BITS as usize;
/// The most planes in all the masks, at 64 bytes each. More would be too slow to build and to read.
const MAX_MASK_PLANES: usize = 1 << 16;
/// The most free choices under a rule, which is asked about every two of them in one step.
const MAX_RULED_CHOICES: usize = 1024;

/// The cost of building, besides a pass over the whole problem and the calls to the rule: for the
/// table, and for each pair of a free choice and an element.
const WORK_PER_TABLE: usize = 1000;
const WORK_PER_PAIR: usize = 4;
/// How many planes are combined in one unit of work.
const PLANES_PER_WORK: usize = 4;

impl Table {
    /// About what building a table for `branch` would take, if it may be able to have one.
    pub fn cost(problem: &Problem, rule: Option<Rule>, branch: &Branch) -> Option<Work> {
        let free = branch.free_count;
        if branch.open_count < 2 || free > rule.map_or(MAX_MASK_PLANES, |_| MAX_RULED_CHOICES) {
            return None;
        }
        let pairs = free * problem.pairs().div_ceil(problem.choices());
        let planes = branch.open_count / LANES + pairs / PLANE_BITS as usize + 1;
        // A rule looks at every group of the problem's choices, and at each pair of free ones.
        let asking = || rule.map_or(0, |_| free * (problem.choices() / 64 + free / 2));
        (planes <= MAX_PLANES && free * planes <= MAX_MASK_PLANES).then(|| {
            let masks = pairs * (WORK_PER_PAIR + planes / PLANES_PER_WORK);
            (WORK_PER_TABLE + problem.pairs() + masks + asking()) as Work
        })
    }

    /// A table that searches what is left of `branches`, the first of which was opened at `state`.
    /// `path` has the choice that leads from each to the next. Is `None` if it would be too large.
    pub fn new(
        state: &State,
        rule: Option<Rule>,
        branches: &[Branch],
        path: &[Choice],
        level: Level,
    ) -> Option<Box<Self>> {
        let open = state.open_elements().collect_vec();
        let mut table = Box::new(Self::lay_out(state, &open)?);
        let (mut snapshot, bits) = table.assign_bits(state, &open);
        dispatch!(level, _ => table.fill_masks(state, &bits))?;
        if let Some(rule) = rule {
            table.add_ruled_out(state, rule, &bits);
        }
        for (depth, branch) in branches.iter().enumerate() {
            let rank = open.binary_search(&branch.element).expect("the element was open");
            table.push(state, branch, table.flags[rank], &snapshot);
            if let Some(&choice) = path.get(depth) {
                let mask = table.mask_of[bits.of(choice)[0] as usize] as usize;
                combine(&mut snapshot, &table.masks[mask..], |lane, mask| lane & !mask);
            }
        }
        Some(table)
    }

    /// Gives each of the `open` elements its lane. The table has no bits and no masks yet.
    fn lay_out(state: &State, open: &[Element]) -> Option<Self> {
        let rank_bits = open.len().next_power_of_two().ilog2();
        let size = |rank: usize| state.size(open[rank]);
        let planes_of = |rank| (1 + size(rank)).div_ceil(LANE_BITS) as usize;
        let lanes = (0..open.len()).sorted_by_key(|&rank| Reverse(planes_of(rank))).collect_vec();
        let bands = lanes.chunks(LANES).map(|band| planes_of(band[0])).collect_vec();
        let planes = bands.iter().sum();
        // In a key, the size gets the bits that the rank and `COVERED` leave.
        if planes > MAX_PLANES
            || (0..open.len()).any(|rank| size(rank) >= u32::from(COVERED >> rank_bits))
        {
            return None;
        }

        let mut ranks = vec![Plane([Key::MAX; _]); bands.len()];
        let (mut flags, mut start) = (vec![0; open.len()], 0);
        for ((band, ranks), &planes) in lanes.chunks(LANES).zip(&mut ranks).zip(&bands) {
            for (lane, &rank) in band.iter().enumerate() {
                (ranks.0[lane], flags[rank]) =
                    (COVERED | rank as Key, start + lane as u32 * LANE_BITS);
            }
            start += planes as u32 * PLANE_BITS;
        }
        Some(Self {
            masks: Vec::with_capacity(state.free_count * planes),
            mask_of: vec![0; planes * PLANE_BITS as usize],
            choice_of: vec![0; planes * PLANE_BITS as usize],
            first_bits: vec![Plane::default(); planes],
            agenda: Agenda::default(),
            bands,
            planes,
            ranks,
            rank_bits,
            flags,
        })
    }

    /// Gives each free choice its bits. Returns the snapshot of the state, and those bits.
    fn assign_bits(&mut self, state: &State, open: &[Element]) -> (Vec<Plane>, Bits) {
        let (problem, mut end) = (&*state.problem, 0);
        let mut choices = Vec::with_capacity(state.free_count);
        state.free.members().for_each(|choice| choices.push(choice));
        let mut bits = Bits { choices, spans: vec![[0; 2]; problem.choices()], bits: Vec::new() };
        for &choice in &bits.choices {
            bits.spans[choice as usize] = [end; 2];
            end += problem.required_of(choice).len() as u32;
        }
        bits.bits = vec![0; end as usize];
        let (mut snapshot, mut free) = (vec![Plane::default(); self.planes], Vec::new());
        for (&element, &flag) in open.iter().zip(&self.flags) {
            set(&mut snapshot, flag);
            for (&choice, index) in
                state.free.among(problem.choices_of(element), &mut free).iter().zip(1..)
            {
                let (bit, [_, end]) = (bit_of(flag, index), &mut bits.spans[choice as usize]);
                set(&mut snapshot, bit);
                bits.bits[*end as usize] = bit;
                *end += 1;
                self.choice_of[bit as usize] = choice;
            }
        }
        (snapshot, bits)
    }

    /// Makes each mask clear the flags of its choice's elements, and their other choices. Is `None` if
    /// there are too many optional elements.
    #[inline(always)]
    fn fill_masks(&mut self, state: &State, bits: &Bits) -> Option<()> {
        let (problem, planes) = (&*state.problem, self.planes);
        // For each element that has a free choice, what covering it clears, and where that begins.
        let (mut starts, mut end) = (vec![None; problem.elements()], 0);
        let optional = bits.choices.iter().flat_map(|&choice| problem.optional_of(choice));
        for element in state.open_elements().chain(optional.copied()) {
            if starts[element as usize].is_none() {
                (starts[element as usize], end) = (Some(end), end + planes as u32);
            }
        }
        let start = |element: Element| starts[element as usize].unwrap_or(0) as usize;
        let mut cleared =
            (end as usize <= MAX_MASK_PLANES).then(|| vec![Plane::default(); end as usize])?;
        cleared.chunks_mut(planes).zip(&self.flags).for_each(|(cleared, &flag)| set(cleared, flag));
        for &choice in &bits.choices {
            for &element in problem.elements_of(choice) {
                let cleared = &mut cleared[start(element)..];
                bits.of(choice).iter().for_each(|&bit| set(cleared, bit));
            }
        }

        for &choice in &bits.choices {
            let (mask, elements) = (self.masks.len(), problem.elements_of(choice));
            self.masks.extend_from_slice(&cleared[start(elements[0])..][..planes]);
            for &element in &elements[1..] {
                combine(&mut self.masks[mask..], &cleared[start(element)..], |a, b| a | b);
            }
            set(&mut self.first_bits, bits.of(choice)[0]);
            for &bit in bits.of(choice) {
                // A choice's own bits stay, to tell what covers its elements.
                clear(&mut self.masks[mask..], bit);
                self.mask_of[bit as usize] = mask as u32;
            }
        }
        Some(())
    }

    /// Makes each mask clear the choices that the rule forbids beside its own.
    fn add_ruled_out(&mut self, state: &State, rule: Rule, bits: &Bits) {
        let free = state.free.groups().collect_vec();
        for (mask, &choice) in self.masks.chunks_mut(self.planes).zip(&bits.choices) {
            let ruled_out = rule.clashing(choice, free.iter().copied()).flat_map(Group::members);
            ruled_out.flat_map(|other| bits.of(other)).for_each(|&bit| set(mask, bit));
        }
    }

    /// Pushes a node for the choices that `branch` has left, if any is free in its `snapshot`.
    fn push(&mut self, state: &State, branch: &Branch, flag: Bit, snapshot: &[Plane]) {
        let (mut skipped, mut untried) = (0, 0);
        let choices = state.problem.choices_of(branch.element)[..branch.untried.end].iter();
        for (position, index) in choices.positions(|&choice| state.free.contains(choice)).zip(1..) {
            if position < branch.untried.start {
                skipped = index;
            } else {
                untried += Key::from(is_set(snapshot, bit_of(flag, index)));
            }
        }
        if untried > 0 {
            self.agenda.push(snapshot, bit_of(flag, skipped), untried << self.rank_bits);
        }
    }
}

/// The bits of each free choice, with one for each of its required elements.
struct Bits {
    /// The free choices, in the order of their masks.
    choices: Vec<Choice>,
    /// By choice: where its `bits` begin and end.
    spans: Vec<[u32; 2]>,
    bits: Vec<Bit>,
}

impl Bits {
    #[inline(always)]
    fn of(&self, choice: Choice) -> &[Bit] {
        let [start, end] = self.spans[choice as usize];
        &self.bits[start as usize..end as usize]
    }
}
