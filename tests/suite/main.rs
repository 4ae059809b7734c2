//! The tests of the public interface, in one program so that they are compiled and linked once.

mod boards;
mod cheapest_paths;
mod command_line;
#[path = "../common/mod.rs"]
mod common;
mod completion;
mod counting;
mod exact_cover;
mod generators;
mod in_place;
mod iterators;
mod limits;
mod orders;
mod paging;
mod pairwise;
mod samples;
mod search_threads;
mod searches;
mod text;
mod text_cases;
mod text_forms;
