//! The progress bar of a count.

use std::fmt::Write;
use std::time::Duration;

use indicatif::{HumanDuration, ProgressBar, ProgressState, ProgressStyle};

pub fn bar(jobs: usize) -> ProgressBar {
    let template = "{spinner} {wide_bar} {pos}/{len} jobs, {elapsed} so far{time_left}";
    let style = ProgressStyle::with_template(template).expect("the template is valid");
    ProgressBar::new(jobs as u64).with_style(style.with_key("time_left", write_time_left))
}

/// Goes by the pace of the whole count so far, once a job has ended. Indicatif's own `eta` goes by
/// the last few seconds, so it swings widely when a job takes longer than that.
pub fn write_time_left(state: &ProgressState, out: &mut dyn Write) {
    let (done, jobs) = (state.pos() as f64, state.len().unwrap_or(0) as f64);
    let seconds = state.elapsed().as_secs_f64() * (jobs - done) / done;
    if let Ok(time) = Duration::try_from_secs_f64(seconds) {
        _ = write!(out, ", {:#} left", HumanDuration(time));
    }
}
