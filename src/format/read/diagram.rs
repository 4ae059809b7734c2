//! Reading a drawn board: cut the text in each known way, and take the one board that comes out.

use std::mem::replace;

use itertools::Itertools;

use super::line::{
    CLOSING_BRACKETS, DELIMITERS, Line, Mark, OPENING_BRACKETS, QUOTES, is_drawn, is_separator,
    whole_decimal, words,
};
use super::row::{Cut, Row};
use super::table::Table;
use super::{Text, locate};
use crate::board::{Board, Error, Solution};

/// Below this size, the only solution is a single square, where a lone `x` is surely a block.
const MIN_SIZE_OF_CROSSES_AS_QUEENS: usize = 4;

pub struct Diagram {
    pub board: Board,
    line_of_row: Vec<usize>,
}

impl Diagram {
    pub fn solution(&self) -> Result<Solution, Error> {
        Solution::try_from(&self.board).map_err(|error| locate(error, &self.line_of_row))
    }
}

pub fn read(text: &Text) -> Result<Diagram, Error> {
    // The board of size 0 prints as its headings, or as one corner.
    let is_printed = !text.headings.is_empty();
    let may_have_no_rows = is_printed || text.frame.iter().any(|line| line.text.trim() == "+");
    let table = match choose(tables(text)) {
        Err(Error::NoBoard) if may_have_no_rows => Table::default(),
        table => table?,
    };
    if !is_printed {
        check_meaning(&table)?;
    }
    let line_of_row = table.rows.iter().map(|row| row.line).collect_vec();
    let blocked = table.squares(Mark::Cross).chain(table.squares(Mark::Hash));
    let board = Board::try_new(table.size)?.with_blocked(blocked)?;
    let board = board.with_queens(table.squares(Mark::Queen));
    Ok(Diagram { board: board.map_err(|error| locate(error, &line_of_row))?, line_of_row })
}

/// The text, cut in each way that applies to it.
fn tables(text: &Text) -> Vec<Table> {
    let (lines, unlabelled) = (&text.lines, text.unlabelled.as_ref());
    let mut tables = unlabelled.iter().flat_map(|rest| by_lines(&rest.lines)).collect_vec();
    if !unlabelled.is_some_and(|rest| rest.is_certain) {
        tables.extend(by_lines(lines));
        tables.extend(by_brackets(lines));
        tables.extend(by_quotes(lines));
        tables.extend(by_slashes(lines));
    }
    tables
}

/// The one table that is a square of marks. If none is, blames the one that comes nearest.
fn choose(tables: Vec<Table>) -> Result<Table, Error> {
    let (squares, others): (Vec<_>, Vec<_>) =
        tables.into_iter().partition(|table| table.check().is_ok());
    let mut boards = squares.into_iter().dedup_by(Table::has_same_squares);
    match (boards.next(), boards.next()) {
        (Some(table), None) => Ok(table),
        (Some(Table { size, .. }), Some(Table { size: other_size, .. })) => {
            let remedy = "write a mark on every square, and nothing around the rows";
            Err(Error::Ambiguous { size, other_size, remedy })
        }
        (None, _) => {
            let misfit =
                |table: &&Table| (table.rows.is_empty(), table.rows.len().abs_diff(table.size));
            let nearest = others.iter().min_by_key(misfit);
            Err(nearest.and_then(|table| table.check().err()).unwrap_or(Error::NoBoard))
        }
    }
}

/// Refuses a diagram that seems to use the marks of blocked squares for something else.
fn check_meaning(table: &Table) -> Result<(), Error> {
    let (size, count) = (table.size, |mark| table.squares(mark).count());
    let [queens, crosses, hashes] = [Mark::Queen, Mark::Cross, Mark::Hash].map(count);
    if queens == 0
        && crosses == size
        && size >= MIN_SIZE_OF_CROSSES_AS_QUEENS
        && Board::try_new(size)?.with_queens(table.squares(Mark::Cross)).is_ok()
    {
        return Err(Error::QueensOrBlocked);
    }
    let has_no_empty_square = table.rows.iter().all(|row| row.pieces.len() == size);
    if hashes > 0 && has_no_empty_square && queens < size {
        return Err(Error::EmptyOrBlocked);
    }
    Ok(())
}

/// Each line is a row, of marks or of decimals.
fn by_marks(lines: &[Line]) -> Vec<Table> {
    let has_decimal = |line: &Line| {
        let has = |c: &char| line.text.contains(*c);
        ['.', 'e', 'E'].iter().any(has)
            && ['0', '1'].iter().any(has)
            && words(line.text).any(|word| whole_decimal(word).is_some())
    };
    let decimals = lines.iter().any(has_decimal).then_some(Cut::Decimals);
    [Cut::Marks].into_iter().chain(decimals).map(|cut| Table::cut(lines, cut)).collect()
}

