//! Reading a list of columns.

use itertools::Itertools;

use super::diagram::is_drawn;
use super::{Line, is_number, is_separator, locate};
use crate::board::{Error, Solution};

fn words<'a>(line: &Line<'a>) -> impl Iterator<Item = &'a str> + use<'a> {
    line.text.split(is_separator).filter(|word| !word.is_empty())
}

/// The lines below any title, if they are a list and not a diagram.
///
/// 0 and 1 are marks too, so the shape decides: a list is one line, or has one column a line, or is
/// wrapped with half of its columns or more above 1.
pub(super) fn find<'a>(lines: &'a [Line<'a>]) -> Option<&'a [Line<'a>]> {
    let is_title = |line: &&Line| !words(line).all(is_number) && !is_drawn(line);
    let titles = lines.iter().take(lines.len().saturating_sub(1)).take_while(is_title).count();
    let body = &lines[titles..];
    let all = || body.iter().flat_map(words);
    let are_half =
        |test: &dyn Fn(&str) -> bool| 2 * all().filter(|word| test(word)).count() >= all().count();
    let is_list = match body.iter().filter(|line| words(line).next().is_some()).count() {
        0 => body.iter().any(|line| line.text.contains(['[', '('])),
        // A lone 1 is a queen on the smallest board.
        1 => are_half(&is_number) && all().ne(["1"]),
        height if height == all().count() => {
            all().all(is_number) && all().contains(&"1") && !all().all_equal()
        }
        _ => are_half(&|word| is_number(word) && word != "0" && word != "1"),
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
