//! Whatever is printed or stored reads back equal, and so does what people type.

use queens::{Board, Solution, queens};

const GRID: &str = "\
+---+---+---+---+
|   | Q |   |   |
+---+---+---+---+
|   |   |   | Q |
+---+---+---+---+
| Q |   |   |   |
+---+---+---+---+
|   |   | Q |   |
+---+---+---+---+";

const MATRIX: &str = "\
Board size: 4
Number of queens placed: 1
[0, 1, 0, 0]
[0, 0, 0, 0]
[x, 0, 0, x]
[0, 0, 0, 0]";

fn board() -> Board {
    Board::new(4).add_queen(0, 1).unwrap().with_blocked([(2, 0), (2, 3)]).unwrap()
}

/// The text as editors and people change it.
fn variants(text: &str) -> Vec<String> {
    let mut variants = vec![
        text.to_owned(),
        text.replace('\n', "\r\n") + "\r\n",
        text.replace('\n', "\r"),
        format!("\u{feff}{text}"),
        format!("\t  {}  ", text.replace('\n', " \n\t  ")),
        format!("\n\n{}\n\n", text.replace('\n', "\n\n")),
        format!("```text\n{text}\n```"),
        text.to_lowercase(),
        text.to_uppercase(),
    ];
    let titles =
        ["My puzzle", "Test", "4x4", "# Queens, no. 1", "Puzzle 12\nby me", "A | B", "2026"];
    variants.extend(titles.map(|title| format!("{title}\n{text}")));
    variants.extend(["Attacking pairs: 0", "-----\nn = 4"].map(|it| format!("{text}\n{it}")));
    variants
}

#[test]
fn the_printed_forms_are_fixed() {
    let solution = queens(4).next().unwrap();
    assert_eq!(solution.to_string(), GRID);
    assert_eq!(format!("{solution:?}"), "[1, 3, 0, 2]");
    assert_eq!(board().to_string(), MATRIX);
    assert_eq!(format!("{:#}", board()), MATRIX);
}

#[test]
fn whatever_is_printed_reads_back_equal() {
    for board in (0..500).map(|seed| crate::common::small_board(12, seed)) {
        assert_eq!(board.to_string().parse(), Ok(board));
    }
    for solution in [0, 1, 4, 5, 10, 11, 12, 100].into_iter().flat_map(|n| queens(n).take(5)) {
        assert_eq!(solution.to_string().parse(), Ok(Board::from(&solution)));
        let board = Board::from(&solution);
        for text in [
            solution.to_string(),
            format!("{solution:?}"),
            format!("{solution:#?}"),
            board.to_string(),
        ] {
            assert_eq!(text.parse().as_ref(), Ok(&solution), "{text}");
        }
    }
}

#[test]
fn typed_diagrams_read_like_clean_ones() {
    for text in [
        MATRIX,
        ".Q..\n....\nx..x\n....",
        "_ ♛ _ _\n_ _ _ _\n# _ _ #\n_ _ _ _",
        "-,♕,-,-\n-,-,-,-\nX,-,-,X\n-,-,-,-\n,,,",
        "0;1;0;0;\n0;0;0;0;\nx;0;0;x;\n0;0;0;0;",
        ".\tq\t.\t.\n.\t.\t.\t.\nx\t.\t.\tx\n.\t.\t.\t.",
        "-Q--\n----\n#--#\n----",
        "⬜👑⬜⬛\n⬛⬜\u{fe0f}⬛⬜\n❌⬛⬜❌\n⬛⬜⬛⬜",
        "  | Q |   |  \n--+---+---+--\n  |   |   |  \nx |   |   | x\n  |   |   |  ",
        "|.Q..|\n|....|\n|x..x|\n|....|",
    ] {
        for text in variants(text) {
            assert_eq!(text.parse(), Ok(board()), "{text}");
        }
    }
}

