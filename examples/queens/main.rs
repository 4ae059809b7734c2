//! The command line. Install it with `cargo install --locked --path . --example queens`.

#[path = "../../src/format/chess.rs"]
mod chess;
mod columns;
mod count;
#[path = "../../src/format/grid.rs"]
mod grid;
mod input;
mod list;
mod options;
mod output;
mod progress;
mod svg;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::Parser;

use crate::options::Options;

enum Failure {
    /// There is nothing to list. The text says where none was found.
    NoSolution(String),
    Refused(String),
    Output(io::Error),
    TimedOut,
}

impl Failure {
    fn refused(cause: impl ToString) -> Self {
        Self::Refused(cause.to_string())
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::Output(error)
    }
}

/// Writes a line to standard error. Unlike `eprintln!`, this can't panic if that is closed.
fn tell(message: &str) {
    _ = writeln!(io::stderr(), "{message}");
}

fn run(options: Options) -> Result<(), Failure> {
    let board = input::board(&options)?;
    if options.fundamental && !board.is_empty() {
        let board = input::describe(&board);
        return Err(Failure::Refused(format!("--fundamental needs an empty board, not {board}")));
    }
    output::supervise(options.timeout, move |output| {
        if options.show {
            list::show(&board, options.format)
        } else if options.count {
            count::run(&board, &options, output).map(|total| format!("{total}\n"))
        } else {
            list::run(&board, &options, output)
        }
    })
}

fn main() -> ExitCode {
    let (code, message) = match run(Options::parse()) {
        Ok(()) => return ExitCode::SUCCESS,
        Err(Failure::Output(error)) if error.kind() == io::ErrorKind::BrokenPipe => {
            return ExitCode::SUCCESS;
        }
        Err(Failure::NoSolution(place)) => (1, format!("no solution {place}")),
        Err(Failure::Refused(cause)) => (2, format!("error: {cause}")),
        Err(Failure::Output(error)) => (2, format!("error: can't write the output: {error}")),
        Err(Failure::TimedOut) => (3, "timed out: the search is unfinished".into()),
    };
    tell(&message);
    ExitCode::from(code)
}
