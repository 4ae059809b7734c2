//! Every speed target beside its figure, as ratios measured in one run. See `cargo bench -- --help`.

#[path = "../common/mod.rs"]
mod common;
mod completing;
mod counting;
mod covering;
mod generating;
mod hard;
mod listing;
mod measure;
mod ordering;
mod plain;
mod searching;
mod stalls;

use std::path::PathBuf;

use clap::{Parser, ValueEnum};

#[derive(Parser)]
struct Options {
    /// The groups to run [default: all]
    groups: Vec<Group>,
    /// A folder with blocked.txt, excluded-diagonals.txt and sudoku.txt, for the public instances
    #[arg(long, value_name = "FOLDER")]
    data: Option<PathBuf>,
    /// Also count n = 19 and 20, and find the first of n = 36, 38 and 39, which takes minutes
    #[arg(long)]
    long: bool,
    /// Cargo passes this
    #[arg(long, hide = true)]
    bench: bool,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Group {
    Listing,
    Ordering,
    Completing,
    Stalls,
    Hard,
    Counting,
    Searching,
    Pairwise,
    Covering,
    Generating,
}

fn main() {
    let options = Options::parse();
    if !options.bench {
        return;
    }
    let unit = measure::Unit::measure();
    let is_wanted = |group| options.groups.is_empty() || options.groups.contains(&group);
    if is_wanted(Group::Listing) {
        listing::run(unit);
    }
    if is_wanted(Group::Ordering) {
        ordering::run(unit, options.long);
    }
    if is_wanted(Group::Completing) {
        completing::run(unit, options.data.as_deref());
    }
    if is_wanted(Group::Stalls) {
        stalls::run(unit);
    }
    if is_wanted(Group::Hard) {
        hard::run();
    }
    if is_wanted(Group::Counting) {
        counting::run(unit, options.long);
    }
    if is_wanted(Group::Searching) {
        searching::run();
    }
    if is_wanted(Group::Pairwise) {
        searching::pairs::run(unit);
    }
    if is_wanted(Group::Covering) {
        covering::run(unit, options.data.as_deref());
    }
    if is_wanted(Group::Generating) {
        generating::run();
    }
}
