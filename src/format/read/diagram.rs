//! Reading a drawn board: cut the text in each known way, and take the one board that comes out.

use itertools::{Itertools, chain};

use super::candidate::Candidate;
use super::labels::{self, columns_named, split_label};
use super::line::{
    self, BARS, Mark, QUOTES, TextLine, count_strays, count_unknown, has_any, words,
};
use super::row::{Cut, Row};
use super::{Reading, place, sheet};
use crate::board::{Board, Error};

/// `printed` is the size in the crate's own heading. Under that, the marks leave no doubt.
pub fn read(lines: &[TextLine], printed: Option<usize>) -> Result<Reading, Error> {
    let size = |it: &TextLine| it.lone_number().and_then(|n| n.parse().ok()).max(columns_named(it));
    let stated = printed.or_else(|| lines.iter().filter_map(size).max());
    let mut rows = line::trim(lines, &is_prose);
    if let [first, ..] = rows
        && let after_first = lines.partition_point(|line| line.number <= first.number)
        && let rest @ [next, ..] = line::trim(&lines[after_first..], &is_prose)
        && let labelled = labels::strip(rest, stated).map(|rows| rows.len().to_string())
        && (is_size_or_title(first, next) || labelled.as_deref() == Some(first.text.trim()))
        && labels::strip(rows, stated).is_none()
    {
        rows = rest;
    }
    let is_size_0 = rows.is_empty() && printed.is_some();
    let chosen = if is_size_0 { Candidate::default() } else { choose(candidates(rows, stated))? };
    chosen.check_shades()?;
    if printed.is_none() {
        chosen.check_meaning()?;
    }
    let blocked = chain(chosen.squares(Mark::Cross), chosen.squares(Mark::Hash));
    let board = Board::try_new(chosen.size)?.with_blocked(blocked)?;
    let line_of_row = chosen.rows.iter().map(|row| row.line).collect();
    place(board, &chosen.squares(Mark::Queen).collect_vec(), line_of_row)
}

/// Whether `line` is a number such as `10`, and not a row such as `1,,,` or `1000` above `0010`.
fn is_size_or_title(line: &TextLine, next: &TextLine) -> bool {
    let next_width = next.text.trim_matches(line::is_separator).chars().count();
    line.lone_number().is_some_and(|number| match number {
        "1" => line.text.trim_matches(' ') == number,
        _ => !number.starts_with('0') && (count_unknown(number) > 0 || number.len() != next_width),
    })
}

/// Whether this is no row: not even a labelled one, or one with a mistyped character or cell.
pub fn is_prose(line: &TextLine) -> bool {
    let faults = words(line.text).map(count_unknown).collect_vec();
    let unknown: usize = faults.iter().sum();
    // A slip is one character, or one short cell among several, as in `NaN,1,0,0`. But two
    // characters, such as `A1` or `#2`, are more likely a title than a row with a slip.
    let has_one_slip = (unknown == 1 && line.text.trim().len() != 2)
        || (unknown <= 3 && faults.len() > 3 && faults.contains(&unknown));
    let is_row = unknown == 0 || (has_one_slip && columns_named(line).is_none());
    let slips = usize::from(faults.len() > 3 && count_strays(line.text) > 0);
    let is_labelled = split_label(line).is_some_and(|(_, row)| count_unknown(row.text) <= slips);
    !is_row && !is_labelled && !is_like_a_position(line.text)
}

/// Whether this has slashes, at most two strays (the side to move, and a slip), and is no date.
fn is_like_a_position(text: &str) -> bool {
    let is_date = text.split('/').count() == 3
        && text.split('/').any(|it| it.trim().parse().is_ok_and(|it: u32| it > 3));
    text.contains('/') && !is_date && count_strays(&text.replace('/', "")) <= 2
}

/// The lines, cut in each way that applies to them.
fn candidates(lines: &[TextLine], stated: Option<usize>) -> Vec<Candidate> {
    let any = |test: fn(&str) -> bool| lines.iter().any(|line| test(line.text));
    // Labels and brackets show where the rows end.
    let uncropped = |rows: &[TextLine]| {
        sheet::candidates(rows, stated).into_iter().update(|it| it.may_be_cropped = false)
    };
    let unlabelled = labels::strip(lines, stated).unwrap_or_default();
    let mut all = uncropped(&unlabelled).collect_vec();
    let cut_groups = |groups: &[TextLine]| {
        all.extend(uncropped(groups));
        groups == lines
    };
    // If each line is one pair of brackets, cutting the lines would give the same again.
    if !(any(|it| has_any(it, line::CLOSING_BRACKETS)) && line::by_brackets(lines, cut_groups)) {
        all.extend(sheet::candidates(lines, stated));
    }
    if any(|line| has_any(line, BARS) && line.trim_matches(BARS) == line) {
        all.push(Candidate::cut(lines, Cut::Frameless));
    }
    // Each string is a row, `[".Q", ".."]`, unless the strings are single cells.
    if any(|line| has_any(line, QUOTES)) {
        let strings = lines.iter().flat_map(|it| it.text.split(QUOTES).map(|text| it.part(text)));
        let by_quotes = Candidate::cut(&strings.collect_vec(), Cut::Marks);
        all.extend((by_quotes.size > 1).then_some(by_quotes));
    }
    let worded = lines.iter().filter(|line| line.has_words());
    if worded.clone().all(|line| ranks(line).is_some()) {
        all.push(Candidate::new(worded.filter_map(ranks).flatten().map(Row::cut_rank)));
    }
    all
}

/// The ranks of a position in Forsyth-Edwards Notation: `1Q2/4/Q3/4 w - - 0 1`.
fn ranks<'a>(line: &TextLine<'a>) -> Option<Vec<TextLine<'a>>> {
    let mut fields = words(line.text);
    let ranks = fields.next()?;
    let is_position = fields.next().map_or(ranks.contains('/'), |next| matches!(next, "w" | "b"));
    is_position.then(|| ranks.split('/').map(|rank| line.part(rank)).collect())
}

/// The one candidate that is a square of marks. If none is, blames the one that comes nearest.
fn choose(candidates: Vec<Candidate>) -> Result<Candidate, Error> {
    let misfit = |it: &&Candidate| (it.rows.is_empty(), it.rows.len().abs_diff(it.size));
    let fault = candidates.iter().min_by_key(misfit).and_then(|it| it.check_shape().err());
    let mut squares = candidates.into_iter().filter(|it| it.check_shape().is_ok());
    let first = squares.next().ok_or(fault.unwrap_or(Error::NoBoard))?;
    let other = squares.find(|it| it.size != first.size || it.pieces().ne(first.pieces()));
    let Some(Candidate { size: other_size, .. }) = other else { return Ok(first) };
    let remedy = "write a mark on every square, and nothing around the rows";
    Err(Error::Ambiguous { size: first.size, other_size, remedy })
}
