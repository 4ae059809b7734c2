//! `--format svg`.

use std::io::{self, BufWriter, Write};

use queens::{Board, Solution};

use crate::Failure;
use crate::list::too_large;

/// Beyond these, a queen is a speck when the whole picture is on the screen.
const MAX_SIZE: usize = 300;
const MAX_SQUARES: usize = 250_000;
const MAX_BOARDS: usize = 1000;

/// The pixels to a square, unless that makes the picture wider than [`MAX_PIXELS`].
const SQUARE_PIXELS: usize = 28;
const MAX_PIXELS: usize = 2400;

/// One unit is one square.
const SHAPES: &str = r##"<defs>
<pattern id="squares" width="2" height="2" patternUnits="userSpaceOnUse">
<path d="M0 0h2v2h-2z" fill="#f0e4cc"/><path d="M1 0h1v1h-2v1h1z" fill="#b8966c"/>
</pattern>
<path id="queen" d="M.24 .72L.12 .28L.35 .5L.5 .14L.65 .5L.88 .28L.76 .72zM.24 .77h.52v.1h-.52z"/>
<path id="blocked" d="M.25 .25l.5 .5m0 -.5l-.5 .5" stroke="#6b5b45" stroke-width=".09"/>
</defs>"##;
const GIVEN_QUEEN: &str = "#b3261e";
const FOUND_QUEEN: &str = "#1c1c24";

/// Writes one picture of all the solutions, unless there are none, and counts them.
pub fn write(board: &Board, solutions: impl Iterator<Item = Solution>) -> Result<u64, Failure> {
    let n = board.size();
    if n > MAX_SIZE {
        return Err(too_large("picture", n, MAX_SIZE));
    }
    let limit = (MAX_SQUARES / (n * n).max(1)).min(MAX_BOARDS);
    let solutions: Vec<_> = solutions.take(limit + 1).collect();
    if solutions.len() > limit {
        return Err(Failure::Refused(format!(
            "a picture of more than {limit} boards of {n} x {n} is too large to be of use: try --take {limit}"
        )));
    }
    if !solutions.is_empty() {
        let mut out = BufWriter::new(io::stdout());
        draw(board, &solutions, &mut out).and_then(|()| out.flush())?;
    }
    Ok(solutions.len() as u64)
}

fn draw(board: &Board, solutions: &[Solution], out: &mut impl Write) -> io::Result<()> {
    let (n, count) = (board.size(), solutions.len());
    let rows = count.div_ceil((2 * count).isqrt().max(4));
    let (columns, gap) = (count.div_ceil(rows), 1 + n / 16);
    let [width, height] = [columns, rows].map(|boards| boards * (n + gap) + gap);
    let scale = (MAX_PIXELS / width).clamp(1, SQUARE_PIXELS);
    let size = format!(r#"width="{}" height="{}""#, scale * width, scale * height);
    writeln!(
        out,
        r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" {size}>"#
    )?;
    writeln!(out, r#"{SHAPES}<rect width="100%" height="100%" fill="white"/>"#)?;

    let given: Vec<_> = board.queens().collect();
    for (index, solution) in solutions.iter().enumerate() {
        let [x, y] = [index % columns, index / columns].map(|place| place * (n + gap) + gap);
        writeln!(
            out,
            r#"<g transform="translate({x} {y})" fill="{FOUND_QUEEN}"><title>{solution:?}</title>"#
        )?;
        writeln!(
            out,
            r##"<rect width="{n}" height="{n}" fill="url(#squares)" stroke="#6b5b45" stroke-width=".06"/>"##
        )?;
        for (row, column) in board.blocked() {
            writeln!(out, r##"<use href="#blocked" x="{column}" y="{row}"/>"##)?;
        }
        for (row, &column) in solution.iter().enumerate() {
            let fill = if given.contains(&(row, column)) {
                format!(r#" fill="{GIVEN_QUEEN}""#)
            } else {
                String::new()
            };
            writeln!(out, r##"<use href="#queen" x="{column}" y="{row}"{fill}/>"##)?;
        }
        writeln!(out, "</g>")?;
    }
    writeln!(out, "</svg>")
}
