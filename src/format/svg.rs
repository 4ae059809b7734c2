//! The picture of a board.

use std::fmt::{self, Display, Formatter};

use crate::board::Board;

/// The pixels to a square, unless that makes the board wider than [`MAX_PIXELS`].
const SQUARE_PIXELS: usize = 48;
const MAX_PIXELS: usize = 2400;

/// The colour of the frame and of the crosses on blocked squares.
const LINES: &str = "#4a3c2a";
const QUEENS: &str = "#1c1c24";

/// One unit is one square.
const SHAPES: &str = r##"<defs>
<pattern id="squares" width="2" height="2" patternUnits="userSpaceOnUse">
<path d="M0 0h2v2h-2z" fill="#f0e4cc"/><path d="M1 0h1v1h-2v1h1z" fill="#b8966c"/>
</pattern>
<path id="queen" d="M.24 .72L.12 .28L.35 .5L.5 .14L.65 .5L.88 .28L.76 .72zM.24 .77h.52v.1h-.52z"/>
<path id="blocked" d="M.25 .25l.5 .5m0 -.5l-.5 .5" stroke-width=".09"/>
</defs>"##;

impl Board {
    /// A picture of the queens and the blocked squares, as a document that is both SVG 1.1 and SVG 2.
    ///
    /// Its length grows with what is on the board, not with the board's size. A larger SVG document
    /// that holds it can `<use>` the board as `#board` and a queen as `#queen`, at one unit to a square.
    ///
    /// ```
    /// let board = queens::Board::new(8).add_queen(3, 3)?.with_blocked([(0, 1)])?;
    /// let picture = board.svg().to_string();
    /// assert!(picture.starts_with("<svg") && picture.ends_with("</svg>"));
    /// # Ok::<(), queens::Error>(())
    /// ```
    pub fn svg(&self) -> impl Display {
        fmt::from_fn(|f| self.write_svg(f))
    }

    fn write_svg(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let n = self.size();
        // Whole pixels to a square keep the edges sharp.
        let pixels = (n * (MAX_PIXELS / n.max(1)).clamp(1, SQUARE_PIXELS)).clamp(1, MAX_PIXELS);
        writeln!(
            f,
            r#"<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" viewBox="0 0 {n} {n}" width="{pixels}" height="{pixels}">
{SHAPES}
<g id="board">
<rect width="{n}" height="{n}" fill="url(#squares)" stroke="{LINES}" stroke-width=".08"/>
<g stroke="{LINES}">"#
        )?;
        for (y, x) in self.blocked() {
            writeln!(f, r##"<use xlink:href="#blocked" x="{x}" y="{y}"/>"##)?;
        }
        writeln!(f, r#"</g><g fill="{QUEENS}">"#)?;
        for (y, x) in self.queens() {
            writeln!(f, r##"<use xlink:href="#queen" x="{x}" y="{y}"/>"##)?;
        }
        f.write_str("</g></g></svg>")
    }
}
