//! The options, and which of them go together.

use std::num::NonZero;
use std::path::PathBuf;
use std::time::Duration;

use clap::{ArgGroup, Parser, ValueEnum};

use queens::Solution;

use crate::count::Shard;
use crate::input::{Source, Square};

/// Lists, completes and counts N-Queens solutions.
#[derive(Parser)]
#[command(name = "queens", version, group(ArgGroup::new("input").required(true)))]
#[command(
    after_help = "Exits with 0 on success, 1 if there is no solution to list, 2 on an error, \
                        and 3 on a timeout."
)]
pub struct Options {
    /// The size of an empty board, a file with a board, or - for standard input. In a file, Q is a
    /// queen, . an empty square and x a blocked one
    #[arg(group = "input", value_name = "N|FILE", allow_negative_numbers = true)]
    #[arg(value_parser = Source::parser())]
    pub source: Option<Source>,

    /// A file with a board, even if its name is a number
    #[arg(long, group = "input", value_name = "FILE")]
    pub board: Option<PathBuf>,

    /// Add a queen, as ROW,COLUMN from 0 or as a chess square such as d5. May be repeated
    #[arg(long, value_name = "SQUARE")]
    pub queen: Vec<Square>,

    /// Block a square. May be repeated
    #[arg(long, value_name = "SQUARE")]
    pub block: Vec<Square>,

    /// Draw the board itself, unsolved, as a grid or as SVG
    #[arg(long, conflicts_with_all = ["take", "seed", "fundamental", "count", "threads", "shard"])]
    pub show: bool,

    /// Stop after K solutions, in a list or in a count
    #[arg(long, value_name = "K")]
    pub take: Option<usize>,

    /// Start from a solution that this seed picks, and go on with similar ones. Also seeds --random
    #[arg(long, value_name = "S")]
    pub seed: Option<u64>,

    /// Draw each solution afresh until --take. All are equally likely if there are up to 32,768,
    /// else nearly so, and only roughly on a huge, crowded or mostly blocked board
    #[arg(long, conflicts_with_all = ["show", "after", "fundamental", "count", "threads", "shard"])]
    pub random: bool,

    /// Go on after this solution, such as "1 3 0 2", with the same board and seed as before
    #[arg(long, value_name = "COLUMNS")]
    #[arg(conflicts_with_all = ["show", "fundamental", "count", "threads", "shard"])]
    pub after: Option<Solution>,

    /// Only the smallest solution of each class under rotation and reflection
    #[arg(long, conflicts_with_all = ["queen", "block", "seed", "shard"])]
    pub fundamental: bool,

    /// How to write the solutions
    #[arg(long, value_enum, default_value = "grid")]
    pub format: Format,

    /// Print just the number of solutions
    #[arg(long, conflicts_with_all = ["seed", "format"])]
    pub count: bool,

    /// The threads to count on [default: one for each core]
    #[arg(long, value_name = "T", requires = "count", conflicts_with_all = ["take", "seed", "format"])]
    pub threads: Option<NonZero<u16>>,

    /// Count only share I out of K, with I from 1. The K shares add up to the total
    #[arg(long, value_name = "I/K", requires = "count", conflicts_with_all = ["take", "seed", "format"])]
    pub shard: Option<Shard>,

    /// Give up after this long. Solutions found by then are listed, but no count or picture is printed
    #[arg(long, value_name = "SECONDS", value_parser = seconds, allow_negative_numbers = true)]
    pub timeout: Option<Duration>,
}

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

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let time = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    time.filter(|time| !time.is_zero()).ok_or("write a number of seconds above 0, such as 2.5")
}
