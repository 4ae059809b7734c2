//! The stored forms. Every later release must read them, so they are spelled out here and do not
//! follow the types' private fields.

use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::board::{Board, Solution};

impl Serialize for Solution {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self[..].serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Solution {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Vec::<usize>::deserialize(deserializer)?.try_into().map_err(D::Error::custom)
    }
}

/// A misspelt field is refused, since ignoring it would silently drop queens or blocks.
#[derive(Serialize, Deserialize)]
#[serde(rename = "Board", deny_unknown_fields)]
struct StoredBoard {
    size: usize,
    #[serde(default)]
    queens: Vec<(usize, usize)>,
    #[serde(default)]
    blocked: Vec<(usize, usize)>,
}

impl Serialize for Board {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (queens, blocked) = (self.queens().collect(), self.blocked().collect());
        StoredBoard { size: self.size(), queens, blocked }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Board {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let StoredBoard { size, queens, blocked } = StoredBoard::deserialize(deserializer)?;
        Board::try_new(size)
            .and_then(|board| board.with_blocked(blocked)?.with_queens(queens))
            .map_err(D::Error::custom)
    }
}
