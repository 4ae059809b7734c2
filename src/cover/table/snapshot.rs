//! The storage of snapshots, and of all that is laid out like one.

pub const LANES: usize = 32;
pub const LANE_BITS: u32 = u16::BITS;
pub const PLANE_BITS: u32 = LANES as u32 * LANE_BITS;

/// One cache line, and one vector of the widest kind.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(64))]
pub struct Plane(pub [u16; LANES]);

/// The index of a bit in a snapshot.
pub type Bit = u32;

#[inline(always)]
fn plane_and_lane(bit: Bit) -> (usize, usize) {
    ((bit / PLANE_BITS) as usize, (bit / LANE_BITS) as usize % LANES)
}

#[inline(always)]
pub fn is_set(snapshot: &[Plane], bit: Bit) -> bool {
    let (plane, lane) = plane_and_lane(bit);
    snapshot[plane].0[lane] >> (bit % LANE_BITS) & 1 == 1
}

#[inline(always)]
pub fn set(snapshot: &mut [Plane], bit: Bit) {
    let (plane, lane) = plane_and_lane(bit);
    snapshot[plane].0[lane] |= 1 << (bit % LANE_BITS);
}

#[inline(always)]
pub fn clear(snapshot: &mut [Plane], bit: Bit) {
    let (plane, lane) = plane_and_lane(bit);
    snapshot[plane].0[lane] &= !(1 << (bit % LANE_BITS));
}

/// The bit of an element's choice `index`, counted from 1. Its flag has the index 0.
#[inline(always)]
pub fn bit_of(flag: Bit, index: u32) -> Bit {
    flag + index / LANE_BITS * PLANE_BITS + index % LANE_BITS
}

/// The most planes whose lanes fit in one word.
pub const MAX_REACH: usize = (u64::BITS / LANE_BITS) as usize;

/// The next bit that is set among those of one element. There must be one.
#[inline(always)]
pub fn next_bit(snapshot: &[Plane], mut after: Bit) -> Bit {
    let mut later = !1 << (after % LANE_BITS);
    loop {
        let (plane, lane) = plane_and_lane(after);
        if let Some(bit) = (u32::from(snapshot[plane].0[lane]) & later).lowest_one() {
            return after - after % LANE_BITS + bit;
        }
        (after, later) = (after + PLANE_BITS, !0);
    }
}

/// The same for the snapshot at `start`, if it is within `reach` planes, with no jump to mispredict.
/// It reads that many, whatever they belong to, so `pool` must go on past the snapshot's end.
#[inline(always)]
pub fn next_bit_within(reach: usize, pool: &[Plane], start: usize, after: Bit) -> Option<Bit> {
    let (plane, lane) = plane_and_lane(after);
    let lanes =
        pool[start + plane..start + plane + reach].iter().map(|plane| u64::from(plane.0[lane]));
    let bits = lanes.rfold(0, |bits, lane| bits << LANE_BITS | lane) >> 1 >> (after % LANE_BITS);
    let distance = 1 + bits.lowest_one()?;
    Some(if reach == 1 {
        after + distance
    } else {
        bit_of(after - after % LANE_BITS, after % LANE_BITS + distance)
    })
}

/// Combines `other` into `planes` lane by lane, as far as the shorter goes.
#[inline(always)]
pub fn combine(planes: &mut [Plane], other: &[Plane], combine: impl Fn(u16, u16) -> u16) {
    for (plane, other) in planes.iter_mut().zip(other) {
        plane.0 = std::array::from_fn(|lane| combine(plane.0[lane], other.0[lane]));
    }
}