#[test]
fn the_blank_cells_of_a_sheet_are_squares() {
    for text in ["\tQ\t\t\n\t\t\t\n\t\t\t\n\t\t\t", "Title\r\n;1;;\r\n;;;\r\n;;;\r\n;;;\r\n"] {
        assert_eq!(text.parse(), Board::new(4).add_queen(0, 1), "{text}");
    }
    assert_eq!(",,,Q\n,,,\n,,,\n,,,".parse(), Board::new(4).add_queen(0, 3));
    assert_eq!(",,,\n,,,\n,,,\nQ,,,".parse(), Board::new(4).add_queen(3, 0));
    assert_eq!(",1,,\n,,,1\n1,,,\n,,1,".parse(), Solution::try_from([1, 3, 0, 2]));
    assert_eq!(
        "Board size: 2\n\tx,Q,\n\tx,x,".parse(),
        Board::new(2).with_blocked([(0, 0), (1, 0), (1, 1)]).unwrap().add_queen(0, 1)
    );
    assert_eq!("\tQ".parse(), Board::new(1).add_queen(0, 0));
}

#[test]
fn typed_solutions_read_like_clean_ones() {
    let lists = [
        "1 3 0 2",
        "1.0 3e0 0. 2.00",
        "[(1, 3), (0, 1), (3, 2), (2, 0)]",
        "0 1\n1 3\n2 0\n3 2",
        "[1, 3, 0, 2]",
        "(1,3,0,2)",
        "1;3;0;2;",
        "[\n1,\n3,\n0,\n2\n]",
        "1 3\n0 2",
    ];
    for text in lists.into_iter().chain([
        GRID,
        "0100\n0001\n1000\n0010",
        "0 1 0 0\n0 0 0 1\n1 0 0 0\n0 0 1 0",
    ]) {
        // A number above a list is a part of it.
        for text in variants(text).iter().filter(|text| !text.starts_with("2026")) {
            assert_eq!(text.parse::<Solution>().map(Vec::from), Ok(vec![1, 3, 0, 2]), "{text}");
        }
    }
}

#[test]
fn a_bad_diagram_is_refused_with_its_line_and_square() {
    for (text, message) in [
        ("", "the text holds no board"),
        (
            "Title\n\n.Q..\n...\n....\n....",
            "line 4: row 1 has 3 squares, not 4: square (1, 3) is missing",
        ),
        (
            ".Q...\n....\n....\n....",
            "line 1: row 0 has 5 squares, not 4: square (0, 4) is one too many",
        ),
        (".Q..\n....\n..?.\n....", "line 3: unknown mark '?' on square (2, 2)"),
        (".K..\n....\n....\n....", "line 1: unknown mark 'K' on square (0, 1)"),
        ("Title\n.K..\n....\n....\n....", "line 2: unknown mark 'K' on square (0, 1)"),
        ("Title\no*o\nooo\nooo", "line 2: unknown mark 'o' on square (0, 0)"),
        (".Q..\n....\n\n...Q\n....", "line 4: square (2, 3) is attacked by the queen on (0, 1)"),
        ("Title\n.Q..\n....\n....", "line 4: the diagram is not square: it is 4 wide and 3 high"),
        ("[]", "the text holds no board"),
        (",Q,,,\n,,,,\n,,,,\n,,,,x", "line 4: the diagram is not square: it is 5 wide"),
        ("..\n..\n..", "line 3: the diagram is not square: it is 2 wide and 3 high"),
        (
            "Board size: 99999999999999999999\n[0]",
            "line 1: the heading says \"Board size: 99999999999999999999\", but",
        ),
        (
            &MATRIX.replace("placed: 1", "placed: 2"),
            "line 2: the heading says \"Number of queens placed: 2\", but",
        ),
    ] {
        let error = text.parse::<Board>().unwrap_err().to_string();
        assert!(error.starts_with(message), "{text}\ngave: {error}");
    }
}

