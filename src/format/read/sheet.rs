//! Sheets, whose blank cells may be squares or margins.
//!
//! A spreadsheet exports only as far as its last used cell, which crops a board that ends in blank
//! rows or columns. So blank cells are squares only where something else shows the size.

use itertools::{Itertools, chain};

use super::candidate::Candidate;
use super::line::{BARS, DELIMITERS, Mark, TextLine, has_any, is_separator};
use super::row::{Cut, Row};

/// The ways to read `lines` as a row a line. `stated` is the size that the text gives, if any.
pub fn candidates(lines: &[TextLine], stated: Option<usize>) -> Vec<Candidate> {
    let cuts = [Cut::Marks, Cut::Decimals].into_iter().map(|cut| Candidate::cut(lines, cut));
    let mut by_marks = cuts.take_while_inclusive(|it| it.check_shape().is_err()).collect_vec();
    let Some(delimiter) = delimiter_of_blanks(lines) else { return by_marks };
    let mut sheet = Candidate::cut(lines, Cut::Sheet(delimiter));
    let is_solved = |it: &Candidate| it.squares(Mark::Queen).count() == it.size;
    let is_marked = |row: &&Row| row.blanks.len() < row.width;
    let area = |it: &Candidate| it.size.saturating_mul(it.rows.len());
    if sheet.rows.iter().all(|row| row.empty_mark.is_none()) {
        // The marks alone may be a board with no empty square, within margins. A small block in a large
        // sheet is more likely a blocked region, and so is any block in a sheet of the stated size.
        let is_block = sheet.rows.iter().filter(is_marked).map(|row| &row.blanks).all_equal();
        let is_plausible = |it: &Candidate| it.size + 1 >= sheet.size || is_solved(it);
        let least_size = stated.filter(|&size| size == sheet.size).unwrap_or(2);
        by_marks.retain(|it| is_block && it.size >= least_size && is_plausible(it));
    } else if by_marks.iter().all(|it| area(it) >= area(&sheet).div_ceil(2)) {
        // Empty squares have a mark, and not just a few of them, so blank cells are margins.
        return by_marks;
    }

    let ends_blank = |row: &Row| row.blanks.last().is_some_and(|last| last + 1 == row.width);
    let has_blank_column = sheet.rows.iter().all(ends_blank);
    let mut has_blank_edge = has_blank_column || sheet.rows.last().filter(is_marked).is_none();
    // Some programs write a delimiter after the last cell too.
    if has_blank_column && sheet.size == sheet.rows.len() + 1 && stated != Some(sheet.size) {
        sheet.rows.iter_mut().for_each(|row| (row.width, _) = (row.width - 1, row.blanks.pop()));
        (sheet.size, has_blank_edge) = (sheet.size - 1, false);
    }
    let has_marked_ends = |row: &Row| !row.blanks.contains(&0) && !ends_blank(row);
    let has_corners = sheet.rows.first().into_iter().chain(sheet.rows.last()).all(has_marked_ends);
    // A stated number below the size can only be a title.
    let stated = stated.filter(|&size| size >= sheet.size);
    let shows_size = stated.map_or(has_corners || is_solved(&sheet), |size| size == sheet.size);
    sheet.may_be_cropped = !has_blank_edge && !shows_size;
    chain([sheet], by_marks).collect()
}

/// What separates the cells of `lines`, if some are blank. Tabs in just one row are indentation.
fn delimiter_of_blanks(lines: &[TextLine]) -> Option<char> {
    let rows = lines.iter().map(|line| line.text).filter(|row| !has_any(row, BARS));
    let rows_with = |delimiter| rows.clone().filter(move |row| row.contains(delimiter));
    let delimiter =
        DELIMITERS.into_iter().find(|&c| rows_with(c).nth(usize::from(c == '\t')).is_some())?;
    let mut cells = rows_with(delimiter).flat_map(|row| row.split([delimiter]));
    cells.any(|cell| cell.chars().all(is_separator)).then_some(delimiter)
}
