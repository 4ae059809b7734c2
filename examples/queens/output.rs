//! Standard output, and the watch over a long search.
//!
//! The search runs on a thread of its own and is never asked to stop. When the time is up or the
//! reader has left, `main` returns, which ends the search wherever it is. Only a write that has
//! begun is waited for, so that the output never ends in the middle of a solution.

use std::io::{self, Write};
use std::panic::{self, AssertUnwindSafe};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, mpsc};
use std::time::{Duration, Instant};
use std::{mem, thread};

use indicatif::{ProgressBar, ProgressStyle};
#[cfg(unix)]
use rustix::event::PollFlags;

use crate::Failure;

/// The longest that a solution waits in the buffer while the search goes on.
const FLUSH_PERIOD: Duration = Duration::from_millis(20);
/// How long a search may print nothing before a spinner shows.
const PATIENCE: Duration = Duration::from_secs(1);
const REDRAW_PERIOD: Duration = Duration::from_millis(100);
/// How long a slow reader has, after a timeout, to take the last solutions.
const GRACE: Duration = Duration::from_millis(500);

const BUFFER_BYTES: usize = 1 << 16;
/// On Linux a pipe that has any room takes this much at once, so a timeout needn't wait for its reader.
const ATOMIC_BYTES: usize = 4096;

/// Buffered standard output, shared by the search and the watch.
pub struct Output(Mutex<State>);

struct State {
    /// Whole solutions that are still to be written.
    buffer: Vec<u8>,
    capacity: usize,
    started: Instant,
    last_write: Instant,
    /// It draws on standard error, and only if that is a terminal.
    progress: Option<ProgressBar>,
    is_closed: bool,
}

impl Output {
    /// Adds one solution, which `append` puts at the end of the buffer.
    #[inline]
    pub fn write(&self, append: impl FnOnce(&mut Vec<u8>)) -> io::Result<()> {
        let mut state = self.lock();
        let earlier = state.buffer.len();
        append(&mut state.buffer);
        if state.buffer.len() > state.capacity { state.write_out(earlier) } else { Ok(()) }
    }

    /// Shows `bar` in place of the spinner.
    pub fn show(&self, bar: &ProgressBar) {
        self.lock().show(bar.clone());
    }

    /// Writes what is left, and nothing after that.
    fn close(&self) -> io::Result<()> {
        let mut state = self.lock();
        let result = state.flush();
        state.clear_progress();
        state.is_closed = true;
        result
    }

    /// Flushes, and shows the spinner when it is due, until the output fails.
    fn watch(&self) -> io::Result<()> {
        loop {
            thread::sleep(FLUSH_PERIOD);
            if has_reader_left() {
                return Err(io::ErrorKind::BrokenPipe.into());
            }
            let mut state = self.lock();
            state.flush()?;
            if state.progress.is_none() && state.last_write.elapsed() >= PATIENCE {
                let style = ProgressStyle::with_template("{spinner} searching, {elapsed} so far");
                let spinner = ProgressBar::new_spinner().with_elapsed(state.started.elapsed());
                state.show(spinner.with_style(style.expect("the template is valid")));
            }
        }
    }

    #[inline]
    fn lock(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl State {
    fn flush(&mut self) -> io::Result<()> {
        self.write_out(self.buffer.len())
    }

    /// Writes the first `bytes` of the buffer. They end a line, so `Stdout` holds none back.
    fn write_out(&mut self, bytes: usize) -> io::Result<()> {
        if bytes > 0 && !self.is_closed {
            self.clear_progress();
            wait_for_room();
            io::stdout().write_all(&self.buffer[..bytes])?;
            self.last_write = Instant::now();
        }
        self.buffer.drain(..bytes);
        Ok(())
    }

    fn show(&mut self, progress: ProgressBar) {
        self.clear_progress();
        if !self.is_closed {
            self.progress.insert(progress).enable_steady_tick(REDRAW_PERIOD);
        }
    }

    fn clear_progress(&mut self) {
        self.progress.take().inspect(|progress| progress.finish_and_clear());
    }
}

/// What standard output is ready for, waiting for that if `waits`.
#[cfg(unix)]
fn poll_stdout(waits: bool) -> PollFlags {
    use rustix::event::{PollFd, Timespec, poll};

    let (stdout, no_time) = (io::stdout(), Timespec::default());
    // Some systems report a hang-up only to a caller that waits to write.
    let mut watched = [PollFd::new(&stdout, PollFlags::OUT)];
    _ = poll(&mut watched, (!waits).then_some(&no_time));
    watched[0].revents()
}

/// Keeps a write from beginning while the reader is stalled, since a timeout would have to wait for it.
fn wait_for_room() {
    #[cfg(unix)]
    poll_stdout(true);
}

/// A write fails once the reader has left, but the next solution to write may be hours away.
fn has_reader_left() -> bool {
    #[cfg(unix)]
    return poll_stdout(false).intersects(PollFlags::ERR | PollFlags::HUP);
    #[cfg(not(unix))]
    false
}

/// Runs `search` until it ends, the output fails, or the time is up. The text that it returns is
/// printed last, and never after a timeout.
pub fn supervise(
    timeout: Option<Duration>,
    search: impl FnOnce(&Output) -> Result<String, Failure> + Send + 'static,
) -> Result<(), Failure> {
    let now = Instant::now();
    let output = Arc::new(Output(Mutex::new(State {
        buffer: Vec::new(),
        capacity: if timeout.is_some() { ATOMIC_BYTES } else { BUFFER_BYTES },
        started: now,
        last_write: now,
        progress: None,
        is_closed: false,
    })));
    let (sender, first_to_end) = mpsc::channel();
    spawn(&output, sender.clone(), search);
    spawn(&output, sender, |output| Ok(output.watch().map(|()| String::new())?));

    let Ok(outcome) = first_to_end.recv_timeout(timeout.unwrap_or(Duration::MAX)) else {
        let (sender, closed) = mpsc::channel();
        spawn(&output, sender, Output::close);
        _ = closed.recv_timeout(GRACE);
        // A write holds this lock. So this waits for the one under way, and lets no other begin.
        mem::forget(io::stdout().lock());
        return Err(Failure::TimedOut);
    };
    let closed = output.close();
    let text = outcome.unwrap_or_else(|panic| panic::resume_unwind(panic))?;
    closed?;
    Ok(io::stdout().write_all(text.as_bytes())?)
}

/// Runs `task` on a new thread, and sends its result or its panic.
fn spawn<T: Send + 'static>(
    output: &Arc<Output>,
    sender: mpsc::Sender<thread::Result<T>>,
    task: impl FnOnce(&Output) -> T + Send + 'static,
) {
    let output = Arc::clone(output);
    thread::spawn(move || _ = sender.send(panic::catch_unwind(AssertUnwindSafe(|| task(&output)))));
}
