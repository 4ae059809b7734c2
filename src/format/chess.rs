//! Chess squares such as `d5`. The command line includes this file too, so it imports nothing.

/// A square as chess players name it. Where it lies depends on the board's size.
#[derive(Clone, Copy)]
pub struct ChessSquare {
    /// From 1, rightwards.
    file: usize,
    /// From 1, upwards.
    rank: usize,
}

impl ChessSquare {
    pub fn parse(word: &str) -> Option<Self> {
        let (file, rank) = word.split_at(word.find(|c: char| c.is_ascii_digit())?);
        Some(Self { file: place_of_letters(file)?, rank: rank.parse().ok()? })
    }

    /// `(row, column)`, if this is on a board of `size` rows.
    pub fn on_board(self, size: usize) -> Option<(usize, usize)> {
        let Self { file, rank } = self;
        (file <= size && (1..=size).contains(&rank)).then(|| (size - rank, file - 1))
    }
}

/// The place of letters in the sequence `a` = 1, ..., `z` = 26, `aa` = 27, and so on.
pub fn place_of_letters(letters: &str) -> Option<usize> {
    let place = letters.bytes().try_fold(0_usize, |place, letter| {
        let digit = letter.is_ascii_alphabetic().then(|| letter.to_ascii_lowercase() - b'a' + 1)?;
        place.checked_mul(26)?.checked_add(digit.into())
    });
    place.filter(|&place| place > 0)
}
