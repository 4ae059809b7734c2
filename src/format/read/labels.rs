//! The numbers or letters that name the rows and columns around a diagram.

use itertools::Itertools;

use super::line::{DELIMITERS, Line, QUOTES, is_drawn, is_separator_or_bar, strays, words};

/// The place of letters in the sequence `a` = 1, ..., `z` = 26, `aa` = 27, and so on.
pub fn place_of_letters(letters: &str) -> Option<usize> {
    let place = letters.bytes().try_fold(0_usize, |place, letter| {
        let digit = letter.is_ascii_alphabetic().then(|| letter.to_ascii_lowercase() - b'a' + 1)?;
        place.checked_mul(26)?.checked_add(digit.into())
    });
    place.filter(|&place| place > 0)
}

fn place(label: &str) -> Option<usize> {
    label.parse().ok().or_else(|| place_of_letters(label))
}

/// How many of the first `labels` count up from 0, 1 or `a`, or down to it.
fn run_length<'a>(labels: impl Iterator<Item = &'a str>) -> usize {
    let mut run: Vec<usize> = Vec::new();
    for place in labels.map_while(place) {
        match run[..] {
            [first, ..] if first.abs_diff(place) != run.len() => break,
            [.., last] if last.abs_diff(place) != 1 => break,
            _ => run.push(place),
        }
    }
    if run.iter().any(|&place| place <= 1) { run.len() } else { 0 }
}

/// How many `labels` there are, if they are all one run.
fn whole_run<'a>(mut labels: impl Iterator<Item = &'a str> + Clone) -> Option<usize> {
    let length = run_length(labels.clone());
    // A lone 1 is far more often a queen.
    (length > 0 && labels.clone().ne(["1"]) && labels.nth(length).is_none()).then_some(length)
}

/// How many columns `line` names, if it is `a b c d`, `0,1,2,3`, `abcd` or the like.
fn columns_named(line: Line) -> Option<usize> {
    let words = line.text.split(is_separator_or_bar).filter(|word| !word.is_empty());
    let letters = line.text.trim().split_inclusive(char::is_alphabetic);
    whole_run(words)
        .or_else(|| place_of_letters(letters.clone().next_back()?).and(whole_run(letters)))
}

/// The lines from the bottom up, without ruled lines and the blank ones at the end.
fn upwards<'a>(lines: &[Line<'a>]) -> impl Iterator<Item = Line<'a>> + Clone {
    let is_ruled = |line: &Line| {
        line.is_dashes() && ["--", "__", "|"].iter().any(|part| line.text.contains(part))
    };
    let lines = lines.iter().copied().rev().filter(move |line| !is_ruled(line));
    lines.skip_while(|line| words(line.text).next().is_none())
}

/// Removes the last line if it names the columns of the lines above.
pub fn take_footer<'a>(lines: &mut Vec<Line<'a>>) -> Option<Line<'a>> {
    let (line, _row_above) = upwards(lines).next_tuple()?;
    // `2,,1,` is no footer but a labelled row.
    let is_row = is_drawn(line.text)
        || split_label(line).is_some_and(|(label, row)| label != "a" && is_drawn(row.text));
    if is_row || columns_named(line).is_none() {
        return None;
    }
    lines.retain(|other| other.number != line.number);
    Some(line)
}

/// Splits a line into its first word and the row that follows, if that looks like one.
fn split_label<'a>(line: Line<'a>) -> Option<(&'a str, Line<'a>)> {
    let text = line.text.trim_start_matches(is_separator_or_bar);
    let (label, rest) = text.split_at(text.find(|c: char| !c.is_ascii_alphanumeric())?);
    let rest = rest.trim_start_matches(QUOTES);
    let row = rest.strip_prefix(DELIMITERS).or(rest.strip_prefix(':')).unwrap_or(rest);
    let is_set_off = row.len() < rest.len() || rest.starts_with(is_separator_or_bar);
    // One wrong mark is let through, so that the error can name it.
    let is_row = strays(row).at_most_one().is_ok_and(|stray| !stray.is_some_and(char::is_numeric));
    (is_set_off && is_row && !row.trim_matches(' ').is_empty()).then_some((label, line.part(row)))
}

/// A diagram's lines, less its labels.
pub struct Unlabelled<'a> {
    pub lines: Vec<Line<'a>>,
    /// False for one row, and for the labels 0 and 1, which may as well be marks.
    pub is_certain: bool,
}

/// Takes the labels off the last rows of `lines`, if those are numbered or lettered in order.
pub fn strip<'a>(lines: &[Line<'a>], frame: &[Line]) -> Option<Unlabelled<'a>> {
    let labelled = upwards(lines).map_while(split_label);
    let height = run_length(labelled.clone().map(|(label, _)| label));
    let (labels, mut rows): (Vec<_>, Vec<_>) = labelled.take(height).unzip();
    let top = rows.last()?.number;

    let names_columns = |line: &Line| columns_named(*line) == Some(height);
    let header = upwards(lines).nth(height).filter(names_columns);
    let is_certain = height > 1 && !labels.iter().all(|label| is_drawn(label));
    if !is_certain && header.is_none() && !frame.iter().any(names_columns) {
        return None;
    }
    let top = header.map_or(top, |header| header.number);
    // A label that comes again belongs to another board, which must not pass for a title.
    let unlabel = |&line: &Line<'a>| match split_label(line) {
        Some((label, row)) if height > 2 && label == labels[1] && is_drawn(row.text) => row,
        _ => line,
    };
    rows.extend(lines.iter().rev().filter(|line| line.number < top).map(unlabel));
    rows.reverse();
    Some(Unlabelled { lines: rows, is_certain })
}
