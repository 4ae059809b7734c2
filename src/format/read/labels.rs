//! The numbers or letters that name the rows and columns around a diagram.

use itertools::Itertools;

use super::line::{BARS, DELIMITERS, QUOTES, TextLine, count_unknown, is_separator, words};
use crate::format::chess::place_of_letters;

fn place(label: &str) -> Option<usize> {
    label.parse().ok().or_else(|| place_of_letters(label))
}

/// How many columns `line` names, if it is `a b c d`, `0,1,2,3`, `abcd` or the like.
pub fn columns_named(line: &TextLine) -> Option<usize> {
    let (labels, text) = (words(line.text), line.text.trim());
    if "abcdefghijklmnopqrstuvwxyz".starts_with(text) {
        return Some(text.len());
    }
    let first = labels.clone().next().map_or(Some(0), place).filter(|&first| first <= 1)?;
    let counts = labels.clone().zip(first..).all(|(label, at)| place(label) == Some(at));
    // A lone 1 is far more often a queen.
    (counts && !labels.clone().eq(["1"])).then(|| labels.count())
}

/// The place of the label that `line` starts with, and the row after it.
pub fn split_label<'a>(line: &TextLine<'a>) -> Option<(usize, TextLine<'a>)> {
    let text = line.text.trim_start_matches(is_separator);
    let (label, rest) = text.split_at(text.find(|c| is_separator(c) || c == ':')?);
    // A row has no fewer squares than its label says, so the word `Puzzle` is no label.
    let room = rest.trim_suffix(BARS).matches(|c| c != ' ').count();
    let place = place(label).filter(|&place| place.max(1) <= room)?;
    let row = rest.trim_start_matches(QUOTES).trim_prefix(|c| DELIMITERS.contains(&c) || c == ':');
    Some((place, line.part(row)))
}

/// The rows without their labels, if those count up from 0, 1 or `a`, or down to it.
pub fn strip<'a>(lines: &[TextLine<'a>], stated: Option<usize>) -> Option<Vec<TextLine<'a>>> {
    let lines = lines.iter().filter(|line| line.has_words() && !line.is_dashes()).collect_vec();
    // The header `0 1` is all marks, so it is still here, above the row with the label 0.
    let is_row_0 = |line: &&TextLine| matches!(split_label(line), Some((0, _)));
    let has_header =
        lines.get(1).is_some_and(is_row_0) && columns_named(lines[0]) == Some(lines.len() - 1);
    let lines = &lines[usize::from(has_header)..];
    let (places, rows): (Vec<_>, Vec<_>) =
        lines.iter().map(|it| split_label(it)).collect::<Option<_>>()?;
    let lowest = *places.iter().min().filter(|&&lowest| lowest <= 1)?;
    let upwards = lowest..lowest + rows.len();
    let counts = places.iter().copied().eq(upwards.clone()) || places.into_iter().eq(upwards.rev());
    // One label alone, or the labels 0 and 1, may as well be marks.
    let may_be_marks = rows.len() == 1 || lines.iter().all(|line| count_unknown(line.text) == 0);
    (counts && (!may_be_marks || has_header || stated == Some(rows.len()))).then_some(rows)
}
