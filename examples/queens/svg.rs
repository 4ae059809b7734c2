//! `--format svg`: copies of the library's picture side by side, with a solution on each.

use std::fmt::{self, Display, Formatter};

use queens::{Board, Solution};

use crate::Failure;

/// Beyond these, a queen is a speck when the whole picture is on the screen.
pub const MAX_SIZE: usize = 300;
const MAX_SQUARES: usize = 250_000;
const MAX_BOARDS: usize = 1000;

/// The pixels to a square, unless that makes the picture wider than [`MAX_PIXELS`].
const SQUARE_PIXELS: usize = 28;
const MAX_PIXELS: usize = 2400;

const GIVEN_QUEEN: &str = "#b3261e";
const FOUND_QUEEN: &str = "#1c1c24";

/// One picture of several solutions. It prints as nothing if there are none.
pub struct Sheet<'a> {
    board: &'a Board,
    pub solutions: Vec<Solution>,
}

impl<'a> Sheet<'a> {
    pub fn new(
        board: &'a Board,
        solutions: impl Iterator<Item = Solution>,
    ) -> Result<Self, Failure> {
        let n = board.size();
        let limit = (MAX_SQUARES / (n * n).max(1)).min(MAX_BOARDS);
        let solutions: Vec<_> = solutions.take(limit + 1).collect();
        if solutions.len() > limit {
            return Err(Failure::Refused(format!(
                "a picture of more than {limit} boards of {n} x {n} is too large to be of use: try --take {limit}"
            )));
        }
        Ok(Self { board, solutions })
    }
}

impl Display for Sheet<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let (n, count) = (self.board.size(), self.solutions.len());
        if count == 0 {
            return Ok(());
        }
        // One unit is one square. The sheet is about twice as wide as high, and up to four go in a row.
        let rows = count.div_ceil((2 * count).isqrt().max(4));
        let (columns, gap) = (count.div_ceil(rows), 1 + n / 16);
        let [width, height] = [columns, rows].map(|boards| boards * (n + gap) + gap);
        let scale = (MAX_PIXELS / width).clamp(1, SQUARE_PIXELS);
        let size = format!(r#"width="{}" height="{}""#, scale * width, scale * height);
        writeln!(
            f,
            r#"<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" viewBox="0 0 {width} {height}" {size}>"#
        )?;

        let given: Vec<_> = self.board.queens().collect();
        let no_queens =
            given.iter().fold(self.board.clone(), |board, &(row, _)| board.remove_queen(row));
        writeln!(f, "<defs>{}</defs>", no_queens.svg())?;
        writeln!(f, r#"<rect width="100%" height="100%" fill="white"/>"#)?;

        for (index, solution) in self.solutions.iter().enumerate() {
            let [x, y] = [index % columns, index / columns].map(|place| place * (n + gap) + gap);
            writeln!(f, r#"<g transform="translate({x} {y})"><title>{solution:?}</title>"#)?;
            writeln!(f, r##"<use xlink:href="#board"/>"##)?;
            for (row, &column) in solution.iter().enumerate() {
                let fill = if given.contains(&(row, column)) { GIVEN_QUEEN } else { FOUND_QUEEN };
                writeln!(
                    f,
                    r##"<use xlink:href="#queen" x="{column}" y="{row}" fill="{fill}"/>"##
                )?;
            }
            writeln!(f, "</g>")?;
        }
        writeln!(f, "</svg>")
    }
}
