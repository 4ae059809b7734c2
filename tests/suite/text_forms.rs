//! Every form of text, at every size and in combination, reads as the board that was written.

use fastrand::Rng;
use itertools::Itertools;
use queens::{Board, Error, Order, Solution};

const SIZES: [usize; 14] = [1, 2, 3, 4, 5, 6, 8, 9, 10, 11, 12, 27, 28, 53];

#[test]
fn printed_boards_read_back_whatever_is_on_them() {
    let like_a_solution = Board::new(4).with_blocked([1, 3, 0, 2].into_iter().enumerate()).unwrap();
    let all_blocked = crate::common::blocking(&Board::new(5), |_, _| true);
    let random = (0..200).map(|seed| crate::common::small_board(12, seed));
    for board in random.chain([like_a_solution, all_blocked]) {
        assert_eq!(board.to_string().parse(), Ok(board));
    }
}

fn pick<T: Copy>(rng: &mut Rng, choices: &[T]) -> T {
    choices[rng.usize(..choices.len())]
}

/// `a`, ..., `z`, `aa`, `ab` and so on.
fn file(column: usize) -> String {
    let letter = char::from(b'a' + (column % 26) as u8);
    if column < 26 { letter.into() } else { format!("{}{letter}", file(column / 26 - 1)) }
}

type Cells = Vec<Vec<String>>;

fn cells(board: &Board, [queen, empty, blocked]: [&str; 3]) -> Cells {
    let mut cells = vec![vec![empty.to_owned(); board.size()]; board.size()];
    board.queens().for_each(|(row, column)| cells[row][column] = queen.into());
    board.blocked().for_each(|(row, column)| cells[row][column] = blocked.into());
    cells
}

/// Half of the time, adds a chess board's labels or a data frame's.
fn maybe_labelled(mut cells: Cells, rng: &mut Rng) -> Cells {
    let (n, is_chess) = (cells.len(), rng.bool());
    if rng.bool() {
        for (row, cells) in cells.iter_mut().enumerate() {
            cells.insert(0, if is_chess { n - row } else { row }.to_string());
        }
        let names = (0..n).map(|column| if is_chess { file(column) } else { column.to_string() });
        let place = if is_chess && rng.bool() { n } else { 0 };
        cells.insert(place, [" ".to_owned()].into_iter().chain(names).collect());
    }
    cells
}

fn join(cells: &Cells, [open, between, close]: [&str; 3], between_rows: &str) -> String {
    cells.iter().map(|row| format!("{open}{}{close}", row.join(between))).join(between_rows)
}

/// The board as a diagram, in a random form.
fn draw(board: &Board, rng: &mut Rng) -> String {
    let n = board.size();
    let [queen, blocked] = [pick(rng, &["Q", "q", "♛", "1"]), pick(rng, &["x", "X", "#"])];
    let with_empty = |empty| cells(board, [queen, empty, blocked]);
    let marked = with_empty(pick(rng, &[".", "0", "_", "-", "·", "□"]));
    let between = pick(rng, &[" ", "  ", ",", ", ", ";", "\t"]);
    let decimals =
        pick(rng, &[["1.", "0.", "x"], ["1.0", "0.0", "x"], ["1.00e+00", "0.00e+00", "x"]]);
    match rng.usize(..12) {
        0 => join(&marked, ["", pick(rng, &["", between]), pick(rng, &["", between])], "\n"),
        1 => join(&maybe_labelled(marked, rng), ["", between, ""], "\n"),
        2 => join(&maybe_labelled(cells(board, decimals), rng), ["", between, ""], "\n"),
        3 if n > 1 => {
            let sheet =
                pick(rng, &[["", ",", ""], ["", ";", ""], ["", "\t", ""], ["\"", "\",\"", "\""]]);
            let mut cells = maybe_labelled(with_empty(""), rng);
            if cells.len() == n {
                cells.insert(0, (0..n).map(file).collect());
            }
            join(&cells, sheet, "\n")
        }
        4 => {
            let rule = pick(rng, &["+---", "----", " ---", "|---", "===="]).repeat(n);
            let grid = maybe_labelled(with_empty(pick(rng, &[" ", "."])), rng);
            format!("{rule}\n{}\n{rule}", join(&grid, ["| ", " | ", " |"], &format!("\n{rule}\n")))
        }
        5 => format!("{}\n{}", join(&marked, ["", between, ""], "\n"), "-".repeat(2 * n + 1)),
        6 => {
            let row = pick(
                rng,
                &[["[", ", ", "]"], ["{", ",", "}"], ["['", "', '", "']"], ["[\n", ",\n", "\n]"]],
            );
            format!("[{}]", join(&marked, row, pick(rng, &[", ", ",\n"])))
        }
        7 => {
            let row = pick(rng, &[["\"", "", "\""], ["'", " ", "'"]]);
            format!("[{}]", join(&marked, row, pick(rng, &[", ", ",\n"])))
        }
        8 => {
            // NumPy wraps a long row.
            let wrap = |row: &Vec<String>| row.chunks(20).map(|part| part.join(" ")).join("\n  ");
            format!(
                "[{}]",
                cells(board, decimals).iter().map(|row| format!("[{}]", wrap(row))).join("\n ")
            )
        }
        9 => {
            let runs = |row: &Vec<String>| {
                let run = |(count, mark): (usize, &String)| match mark.as_str() {
                    "" => count.to_string(),
                    mark => mark.repeat(count),
                };
                row.iter().dedup_with_count().map(run).join("")
            };
            let ranks = cells(board, ["Q", "", blocked]).iter().map(runs).join("/");
            ranks + if n == 1 || rng.bool() { " w - - 0 1" } else { "" }
        }
        10 if n > 1 => {
            let rule = format!("\n{}\n", "-".repeat(4 * n - 3));
            join(&with_empty(" "), ["", " | ", ""], pick(rng, &["\n", &rule]))
        }
        _ => board.to_string(),
    }
}