#[test]
fn a_bad_solution_is_refused_with_its_cause() {
    for (text, message) in [
        ("2 4 1 3", "columns count from 0"),
        ("2\n4\n1\n3", "columns count from 0"),
        ("1 3 o 2", "line 1: \"o\", given for row 2, is not a column number"),
        ("1.5 3.7 0.2 2.9", "\"1.5\", given for row 0"),
        ("1 3 0 2.000001", "\"2.000001\", given for row 3"),
        ("1 3 1e-9 2", "\"1e-9\", given for row 2"),
        ("1 3 -0.0 2", "\"-0.0\", given for row 2"),
        ("0 1.5 0 0\n0 0 0 1\n1 0 0 0\n0 0 1 0", "line 1: unknown mark '5'"),
        (
            "Board size: 5\n1 3 0 2",
            "line 1: the heading says \"Board size: 5\", but the board has 4",
        ),
        ("Board size: 3\na2 b4 c1 d3", "line 1: the heading says \"Board size: 3\""),
        ("Board size: 4\nNumber of queens placed: 3\n1 3 0 2", "line 2: the heading says"),
        ("Board size: 2\n[0]", "line 1: the heading says"),
        ("5\n1 3 0 2", "line 1: the heading says \"5\", but the board has 4"),
        ("[1, 3, None, 2]", "line 1: row 2 has no queen"),
        ("[(1, 3), (0, 2)]", "square (1, 3) is off the 2 x 2 board"),
        ("1 3 o 2\n2 0 3 1", "line 1: \"o\", given for row 2"),
        ("2 0 3 1\n1 3o 2", "line 2: \"3o\""),
        ("0 2 1", "square (2, 1) is attacked"),
        ("1 -3 0 2", "\"-3\", given for row 1"),
        ("1 3 0 99999999999999999999999", "given for row 3"),
        ("1 3 2 0", "line 1: square (2, 2) is attacked by the queen on (1, 3)"),
        (".Q..\n....\nQ...\n..Q.", "line 2: row 1 has no queen"),
        (&Board::new(1).to_string(), "line 3: row 0 has no queen"),
        ("0100\n001\n1000\n0010", "line 2: row 1 has 3 squares"),
        ("", "the text holds no board"),
    ] {
        let error = text.parse::<Solution>().unwrap_err().to_string();
        assert!(error.contains(message), "{text}\ngave: {error}");
    }
}

#[test]
fn no_text_panics() {
    let (mut rng, pieces) = (
        fastrand::Rng::with_seed(3),
        ["Q", ".", "x", "0", "1", "7", "\n", "\n", "|", "+", ",", " ", "[", "é", "Board size: "],
    );
    for _ in 0..50_000 {
        let text: String =
            (0..rng.usize(..12)).map(|_| pieces[rng.usize(..pieces.len())]).collect();
        if let Ok(solution) = text.parse::<Solution>() {
            assert!(crate::common::solves(&Board::new(solution.len()), &solution));
        }
        if let Ok(board) = text.parse::<Board>() {
            assert_eq!(board.to_string().parse(), Ok(board));
        }
    }
}

#[cfg(feature = "serde")]
mod stored {
    use serde_json::{from_str, to_string};

    use super::*;

    /// Every later release must read these.
    #[test]
    fn the_stored_forms_are_fixed() {
        let stored = r#"{"size":4,"queens":[[0,1]],"blocked":[[2,0],[2,3]]}"#;
        assert_eq!(to_string(&board()).unwrap(), stored);
        assert_eq!(from_str::<Board>(stored).unwrap(), board());
        assert_eq!(to_string(&queens(4).next()).unwrap(), "[1,3,0,2]");
        assert_eq!(from_str::<Solution>("[1,3,0,2]").unwrap(), [1, 3, 0, 2]);
        assert_eq!(from_str::<Board>(r#"{"size":100000000}"#).unwrap(), Board::new(100_000_000));
    }

    #[test]
    fn a_format_without_names_reads_back_equal() {
        let value = (board(), queens(8).next().unwrap());
        let stored = postcard::to_vec(&value).unwrap();
        assert_eq!(postcard::from_bytes::<(Board, Solution)>(&stored).unwrap(), value);
        let huge_length = postcard::to_vec(&usize::MAX).unwrap();
        assert!(postcard::from_bytes::<Solution>(&huge_length).is_err());
    }

    #[test]
    fn what_is_read_is_checked() {
        for (stored, message) in [
            (r#"{"size":4000000000}"#, "above the limit"),
            (r#"{"size":4,"queens":[[0,0],[1,1]]}"#, "is attacked"),
            (r#"{"size":4,"queens":[[0,0]],"blocked":[[0,0]]}"#, "is blocked"),
            (r#"{"size":4,"blocked":[[0,4]]}"#, "off the 4 x 4 board"),
            (r#"{"size":4,"queen":[[0,0]]}"#, "unknown field"),
        ] {
            assert!(
                from_str::<Board>(stored).unwrap_err().to_string().contains(message),
                "{stored}"
            );
        }
        assert!(from_str::<Solution>("[0,1]").unwrap_err().to_string().contains("is attacked"));
    }
}