/// Each line is a row. If the text is a sheet, its blank cells may be squares or mere padding.
fn by_lines(lines: &[Line]) -> Vec<Table> {
    let Some(sheet) = sheet_with_blanks(lines) else { return by_marks(lines) };
    let rows = || sheet.rows.iter();
    let may_be_squares = if rows().any(|row| row.empty_mark.is_some()) {
        rows().map(|row| row.blanks).sum::<usize>() > rows().map(Row::marks).sum()
    } else {
        // Padding is never between two marks. It may be whole rows or the ends of rows, but not both.
        let has_margin = rows().any(|row| row.blanks > 0 && !row.is_blank());
        let has_gap = |row: &Row| row.pieces.windows(2).any(|pair| pair[0].0 + 1 < pair[1].0);
        let is_blank = |row: &Row| has_margin && row.is_blank() && row.width >= sheet.size;
        if sheet.check().is_ok() || rows().any(|row| has_gap(row) || is_blank(row)) {
            return vec![sheet];
        }
        true
    };
    may_be_squares.then_some(sheet).into_iter().chain(by_marks(lines)).collect()
}

fn sheet_with_blanks(lines: &[Line]) -> Option<Table> {
    let is_in_two_rows = |&delimiter: &char| {
        let with_delimiter = lines.iter().filter(|line| line.text.contains(delimiter));
        with_delimiter.filter(|line| is_drawn(line.text)).nth(1).is_some()
    };
    let delimiter = DELIMITERS.into_iter().find(is_in_two_rows)?;
    let has_blank = |line: &Line| {
        let mut after_delimiter = true;
        let mut marks = line.text.chars().filter(|&c| c == delimiter || !is_separator(c));
        marks.any(|c| replace(&mut after_delimiter, c == delimiter) && c == delimiter)
            || after_delimiter
    };
    let sheet = lines.iter().any(has_blank).then(|| Table::cut(lines, Cut::Sheet(delimiter)));
    sheet.filter(|sheet| sheet.rows.iter().any(|row| row.blanks > 0))
}

/// Each innermost pair of brackets is a row, however the lines break: `[[0, 1], [0, 0]]`.
fn by_brackets(lines: &[Line]) -> Vec<Table> {
    let is_one_pair = |line: &Line| {
        let inside = line.text.trim_matches(is_separator);
        let has = |text: &str, brackets: [char; 3]| brackets.iter().any(|&c| text.contains(c));
        has(line.text, OPENING_BRACKETS) == has(line.text, CLOSING_BRACKETS)
            && !has(inside, CLOSING_BRACKETS)
    };
    if lines.iter().all(is_one_pair) {
        return Vec::new();
    }
    let (mut rows, mut is_open) = (Vec::<(usize, String)>::new(), false);
    for line in lines {
        for part in line.text.split_inclusive(CLOSING_BRACKETS) {
            match rows.last_mut().filter(|_| is_open) {
                Some((_, row)) => row.extend([" ", part]),
                None => rows.push((line.number, part.to_owned())),
            }
            is_open =
                (is_open || part.contains(OPENING_BRACKETS)) && !part.ends_with(CLOSING_BRACKETS);
        }
    }
    by_marks(&rows.iter().map(|(number, text)| Line { number: *number, text }).collect_vec())
}

/// Each string is a row: `[".Q", ".."]`.
fn by_quotes(lines: &[Line]) -> Option<Table> {
    let strings = |line: &Line<'_>| line.text.split(QUOTES).count() / 2;
    let is_strings =
        |line: &Line| QUOTES.iter().any(|&c| line.text.contains(c)) && is_drawn(line.text);
    let (quoted, title): (Vec<Line>, Vec<Line>) = lines.iter().partition(|line| is_strings(line));
    // A row has as many squares as there are rows. Shorter strings are single cells.
    let count: usize = quoted.iter().map(strings).sum();
    let bytes: usize = quoted.iter().map(|line| line.text.len()).sum();
    if count <= 1 || count > bytes / count {
        return None;
    }
    let rows = quoted.iter().flat_map(|line| line.text.split(QUOTES).map(|text| line.part(text)));
    let lines = title.into_iter().merge_by(rows, |one, other| one.number < other.number);
    Some(Table::new(lines.map(|line| Row::cut(line, Cut::Marks))))
}

/// Forsyth-Edwards Notation, where a slash ends a row: `1Q2/4/Q3/4 w - - 0 1`.
fn by_slashes(lines: &[Line]) -> Option<Table> {
    let mut written = lines.iter().filter(|line| words(line.text).next().is_some());
    let last = written.next_back()?;
    let mut fields = words(last.text);
    let ranks = fields.next()?;
    if !fields.next().map_or(ranks.contains('/'), |to_move| matches!(to_move, "w" | "b")) {
        return None;
    }
    let cut = |line: Line, ranks: &str| {
        ranks.split('/').map(|rank| Row::cut(line.part(rank), Cut::Fen)).collect_vec()
    };
    // A position in the title is cut too, so that it isn't passed over.
    let title = written.flat_map(|&line| {
        let position = cut(line, words(line.text).next().unwrap_or_default());
        let is_position =
            position.len() > 1 && position.iter().all(|row| row.width == position.len());
        if is_position { position } else { vec![Row::cut(line, Cut::Marks)] }
    });
    Some(Table::new(title.chain(cut(*last, ranks))))
}
