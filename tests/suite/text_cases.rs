//! Single texts that are easy to misread, each with its board or its error.

use itertools::Itertools;
use queens::{Board, Solution};
use serde_json::{Value, json};

#[test]
fn ordinary_texts_are_read_rightly_or_refused() {
    for case in include_str!("texts.jsonl").lines() {
        let case: Value = serde_json::from_str(case).unwrap();
        let text = case["text"].as_str().unwrap();
        let read = if case["as"] == "board" {
            text.parse().map(|board: Board| {
                let (queens, blocked) =
                    (board.queens().collect_vec(), board.blocked().collect_vec());
                json!({"size": board.size(), "queens": queens, "blocked": blocked})
            })
        } else {
            text.parse().map(|solution: Solution| json!(solution[..]))
        };
        match read {
            Ok(value) => assert_eq!(value, case["right"], "{case}"),
            Err(error) => {
                assert!(case["right"].is_null() || case["may_refuse"] == true, "{case}: {error}");
            }
        }
    }
}

#[test]
fn a_doubt_is_named() {
    for (text, message) in [
        ("-X--\n---X\nX---\n--X-", "write Q for a queen, or # for a blocked square"),
        (",x,,\n,,,x\nx,,,\n,,x,", "write Q for a queen"),
        ("#Q##\n####\nQ###\n####", "write . for an empty one"),
        ("xQxx\nxxxx\nQxxx\nxxxx", "write . for an empty one"),
        ("x,x\nx,x\n,\n,", "write . for an empty one"),
        (".•..\n....\n....\n....", "line 1: unknown mark '•' on square (0, 1)"),
        ("□□□□\n□□■□\n□□□□\n□□□□", "line 2: unknown mark '■' on square (1, 2)"),
        (",•,,\n,,,•\n,,,\n,,,", "line 1: unknown mark '•'"),
        ("Q,,,,\n,,,,Q\n,,,,\n,,,,\n,,Q,,", "write . on every empty square, or the size above"),
        ("Q,,,\n,,,Q", "write . on every empty square"),
        ("8\nx,,,x\n,,,\n,,,\nx,,,x", "size 4 or another of size 5"),
        (",Q,,\n,,,\n,,,", "size 3 or another of size 4"),
        ("Puzzle,,,\n,,,\nx,,,x\n,,,\n,,,\nx,,,x", "4 wide and 5 high"),
        (",,,\nx,,,x\n,,,\n,,,\nx,,,x\n,,,\n,,,", "4 wide and 7 high"),
        (".Qo.\n.Q..\n....\n....\n....", "line 1: unknown mark 'o'"),
        ("-1 -1 1\n-1 -1 -1\n-1 -1 -1", "\"-1\", given for row 0"),
        ("[1, -1, -1, -1,\nNome]", "given for row"),
        ("| Q |   |\n|   |   |\n|   |   |\n|   |   |", "2 wide and 4 high"),
        (".*..\n....\n*...\n....", "line 1: unknown mark '*' on square (0, 1)"),
        ("-,,,-\n,,,\n,,,\n-,,,-", "may be a board of size 4 or another of size 2"),
        ("4\n1\n3\n0\n2", "may be a board of size 4 or another of size 5"),
        ("8\n1 3 0 2", "line 1: the heading says \"8\", but the board has 4"),
        ("3\n1\n4\n2", "columns count from 0"),
        ("2\n4\n6\n8\n3\n1\n7\n5", "columns count from 0"),
        ("1 3 0 2\n2 0 3 1", "line 2: a second solution starts here"),
        ("d3\nb4\na2\nc1\nel", "is not a column number"),
        ("[e*,\na2,\nb4,\nd3,\nc1]", "line 1: \"e*\" is not a square"),
        ("d5 e3", "line 1: \"d5\" is not a square of the 2 x 2 board"),
        ("One\n.Q\n..\nTwo\n..\nQ.", "line 4: unknown mark 'T'"),
        ("A .Q.\nB ...\nC ...\n\nA ...\nB ...\nC Q..", "unknown mark"),
        ("1Q2/4/4/4\n4/4/4/4", "not square"),
        ("1Q2/4/Q4/4", "row 2 has 5 squares"),
        ("99999999999999999999999Q/4", "line 1"),
        ("4 . Q . .\n3 . K . .\n2 . . . .\n1 . . . .", "line 2: unknown mark 'K' on square (1, 1)"),
        ("4 . K . .\n3 . . . .\n2 . . . .\n1 . . . .", "line 1: unknown mark 'K'"),
        ("NaN,1,0,0\n0,0,0,0\n0,0,0,0\n0,0,0,0", "line 1: unknown mark 'N' on square (0, 0)"),
        ("[nul, 3, 0, 2]", "\"nul\", given for row 0, is not a column number"),
        ("x,Q,\n,,\n,x,\nx,,", "3 wide and 4 high"),
        ("x,,,x\n\n\nx,,,x", "4 wide and 2 high"),
        ("a,b,c,d,e\nx,,,x,\n,,,,\n,,,,\nx,,,x,", "5 wide and 4 high"),
        ("5\nx,,,x,\n,,,,\n,,,,\nx,,,x,", "5 wide and 4 high"),
        ("Title,,,\n,,,\n,Q,,\n,,,\n,,,\n,,,", "4 wide and 5 high"),
        (",Q,,\n,,,\n,,,\n,,,\n,,,", "4 wide and 5 high"),
        ("x,Q,x,\nx,x,x,\nx,x,x,\n,,,", "size 4 or another of size 3"),
        (",,,\n,x,Q,x\n,x,x,x\n,x,x,x", "size 4 or another of size 3"),
        ("x,Q,x,x,,\nx,x,x,Q,,\nQ,x,x,x,,\nx,x,Q,x,,\n,,,,,\n,,,,,", "size 6 or another of size 4"),
        (",*,,\n,,,\n,,,\n,,,", "line 1: unknown mark '*' on square (0, 1)"),
        (",Q,,", "4 wide and 1 high"),
        ("2\n4\n3\n1", "columns count from 0"),
        ("0,1,0,0\n0,,0,0\n0,0,0,0\n0,0,0,0", "line 2: row 1 has 3 squares"),
    ] {
        let error = text.parse::<Board>().expect_err(text).to_string();
        assert!(error.contains(message), "{text}\ngave: {error}");
    }
}

