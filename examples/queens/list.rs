//! Writing solutions as they come.

use std::io::{self, BufWriter, Write};
use std::sync::{Mutex, mpsc};
use std::thread;
use std::time::Duration;

use clap::ValueEnum;
use queens::{Board, Order, Solution, fundamental};

use crate::{Failure, Options, svg};

/// The largest board to draw in text. Its lines are 401 characters long.
const MAX_GRID_SIZE: usize = 100;
/// The longest that a solution waits in the buffer while the search goes on.
const FLUSH_PERIOD: Duration = Duration::from_millis(20);

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Format {
    /// A drawing in text
    Grid,
    /// The column of each row's queen, from 0: 1 3 0 2
    Columns,
    /// One list a line: [1,3,0,2]
    Json,
    /// One picture, with the boards side by side
    Svg,
}

pub fn run(board: &Board, options: &Options) -> Result<(), Failure> {
    let n = board.size();
    let solutions: Box<dyn Iterator<Item = Solution>> = match options.seed {
        Some(seed) => Box::new(board.solutions_in(Order::Seeded(seed))),
        None if options.fundamental => Box::new(fundamental(n)),
        None => Box::new(board.solutions()),
    };
    let solutions = solutions.take(options.take.unwrap_or(usize::MAX));
    let written = match options.format {
        Format::Grid if n > MAX_GRID_SIZE => return Err(too_large("grid", n, MAX_GRID_SIZE)),
        Format::Grid => stream(solutions, |solution, out| writeln!(out, "{solution}\n"))?,
        Format::Columns => stream(solutions, list_writer("", ' ', "\n"))?,
        Format::Json => stream(solutions, list_writer("[", ',', "]\n"))?,
        Format::Svg => svg::write(board, solutions)?,
    };
    if written == 0 && options.take != Some(0) { Err(Failure::NoSolution) } else { Ok(()) }
}

pub fn too_large(drawing: &str, n: usize, limit: usize) -> Failure {
    Failure::Refused(format!(
        "a {drawing} of {n} x {n} is too large to be of use (the limit is {limit}): try --format columns"
    ))
}

/// Writes and counts the solutions. Output is buffered, and a second thread flushes it, so that
/// none is held back while the next takes long to find.
fn stream(
    solutions: impl Iterator<Item = Solution>,
    mut write: impl FnMut(&Solution, &mut Vec<u8>) -> io::Result<()>,
) -> io::Result<u64> {
    let buffer = Mutex::new(BufWriter::with_capacity(1 << 16, io::stdout()));
    let out = || buffer.lock().expect("writing does not panic");
    thread::scope(|scope| {
        let (_until_done, done) = mpsc::channel::<()>();
        // An error here comes up again at the next write.
        scope.spawn(move || {
            while done.recv_timeout(FLUSH_PERIOD) == Err(mpsc::RecvTimeoutError::Timeout)
                && out().flush().is_ok()
            {}
        });
        let (mut text, mut written) = (Vec::new(), 0);
        for solution in solutions {
            text.clear();
            write(&solution, &mut text)?;
            out().write_all(&text)?;
            written += 1;
        }
        out().flush().map(|()| written)
    })
}

fn list_writer(
    open: &str,
    separator: char,
    close: &str,
) -> impl Fn(&Solution, &mut Vec<u8>) -> io::Result<()> {
    // Copying four bytes and dropping the spare ones is several times as fast as formatting.
    let label = |column| {
        let text = format!("{column}{separator}");
        (std::array::from_fn(|i| *text.as_bytes().get(i).unwrap_or(&0)), text.len())
    };
    let labels: [([u8; 4], usize); 100] = std::array::from_fn(label);
    move |solution, out| {
        out.extend(open.bytes());
        for &column in solution {
            if let Some((bytes, len)) = labels.get(column) {
                let end = out.len() + len;
                out.extend_from_slice(bytes);
                out.truncate(end);
            } else {
                write!(out, "{column}{separator}")?;
            }
        }
        out.pop_if(|last| char::from(*last) == separator);
        out.extend(close.bytes());
        Ok(())
    }
}
