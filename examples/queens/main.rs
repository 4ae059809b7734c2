//! The command line. Install it with `cargo install --path . --example queens`.

mod count;
mod list;
mod svg;

use std::io;
use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::{ArgGroup, Parser};
use queens::Board;

/// Lists, completes and counts N-Queens solutions.
#[derive(Parser)]
#[command(name = "queens", version, group(ArgGroup::new("input").required(true)))]
#[command(
    after_help = "Exits with 0 on success, 1 if there is no solution to list, and 2 on an error."
)]
struct Options {
    /// The size of an empty board
    #[arg(group = "input", allow_negative_numbers = true)]
    n: Option<usize>,

    /// A diagram to complete, or - for standard input: Q a queen, . empty, x blocked
    #[arg(long, group = "input", value_name = "FILE")]
    board: Option<PathBuf>,

    /// Stop after K solutions
    #[arg(long, value_name = "K")]
    take: Option<usize>,

    /// Start from a solution that this seed picks
    #[arg(long, value_name = "S")]
    seed: Option<u64>,

    /// Only the smallest solution of each class under rotation and reflection
    #[arg(long, conflicts_with_all = ["board", "seed", "shard"])]
    fundamental: bool,

    /// How to write the solutions
    #[arg(long, value_enum, default_value = "grid")]
    format: list::Format,

    /// Print just the number of solutions
    #[arg(long, conflicts_with_all = ["take", "seed", "format"])]
    count: bool,

    /// The threads to count on [default: one for each core]
    #[arg(long, value_name = "T", requires = "count", conflicts_with_all = ["take", "seed", "format"])]
    threads: Option<NonZero<u16>>,

    /// Count only share I out of K, with I from 1. The K shares add up to the total
    #[arg(long, value_name = "I/K", requires = "count", conflicts_with_all = ["take", "seed", "format"])]
    shard: Option<count::Shard>,
}

enum Failure {
    NoSolution,
    Refused(String),
    Output(io::Error),
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        Self::Output(error)
    }
}

fn read_board(path: &Path) -> Result<Board, Failure> {
    let (name, text) = match path.to_str() {
        Some("-") => ("standard input".into(), io::read_to_string(io::stdin())),
        _ => (path.display().to_string(), std::fs::read_to_string(path)),
    };
    let text = text.map_err(|error| Failure::Refused(format!("can't read {name}: {error}")))?;
    text.parse().map_err(|error| Failure::Refused(format!("{name}: {error}")))
}

fn run(options: &Options) -> Result<(), Failure> {
    let board = match &options.board {
        Some(path) => read_board(path)?,
        None => Board::try_new(options.n.unwrap_or_default())
            .map_err(|error| Failure::Refused(error.to_string()))?,
    };
    if options.count { count::run(&board, options) } else { list::run(&board, options) }
}

fn main() -> ExitCode {
    let (code, message) = match run(&Options::parse()) {
        Ok(()) => return ExitCode::SUCCESS,
        Err(Failure::Output(error)) if error.kind() == io::ErrorKind::BrokenPipe => {
            return ExitCode::SUCCESS;
        }
        Err(Failure::NoSolution) => (1, "this board has no solution".into()),
        Err(Failure::Refused(cause)) => (2, format!("error: {cause}")),
        Err(Failure::Output(error)) => (2, format!("error: can't write the output: {error}")),
    };
    // Unlike `eprintln!`, this can't panic where standard error is closed too.
    _ = io::Write::write_all(&mut io::stderr(), (message + "\n").as_bytes());
    ExitCode::from(code)
}
