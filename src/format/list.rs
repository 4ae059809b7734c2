//! Reading a list of columns.

use super::{Line, is_separator, locate};
use crate::board::{Error, Solution};

fn words<'a>(line: &Line<'a>) -> impl Iterator<Item = &'a str> + use<'a> {
    line.text.split(is_separator).filter(|word| !word.is_empty())
}

fn is_number(word: &str) -> bool {
    word.bytes().all(|byte| byte.is_ascii_digit())
}

/// The lines below any title, if they are a list and not a diagram.
///
/// Digits are marks too, so the shape decides: a list is one line, or has one column a line, or is
/// wrapped with most of its columns above 1.
pub(super) fn find<'a>(lines: &'a [Line<'a>]) -> Option<&'a [Line<'a>]> {
    let is_title = |line: &&Line| line.text.contains(|c: char| c.is_alphabetic() && !"QqXx".contains(c));
    let titles = lines.iter().take(lines.len().saturating_sub(1)).take_while(is_title).count();
    let body = &lines[titles..];
    let rows: Vec<Vec<&str>> = body.iter().map(|line| words(line).collect()).collect();
    let all = || rows.iter().flatten().copied();
    let is_list = match rows.iter().filter(|row| !row.is_empty()).count() {
        0 => body.iter().any(|line| line.text.contains(['[', '('])),
        // A lone 1 is a queen on the smallest board.
        1 => all().any(is_number) && all().ne(["1"]),
        height => {
            let is_column = |word: &str| is_number(word) && word.len() != height && word > "1";
            let is_upright = all().count() == height && all().any(|word| word == "0" || word == "1");
            is_upright && all().all(is_number) || 2 * all().filter(|w| is_column(w)).count() >= all().count()
        }
    };
    is_list.then_some(body)
}

pub(super) fn read(lines: &[Line]) -> Result<Solution, Error> {
    let (mut columns, mut line_of_row) = (Vec::new(), Vec::new());
    for line in lines {
        for word in words(line) {
            let refusal = || Error::NotAColumn { word: word.to_owned(), row: columns.len() };
            let column: usize = word.parse().map_err(|_| refusal().on_line(line.number))?;
            columns.push(column);
            line_of_row.push(line.number);
        }
    }
    Solution::try_from(columns).map_err(|error| locate(error, &line_of_row))
}
