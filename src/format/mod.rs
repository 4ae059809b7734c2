//! Boards and solutions as text, as pictures, and in serde's data model.

mod chess;
mod grid;
mod print;
mod read;
#[cfg(feature = "serde")]
mod serde;
mod svg;
