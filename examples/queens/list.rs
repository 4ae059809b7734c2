//! Listing solutions as they come, and `--show`.

use std::hash::{BuildHasher, RandomState};
use std::io::{self, Write};

use itertools::Itertools;
use queens::{Board, Order, Queens, Solution, fundamental};

use crate::columns::ListFormat;
use crate::grid::{SIZE_HEADING, write_grid};
use crate::options::{Format, Options};
use crate::output::Output;
use crate::{Failure, input, svg, tell};

/// The largest board to draw in text. Its lines are 401 characters long.
const MAX_GRID_SIZE: usize = 100;

/// The solutions that the options choose.
enum Solutions {
    /// Kept apart, since it can lend its columns and so allocates nothing.
    Stream(Box<Queens>),
    Other(Box<dyn Iterator<Item = Solution>>),
}

impl Solutions {
    fn choose(board: &Board, options: &Options) -> Result<Self, Failure> {
        if options.fundamental {
            return Ok(Self::Other(Box::new(fundamental(board.size()))));
        }
        if options.random {
            let seed = options.seed.unwrap_or_else(fresh_seed);
            return Ok(Self::Other(Box::new(board.samples(seed))));
        }
        let mut stream = match options.seed {
            Some(seed) => board.solutions_in(Order::Seeded(seed)),
            None => board.solutions(),
        };
        if let Some(last) = &options.after {
            stream = stream
                .after(last)
                .map_err(|error| Failure::Refused(format!("--after: {error}")))?;
        }
        Ok(Self::Stream(Box::new(stream)))
    }

    fn take(self, limit: usize) -> impl Iterator<Item = Solution> {
        match self {
            Self::Stream(stream) => Iterator::take(stream as Box<dyn Iterator<Item = _>>, limit),
            Self::Other(solutions) => solutions.take(limit),
        }
    }

    /// Writes up to `limit` solutions as lists, and counts them.
    fn write_lists(self, limit: usize, format: &ListFormat, output: &Output) -> io::Result<usize> {
        let write = |columns: &[usize]| output.write(|out| format.append(columns, out));
        let Self::Stream(mut stream) = self else {
            return write_each(self.take(limit), |solution| write(solution));
        };
        for written in 0..limit {
            let Some(columns) = stream.next_columns() else { return Ok(written) };
            write(columns)?;
        }
        Ok(limit)
    }
}

/// Picks a seed and reports it, so that the run can be repeated.
fn fresh_seed() -> u64 {
    // The standard library seeds each hasher from the operating system.
    let seed = RandomState::new().hash_one(());
    tell(&format!("to repeat this run, add --seed {seed}"));
    seed
}

/// Writes the solutions, and counts them.
fn write_each(
    mut solutions: impl Iterator<Item = Solution>,
    write: impl Fn(&Solution) -> io::Result<()>,
) -> io::Result<usize> {
    solutions.try_fold(0, |written, solution| write(&solution).map(|()| written + 1))
}

/// Writes text to `output` as it comes. A picture is returned, since half of one is of no use.
pub fn run(board: &Board, options: &Options, output: &Output) -> Result<String, Failure> {
    let (n, limit) = (board.size(), options.take.unwrap_or(usize::MAX));
    match options.format {
        Format::Grid => check_size("grid", n, MAX_GRID_SIZE, "columns")?,
        Format::Svg if options.random && options.take.is_none() => {
            return Err(Failure::refused("--random never ends, so a picture of it needs --take"));
        }
        Format::Svg => check_size("picture", n, svg::MAX_SIZE, "columns")?,
        Format::Columns | Format::Json => {}
    }
    let (solutions, mut picture) = (Solutions::choose(board, options)?, String::new());
    let written = match options.format {
        Format::Grid => write_each(solutions.take(limit), |solution| {
            output.write(|out| writeln!(out, "{solution}\n").expect("a vector takes any write"))
        })?,
        Format::Columns => solutions.write_lists(limit, &ListFormat::new(n, None, ' '), output)?,
        Format::Json => {
            solutions.write_lists(limit, &ListFormat::new(n, Some(*b"[]"), ','), output)?
        }
        Format::Svg => {
            let sheet = svg::Sheet::new(board, solutions.take(limit))?;
            picture = sheet.to_string();
            sheet.solutions.len()
        }
    };
    if written == 0 && limit > 0 {
        let place = if options.after.is_some() { "after that one, on" } else { "for" };
        return Err(Failure::NoSolution(format!("{place} {}", input::describe(board))));
    }
    Ok(picture)
}

/// The board itself, unsolved.
pub fn show(board: &Board, format: Format) -> Result<String, Failure> {
    match format {
        Format::Grid => {
            check_size("grid", board.size(), MAX_GRID_SIZE, "svg").map(|()| grid(board))
        }
        Format::Svg => Ok(format!("{}\n", board.svg())),
        Format::Columns | Format::Json => Err(Failure::refused(
            "--show draws the board, so it needs --format grid or --format svg",
        )),
    }
}

/// With the heading, any board reads back, even one whose blocked squares stand as queens would.
fn grid(board: &Board) -> String {
    let queens = board.queens().map(|square| (square, 'Q'));
    let marks = queens.merge(board.blocked().map(|square| (square, 'x')));
    let mut text = format!("{SIZE_HEADING} {}\n", board.size());
    write_grid(&mut text, board.size(), marks).expect("a string takes any write");
    text + "\n"
}

fn check_size(drawing: &str, n: usize, limit: usize, other_format: &str) -> Result<(), Failure> {
    if n > limit {
        return Err(Failure::Refused(format!(
            "a {drawing} of {n} x {n} is too large to be of use (the limit is {limit}): try --format \
             {other_format}"
        )));
    }
    Ok(())
}
