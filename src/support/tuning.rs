//! The two settings that the tests vary. Users always get the default.

use fearless_simd::Level;

/// A search's estimate of its own running time, in roughly nanoseconds: a `WORK_PER_…` constant is
/// the cost of one operation. Searches decide by this and not by a clock, so they do the same on
/// every machine.
pub type Work = u64;

#[derive(Clone, Copy, Debug)]
pub struct Tuning {
    /// The vector instructions to use. They change no result and no order.
    pub level: Level,
    /// The work in one step. The thresholds for changing method shrink with it, so with tiny steps
    /// even a small problem reaches the code that is meant for hard ones.
    pub step: Work,
}

impl Tuning {
    /// Longer steps would delay an interruption, and shorter ones spend more on taking turns.
    pub const USUAL_STEP: Work = 50_000;

    /// A threshold that is `usual` at the usual step, shrunk as much as the step is.
    pub fn scaled(self, usual: u64) -> u64 {
        usual.saturating_mul(self.step) / Self::USUAL_STEP
    }
}

impl Default for Tuning {
    fn default() -> Self {
        #[cfg(test)]
        if let Some(tuning) = crate::tests::TUNING.get() {
            return tuning;
        }
        Self { level: Level::new(), step: Self::USUAL_STEP }
    }
}

#[cfg(test)]
impl Tuning {
    /// Every vector level that this machine has.
    pub fn levels() -> Vec<Level> {
        let best = Level::new();
        #[allow(unused_mut, reason = "only x86 has levels in between")]
        let mut levels = vec![Level::fallback(), best];
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        {
            use fearless_simd::Simd;
            levels.extend(best.as_sse2().map(Simd::level));
            levels.extend(best.as_sse4_2().map(Simd::level));
            levels.extend(best.as_avx512().and(best.as_avx2()).map(Simd::level));
        }
        levels
    }

    /// Every level, and steps from the least possible to the usual.
    pub fn variants() -> Vec<Self> {
        let on_each_level = Self::levels().into_iter().map(|level| Self { level, step: 2000 });
        let steps = [1, 200, Self::USUAL_STEP].map(|step| Self { step, ..Self::default() });
        on_each_level.chain(steps).collect()
    }
}
