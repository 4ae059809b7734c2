//! Sheets, whose blank cells may be squares or margins.

use itertools::Itertools;

use super::candidate::{Candidate, Cut, Row};
use super::labels::columns_named;
use super::line::{DELIMITERS, Mark, TextLine, count_unknown, is_separator};

/// The ways to read `lines` as a row a line.
pub fn candidates(lines: &[TextLine]) -> Vec<Candidate> {
    let Some(delimiter) = delimiter_of_blanks(lines) else { return Candidate::by_marks(lines) };
    let sheet = Candidate::cut(lines, Cut::Sheet(delimiter));
    let (rows, size) = (&sheet.rows, sheet.size);
    if rows.iter().any(|row| row.empty_mark.is_some()) {
        // Blank cells are margins here, but a few dashes in a blank sheet leave a doubt.
        let sum = |count: fn(&Row) -> usize| rows.iter().map(count).sum::<usize>();
        let is_mostly_blank = 2 * sum(|row| row.blanks) > sum(|row| row.width);
        return is_mostly_blank
            .then_some(sheet)
            .into_iter()
            .chain(Candidate::by_marks(lines))
            .collect();
    }
    let mut others = if may_be_margins(&sheet) { Candidate::by_marks(lines) } else { Vec::new() };
    // A sheet that is square as it stands has no spare rows or delimiters.
    if rows.len() != size || rows.iter().any(|row| row.width != size) {
        others.extend(without_spare_rows(&sheet));
        let gives_size = |line: &TextLine| {
            columns_named(line) == Some(size) || line.lone_number() == Some(&size.to_string())
        };
        if !lines.iter().any(gives_size) {
            others.extend(without_spare_rows(&without_last_delimiters(lines, delimiter)));
        }
    }
    [sheet].into_iter().chain(others).collect()
}

/// What separates the cells of `lines`, if some are blank. Tabs in just one row are indentation.
fn delimiter_of_blanks(lines: &[TextLine]) -> Option<char> {
    let rows_with = |delimiter: char| {
        lines
            .iter()
            .filter(move |line| line.text.contains(delimiter) && count_unknown(line.text) == 0)
    };
    let delimiter =
        DELIMITERS.into_iter().find(|&c| rows_with(c).nth(usize::from(c == '\t')).is_some())?;
    let mut cells = rows_with(delimiter).flat_map(|line| line.text.split([delimiter]));
    cells.any(|cell| cell.chars().all(is_separator)).then_some(delimiter)
}

/// Whether the marks may be a whole board without an empty square. They must fill a square. If there
/// are blank rows, it must be a solution or leave just one column, or else it is a blocked region.
fn may_be_margins(sheet: &Candidate) -> bool {
    let marked = || sheet.squares(&[Mark::Queen, Mark::Cross, Mark::Hash]);
    let span = |ends: Option<(usize, usize)>| ends.map_or(0, |(first, last)| last - first + 1);
    let side = span(marked().map(|(row, _)| row).minmax().into_option());
    let width = span(marked().map(|(_, column)| column).minmax().into_option());
    let is_filled = side > 1 && side == width && side.checked_mul(side) == Some(marked().count());
    let is_solution = sheet.squares(&[Mark::Queen]).count() == side;
    is_filled && (!sheet.rows.iter().any(Row::is_blank) || is_solution || side + 1 >= sheet.size)
}

fn without_last_delimiters(lines: &[TextLine], delimiter: char) -> Candidate {
    Candidate::new(lines.iter().map(|line| {
        let text = line.text.trim_end_matches(' ');
        Row::cut(line.part(text.strip_suffix(delimiter).unwrap_or(text)), Cut::Sheet(delimiter))
    }))
}

/// The highest and the lowest square that leave out only blank rows. If these two are the same
/// board, so are all between them.
fn without_spare_rows(Candidate { rows, size }: &Candidate) -> Vec<Candidate> {
    let Some(spare) = rows.len().checked_sub(*size) else { return Vec::new() };
    let above = rows.iter().take(spare).take_while(|row| row.is_blank()).count();
    let below = rows.iter().rev().take(spare).take_while(|row| row.is_blank()).count();
    let square = |top: usize| Candidate { rows: rows[top..top + size].to_vec(), size: *size };
    if above + below < spare { Vec::new() } else { vec![square(spare - below), square(above)] }
}