/// The solution as a list, in a random form.
fn list(solution: &Solution, rng: &mut Rng) -> String {
    let n = solution.len();
    let between = pick(rng, &[" ", ",", ", ", ";", "\t", "\n", ",\n"]);
    let mut entries = solution.iter().map(usize::to_string).collect_vec();
    match rng.usize(..5) {
        2 if n > 1 => entries = solution.iter().enumerate().map(|it| format!("{it:?}")).collect(),
        0 => entries.iter_mut().for_each(|entry| *entry += ".0"),
        1 => {
            let squares = solution.iter().enumerate();
            entries =
                squares.map(|(row, &column)| format!("{}{}", file(column), n - row)).collect();
            rng.shuffle(&mut entries);
        }
        _ => {}
    }
    let [open, close] = pick(rng, &[["", ""], ["[", "]"], ["(", ")"], ["{\n", "\n}"]]);
    format!("{open}{}{close}", entries.join(between))
}

/// The text between a random title and remark, as a random editor saves it.
fn dress(text: &str, size: usize, rng: &mut Rng) -> String {
    let titles =
        ["My puzzle", "Test", "4x4", "No. 1, by O'Neil (2026)", "Two\nlines", "Puzzle\n======"];
    let title = match rng.usize(..6) {
        0 | 1 => format!("{}\n{}", pick(rng, &titles), pick(rng, &["", "\n"])),
        2 => format!("{}\n", pick(rng, &[size, size, 1])),
        _ => String::new(),
    };
    let [before, after] =
        pick(rng, &[["", ""], ["", "\n"], ["\u{feff}", "\n\n"], ["```\n", "\n```"]]);
    let remark = pick(rng, &["", "", "\nAttacking pairs: 0", "\n\nSolution 1 of 92\n(3 ms)"]);
    format!("{before}{title}{text}{remark}{after}")
        .replace('\n', pick(rng, &["\n", "\r\n", "\r", "\n  "]))
}

fn random_board(rng: &mut Rng) -> Board {
    let (n, percent) = (pick(rng, &SIZES), pick(rng, &[0, 0, 5, 30, 90, 100]));
    let board = crate::common::at_random(n, rng.usize(..=n), rng.u64(..));
    crate::common::blocking(&board, |_, _| rng.u32(..100) < percent)
}

/// Such a line may be a title, the queen of the smallest board, or one column of a list.
fn has_a_line_of_1(text: &str) -> bool {
    text.split(['\u{feff}', '\r', '\n']).any(|line| line.trim() == "1")
}

#[test]
fn a_diagram_in_any_form_reads_as_the_same_board() {
    for seed in 0..10_000 {
        let rng = &mut Rng::with_seed(seed);
        let board = random_board(rng);
        let n = board.size();
        let text = dress(&draw(&board, rng), n, rng);
        let (queens, blocked) = (board.num_queens_placed(), board.blocked().count());
        let is_right = match text.parse::<Board>() {
            Ok(read) => read == board,
            Err(Error::QueensOrBlocked) => {
                queens == 0 && Board::new(n).with_queens(board.blocked()).is_ok_and(|b| b.is_goal())
            }
            Err(Error::EmptyOrBlocked) => queens < n && queens + blocked == n * n,
            // The labels 0 and 1 are marks too.
            Err(Error::Ambiguous { .. }) => n <= 2,
            Err(_) => n == 1 && has_a_line_of_1(&text),
        };
        assert!(is_right, "{text}\ngave: {:?}", text.parse::<Board>());
    }
}

