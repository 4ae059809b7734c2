//! Reading a drawn board: cut the text in each known way, and take the one board that comes out.

use itertools::Itertools;

use super::candidate::{Candidate, Cut, Row};
use super::line::{CLOSING_BRACKETS, DELIMITERS, Mark, OPENING_BRACKETS, QUOTES, TextLine, words};
use super::{labels, locate, sheet};
use crate::board::{Board, Error, Solution};

/// Below this size, the only solution is a single square, where a lone `x` is surely a block.
const MIN_SIZE_OF_CROSSES_AS_QUEENS: usize = 4;

pub struct Diagram {
    pub board: Board,
    line_of_row: Vec<usize>,
}

impl Diagram {
    /// What the crate printed may have no rows, and its marks leave no doubt.
    pub fn read(lines: &[TextLine], is_printed: bool) -> Result<Self, Error> {
        let candidate = match choose(candidates(lines.to_vec())) {
            Err(Error::NoBoard) if is_printed => Candidate::default(),
            candidate => candidate?,
        };
        if !is_printed {
            check_meaning(&candidate)?;
        }
        let line_of_row = candidate.rows.iter().map(|row| row.line).collect_vec();
        let blocked = candidate.squares(&[Mark::Cross, Mark::Hash]);
        let board = Board::try_new(candidate.size)?.with_blocked(blocked)?;
        let board = board.with_queens(candidate.squares(&[Mark::Queen]));
        Ok(Self { board: board.map_err(|error| locate(error, &line_of_row))?, line_of_row })
    }

    pub fn solution(self) -> Result<Solution, Error> {
        Solution::try_from(&self.board).map_err(|error| locate(error, &self.line_of_row))
    }
}

/// The text, cut in each way that applies to it.
fn candidates(mut lines: Vec<TextLine>) -> Vec<Candidate> {
    let has_footer = labels::drop_footer(&mut lines);
    let unlabelled = labels::strip(&lines, has_footer);
    let mut candidates = unlabelled.map_or(Vec::new(), |lines| sheet::candidates(&lines));
    // From three rows on, the labels can't all be marks.
    if candidates.iter().any(|candidate| candidate.size > 2 && candidate.check().is_ok()) {
        return candidates;
    }
    candidates.extend(sheet::candidates(&lines));
    candidates.extend(by_brackets(&lines));
    candidates.extend(by_quotes(&lines));
    candidates.extend(by_slashes(&lines));
    candidates
}

/// The one candidate that is a square of marks. If none is, blames the one that comes nearest.
fn choose(candidates: Vec<Candidate>) -> Result<Candidate, Error> {
    let misfit = |candidate: &&Candidate| {
        (candidate.rows.is_empty(), candidate.rows.len().abs_diff(candidate.size))
    };
    let fault = candidates.iter().min_by_key(misfit).and_then(|candidate| candidate.check().err());
    let are_same = |one: &Candidate, other: &Candidate| {
        one.rows.iter().map(|row| &row.pieces).eq(other.rows.iter().map(|row| &row.pieces))
    };
    let mut boards =
        candidates.into_iter().filter(|candidate| candidate.check().is_ok()).dedup_by(are_same);
    match (boards.next(), boards.next()) {
        (Some(candidate), None) => Ok(candidate),
        (Some(Candidate { size, .. }), Some(Candidate { size: other_size, .. })) => {
            let remedy = "write a mark on every square, and nothing around the rows";
            Err(Error::Ambiguous { size, other_size, remedy })
        }
        (None, _) => Err(fault.unwrap_or(Error::NoBoard)),
    }
}

/// Refuses a diagram that seems to use the marks of blocked squares for something else.
fn check_meaning(candidate: &Candidate) -> Result<(), Error> {
    let (size, count) = (candidate.size, |mark| candidate.squares(&[mark]).count());
    let [queens, crosses, hashes] = [Mark::Queen, Mark::Cross, Mark::Hash].map(count);
    if queens == 0
        && crosses == size
        && size >= MIN_SIZE_OF_CROSSES_AS_QUEENS
        && Board::try_new(size)?.with_queens(candidate.squares(&[Mark::Cross])).is_ok()
    {
        return Err(Error::QueensOrBlocked);
    }
    let has_no_empty_square = candidate.rows.iter().all(|row| row.pieces.len() == size);
    if hashes > 0 && has_no_empty_square && queens < size {
        return Err(Error::EmptyOrBlocked);
    }
    Ok(())
}

/// Each innermost pair of brackets is a row, however the lines break: `[[0, 1], [0, 0]]`.
fn by_brackets(lines: &[TextLine]) -> Vec<Candidate> {
    if !lines.last().is_some_and(|last| last.text.contains(CLOSING_BRACKETS)) {
        return Vec::new();
    }
    let (mut rows, mut is_open) = (Vec::<(usize, String)>::new(), false);
    for line in lines {
        for part in line.text.split_inclusive(CLOSING_BRACKETS) {
            match rows.last_mut().filter(|_| is_open) {
                Some((_, row)) => row.extend([" ", part]),
                // A delimiter between two rows is no blank cell.
                None => rows.push((line.number, part.trim_start_matches(DELIMITERS).to_owned())),
            }
            is_open =
                (is_open || part.contains(OPENING_BRACKETS)) && !part.ends_with(CLOSING_BRACKETS);
        }
    }
    let rows = rows.iter().map(|(number, text)| TextLine { number: *number, text }).collect_vec();
    if rows == lines { Vec::new() } else { sheet::candidates(&rows) }
}

/// Each string is a row: `[".Q", ".."]`. Strings of one mark are cells.
fn by_quotes(lines: &[TextLine]) -> Option<Candidate> {
    lines.iter().rfind(|line| line.has_words()).filter(|last| last.text.contains(QUOTES))?;
    let strings = lines.iter().flat_map(|line| line.text.split(QUOTES).map(|text| line.part(text)));
    Some(Candidate::new(strings.map(|line| Row::cut(line, Cut::Marks))))
        .filter(|candidate| candidate.size > 1)
}

/// Forsyth-Edwards Notation, where a slash ends a row: `1Q2/4/Q3/4 w - - 0 1`.
fn by_slashes(lines: &[TextLine]) -> Option<Candidate> {
    let ranks = |line: &TextLine<'_>| -> Option<Vec<Row>> {
        let mut fields = words(line.text);
        let ranks = fields.next()?;
        let is_position =
            fields.next().map_or(ranks.contains('/'), |next| matches!(next, "w" | "b"));
        is_position.then(|| ranks.split('/').map(|rank| Row::cut_rank(line.part(rank))).collect())
    };
    let size = ranks(lines.iter().rfind(|line| line.has_words())?)?.len();
    // An earlier position is cut too, so that it doesn't pass for a title.
    Some(Candidate::new(lines.iter().flat_map(|line| {
        let rows = ranks(line).filter(|rows| rows.len() == size);
        rows.unwrap_or_else(|| vec![Row::cut(*line, Cut::Marks)])
    })))
}
