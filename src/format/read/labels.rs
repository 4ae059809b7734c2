//! The numbers or letters that name the rows and columns around a diagram.

use itertools::Itertools;

use super::line::{DELIMITERS, QUOTES, TextLine, count_unknown, is_separator, words};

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

/// How many columns `line` names, if it is `a b c d`, `0,1,2,3`, `abcd` or the like.
pub fn columns_named(line: &TextLine) -> Option<usize> {
    let (labels, text) = (words(line.text), line.text.trim());
    let counts_from =
        |first| labels.clone().zip(first..).all(|(label, at)| place(label) == Some(at));
    if "abcdefghijklmnopqrstuvwxyz".starts_with(text) {
        return Some(text.len());
    }
    // A lone 1 is far more often a queen.
    ((counts_from(0) || counts_from(1)) && !labels.clone().eq(["1"])).then(|| labels.count())
}

/// The lines from the bottom up, without ruled lines and blank ones.
fn upwards<'a>(lines: &[TextLine<'a>]) -> impl Iterator<Item = TextLine<'a>> + Clone {
    lines.iter().copied().rev().filter(|line| line.has_words() && !line.is_dashes())
}

/// Splits a line into its first word and the row that follows, if that looks like one.
fn split_label<'a>(line: TextLine<'a>) -> Option<(&'a str, TextLine<'a>)> {
    let text = line.text.trim_start_matches(is_separator);
    let (label, rest) = text.split_at(text.find(|c| is_separator(c) || c == ':')?);
    let rest = rest.trim_start_matches(QUOTES);
    let row = rest.strip_prefix(DELIMITERS).or(rest.strip_prefix(':')).unwrap_or(rest);
    // One wrong mark is let through, so that the error can name it.
    let is_row = place(label).is_some() && count_unknown(row) <= 1;
    (is_row && !row.trim_matches(' ').is_empty()).then_some((label, line.part(row)))
}

/// Removes the last line if it names the columns, and tells whether it did.
pub fn drop_footer(lines: &mut Vec<TextLine>) -> bool {
    let is_footer = |line: &TextLine| columns_named(line).is_some() && count_unknown(line.text) > 0;
    let footer = upwards(lines).next().filter(is_footer);
    lines.retain(|&line| Some(line) != footer);
    footer.is_some()
}

/// The lines without their labels, if the last rows count up from 0, 1 or `a`, or down to it.
pub fn strip<'a>(lines: &[TextLine<'a>], has_footer: bool) -> Option<Vec<TextLine<'a>>> {
    let (mut places, mut rows, mut are_marks) = (Vec::<usize>::new(), Vec::new(), true);
    for (label, row) in upwards(lines).map_while(split_label) {
        let place = place(label)?;
        if let (Some(first), Some(last)) = (places.first(), places.last())
            && (first.abs_diff(place) != places.len() || last.abs_diff(place) != 1)
        {
            break;
        }
        are_marks &= count_unknown(label) == 0;
        places.push(place);
        rows.push(row);
    }
    let height = rows.len();
    let header = upwards(lines).nth(height).filter(|line| columns_named(line) == Some(height));
    let top = header.or(rows.last().copied())?.number;
    let title = &lines[..lines.partition_point(|line| line.number < top)];

    // One row alone, or the labels 0 and 1, may as well be marks.
    let is_labelled = (height > 1 && !are_marks) || header.is_some() || has_footer;
    // A label that comes again belongs to another board, which must not pass for a title.
    let labels_above = title.iter().filter_map(|&line| place(split_label(line)?.0));
    let is_repeated = height > 1 && places[..2].iter().all(|at| labels_above.clone().contains(at));
    (is_labelled && !is_repeated && places.iter().any(|&place| place <= 1))
        .then(|| title.iter().chain(rows.iter().rev()).copied().collect_vec())
}