#[test]
fn margins_and_titles_are_no_part_of_the_board() {
    let corners = Board::new(4).with_blocked([(0, 0), (0, 3), (3, 0), (3, 3)]);
    for text in [
        "Puzzle,,,\nx,,,x\n,,,\n,,,\nx,,,x",
        "4 x 4\n--- Solution 1 ---\nx..x\n....\n....\nx..x",
        "2026-01-04\n4/1/2026\n#2\nx..x\n....\n....\nx..x",
        "[2, 0, 3, 1]\nx..x\n....\n....\nx..x",
        "x,,,x,\n,,,,\n,,,,\nx,,,x,",
        "Title\nx,,,x,\n,,,,\n,,,,\nx,,,x,",
        "[['x', '', '', 'x'], ['', '', '', ''], ['', '', '', ''], ['x', '', '', 'x']]",
        "x,0E+00,0e0,x\n0,0,0,0\n0,0,0,0\nx,0,0,x",
        "4,,,\nx,,,x\n,,,\n,,,\nx,,,x",
        "\tx,,,x\n\t,,,\n\t,,,\n\tx,,,x\n\t",
        ",,,,\n,x,.,.,x\n,.,.,.,.\n,.,.,.,.\n,x,.,.,x",
        "Puzzle\n------\nx--x\n----\n----\nx--x",
        "4 x..x\n3 ....\n2 ....\n1 x..x\n  abcd",
        " _ _ _ _\n|x|_|_|x|\n|_|_|_|_|\n|_|_|_|_|\n|x|_|_|x|",
        "┌─┬─┬─┬─┐\n│x│ │ │x│\n│ │ │ │ │\n│ │ │ │ │\n│x│ │ │x│\n└─┴─┴─┴─┘",
    ] {
        assert_eq!(text.parse(), corners, "{text}");
    }
    assert_eq!("3,,\nQ,,\n,,\n,,x".parse::<Board>(), "Q..\n...\n..x".parse());
    assert_eq!("1,,\n,,\n,x,".parse::<Board>(), "Q..\n...\n.x.".parse());
    assert_eq!("a,b,c\nQ,,x\nx,,Q\n,,".parse::<Board>(), "Q.x\nx.Q\n...".parse());
    assert_eq!("A1\n,,\n,,\n,,".parse(), Ok(Board::new(3)));
    // The size looks like a row of marks, and so does the label of the blank row under it.
    let labelled = (1..=11).rev().map(|label| format!("{label}{}", ",".repeat(11))).join("\n");
    assert_eq!(format!("11\n{labelled}").parse(), Ok(Board::new(11)));
    let all_blocked = crate::common::blocking(&Board::new(2), |_, _| true);
    assert_eq!("Board size: 2\nx,x\nx,x\n,\n,".parse(), Ok(all_blocked));
}
