//! What a search must offer to run on several threads, or be cut into jobs.

/// A search that can give away some of its work.
pub trait Split: Sized {
    /// Gives away a later part of what is left: all that `self` goes on to find comes before all
    /// that the part finds. Is `None` if that can't be done now, though it may after more steps.
    ///
    /// What it gives away depends only on the steps and splits so far. It may be called several
    /// times with no step in between.
    fn split(&mut self) -> Option<Self>;
}

/// Lists `steps` on one thread, splitting it and its parts at random moments, up to three
/// times in a row. `item` converts each thing found, given the part that found it.
#[cfg(test)]
pub fn list_in_random_parts<S, T, U>(steps: S, seed: u64, item: impl Fn(&S, T) -> U) -> Vec<U>
where
    S: Iterator<Item = super::step::Step<T>> + Split,
{
    let (mut rng, mut parts, mut items) = (super::random::Rng::new(seed), vec![steps], Vec::new());
    let steps_per_split = 1 + rng.below(50);
    while let Some(mut part) = parts.pop() {
        while let Some(step) = part.next() {
            items.extend(step.found().map(|found| item(&part, found)));
            if rng.below(steps_per_split) == 0 {
                parts.extend(std::iter::from_fn(|| part.split()).take(1 + rng.below(3)));
            }
        }
    }
    items
}