#[test]
fn a_sheet_with_spare_rows_or_delimiters_is_never_another_board() {
    let mut read = 0;
    for seed in 0..3000 {
        let rng = &mut Rng::with_seed(seed);
        let board = random_board(rng);
        let (n, delimiter) = (board.size(), pick(rng, &[",", ";", "\t"]));
        let [above, below] = [(); 2].map(|()| pick(rng, &[0, 0, 0, 1, 2]));
        let has_last = rng.bool();
        // One spare row and one spare column make a square, which is read as it stands.
        let is_full = board.num_queens_placed() + board.blocked().count() == n * n;
        if n == 1 || (has_last && above + below == 1 && !is_full) {
            continue;
        }
        let blank = |rows| vec![vec![String::new(); n]; rows];
        let rows = [blank(above), cells(&board, ["Q", "", "x"]), blank(below)].concat();
        let text = join(&rows, ["", delimiter, if has_last { delimiter } else { "" }], "\n");
        if let Ok(other) = text.parse::<Board>() {
            assert_eq!(other, board, "{text}");
            read += 1;
        }
    }
    assert!(read > 200, "only {read} were read");
}

#[test]
fn a_cropped_sheet_is_read_only_if_it_looks_whole() {
    let mut squares = 0;
    for seed in 0..5000 {
        let rng = &mut Rng::with_seed(seed);
        let n = rng.usize(4..=9);
        let board = crate::common::at_random(n, rng.usize(1..n), seed);
        let board = crate::common::blocking(&board, |_, _| rng.usize(..30) == 0);
        let marks = board.queens().chain(board.blocked()).collect_vec();
        let (bottom, right) = marks.iter().fold((0, 0), |a, b| (b.0.max(a.0), b.1.max(a.1)));
        let cells = cells(&board, ["Q", "", "x"]);
        let cropped = cells[..=bottom].iter().map(|row| row[..=right].to_vec()).collect();
        let text = join(&cropped, ["", pick(rng, &[",", ";", "\t"]), ""], "\n");
        let corners = [(0, 0), (0, right), (bottom, 0), (bottom, right)];
        let looks_whole = bottom == right
            && (board.num_queens_placed() > bottom || corners.iter().all(|it| marks.contains(it)));
        // A lone queen with no delimiter around it is the smallest solution, after a margin.
        let is_lone = marks.len() == 1 && bottom.min(right) == 0;
        assert!(looks_whole || is_lone || text.parse::<Board>().is_err(), "{text}");
        squares += usize::from(bottom == right && bottom < n - 1);
    }
    assert!(squares > 100, "only {squares} were cropped to a square");
}

#[test]
fn a_list_with_open_rows_reads_as_the_same_board() {
    for seed in 0..1000 {
        let rng = &mut Rng::with_seed(seed);
        let n = pick(rng, &SIZES[3..]);
        let board = crate::common::at_random(n, rng.usize(..=n), seed);
        let mut entries = vec![pick(rng, &["-1", "None", "null"]).to_owned(); n];
        board.queens().for_each(|(row, column)| entries[row] = column.to_string());
        let form = pick(rng, &[["", " ", ""], ["[", ", ", "]"], ["[\n", ",\n", "\n]"]]);
        let text = dress(&join(&vec![entries], form, ""), n, rng);
        assert_eq!(text.parse(), Ok(board), "{text}");
    }
}

/// One slip must not turn a row, a list or a whole second board into a title or a remark.
#[test]
fn a_mistyped_text_is_never_another_board() {
    for seed in 0..4000 {
        let rng = &mut Rng::with_seed(seed);
        let solutions = Board::new(rng.usize(4..=11)).solutions_in(Order::Seeded(seed % 50));
        let [one, other] = solutions.take(2).collect_array().unwrap();
        let (form, is_list) = (rng.u64(..), rng.bool());
        let write = |solution: &Solution| {
            let rng = &mut Rng::with_seed(form);
            if is_list { list(solution, rng) } else { draw(&solution.into(), rng) }
        };
        let mut mistyped = write(&one).chars().collect_vec();
        let place = pick(rng, &mistyped.iter().positions(|&c| c != '\n').collect_vec());
        mistyped[place] = pick(rng, &['o', 'l', '?', '*']);
        let mistyped = String::from_iter(mistyped);
        assert!(mistyped.parse().ok().is_none_or(|it: Board| it == (&one).into()), "{mistyped}");
        for text in [[&mistyped, &write(&other)], [&write(&other), &mistyped]] {
            let text = text.iter().join("\n");
            assert!(text.parse::<Board>().is_err(), "{text}");
        }
    }
}

#[test]
fn a_solution_in_any_form_reads_as_the_same_solution() {
    for seed in 0..5000 {
        let rng = &mut Rng::with_seed(seed);
        let n = pick(rng, &SIZES);
        let Some(solution) = Board::new(n).solutions_in(Order::Seeded(seed)).next() else {
            continue;
        };
        let text = if rng.bool() { list(&solution, rng) } else { draw(&(&solution).into(), rng) };
        let text = dress(&text, n, rng);
        let is_right = match text.parse::<Solution>() {
            Ok(read) => read == solution && (n == 1 || text.parse() == Ok(Board::from(&solution))),
            // With one number a line, the size may be a column, and a column the size.
            Err(Error::Ambiguous { .. }) => n == 1 || has_a_line_of_1(&text),
            Err(_) => n == 1 && has_a_line_of_1(&text),
        };
        assert!(is_right, "{text}\ngave: {:?}", text.parse::<Solution>());
    }
}
