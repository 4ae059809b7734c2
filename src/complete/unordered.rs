//! Every solution once, in whatever order is quickest.

use super::encoding::Encoding;
use super::position::{Position, columns_of, write};
use super::seeded::Seeded;
use crate::board::Board;
use crate::cover::Scouted;
use crate::method;
use crate::support::random::Rng;
use crate::support::step::Step;
use crate::support::tuning::Tuning;

#[derive(Clone, Debug)]
pub enum Unordered {
    Encoded { search: Box<Scouted>, encoding: Encoding, columns: Vec<usize> },
    Seeded(Box<Seeded>),
}

impl Unordered {
    pub fn new(board: &Board, tuning: Tuning) -> Self {
        if !method::starts_with_cover(board) {
            return Self::Seeded(Box::new(Seeded::new(board, 0, tuning)));
        }
        let encoding = Encoding::of(&Position::new(board, &[]), None);
        let search = Box::new(Scouted::new(encoding.start(), u64::MAX, Rng::new(0), tuning));
        Self::Encoded { search, encoding, columns: columns_of(board, &[]) }
    }

    /// The solution that the last step found.
    pub fn columns(&self) -> &[usize] {
        match self {
            Self::Encoded { columns, .. } => columns,
            Self::Seeded(stream) => stream.columns(),
        }
    }
}

impl Iterator for Unordered {
    /// [`Self::columns`] tells what was found.
    type Item = Step<()>;

    fn next(&mut self) -> Option<Step<()>> {
        match self {
            Self::Encoded { search, encoding, columns } => {
                let step = search.step(None)?;
                Some(
                    step.map(|()| {
                        write(search.solution(|choice| encoding.square(choice)), columns)
                    }),
                )
            }
            Self::Seeded(stream) => stream.next(),
        }
    }
}
