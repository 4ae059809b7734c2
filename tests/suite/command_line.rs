//! The example `queens`, run as its users run it.

use std::io::{BufRead, BufReader, Write};
use std::path::PathBuf;
use std::process::{Child, Command, Output, Stdio};
use std::sync::LazyLock;
use std::time::{Duration, Instant};
use std::{fs, thread};

use queens::{Board, Order, Solution};

#[path = "../../examples/queens/progress.rs"]
mod progress;

static PROGRAM: LazyLock<PathBuf> = LazyLock::new(|| crate::common::build_command_line("test"));

fn start(arguments: &str, input: &str) -> Child {
    let mut command = Command::new(&*PROGRAM);
    command.args(arguments.split_whitespace());
    let mut child = command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    child
}

fn output(arguments: &str, input: &str) -> String {
    let result = start(arguments, input).wait_with_output().unwrap();
    assert!(result.status.success() && result.stderr.is_empty(), "{arguments}: {result:?}");
    String::from_utf8(result.stdout).unwrap()
}

/// Waits for `child` to end of itself. The limit is there only so that a fault can't hang the tests.
fn finish(mut child: Child) -> Output {
    let deadline = Instant::now() + Duration::from_secs(30);
    while child.try_wait().unwrap().is_none() {
        if Instant::now() > deadline {
            child.kill().unwrap();
            panic!("the program did not end");
        }
        thread::sleep(Duration::from_millis(5));
    }
    child.wait_with_output().unwrap()
}

#[test]
fn each_format_is_as_documented() {
    assert_eq!(output("4 --take 1", ""), format!("{}\n\n", queens::queens(4).next().unwrap()));
    assert_eq!(output("4 --format columns", ""), "1 3 0 2\n2 0 3 1\n");
    assert_eq!(output("4 --format json", ""), "[1,3,0,2]\n[2,0,3,1]\n");
    assert_eq!(output("0 --format json", ""), "[]\n");
    assert_eq!(output("4 --take 0", ""), "");
    assert_eq!(
        output("8 --fundamental --format svg", "").matches("href=\"#queen\"").count(),
        12 * 8
    );
    assert_eq!(
        output("--board - --format columns", "Puzzle\r\n..Q.\r\n....\r\n....\r\n....\r\n"),
        "2 0 3 1\n"
    );
    let seeded = output("2000 --seed 5 --take 1 --format columns", "").parse::<Solution>().ok();
    assert_eq!(seeded, Board::new(2000).solutions_in(Order::Seeded(5)).next());
}

#[test]
fn counts_are_just_numbers_and_shards_add_up() {
    assert_eq!(output("13 --count", ""), "73712\n");
    assert_eq!(output("3 --count", ""), "0\n");
    assert_eq!(output("8 --count --fundamental", ""), "12\n");
    assert_eq!(output("13 --count --fundamental --threads 2", ""), "9233\n");
    let share = |i| {
        output(&format!("13 --count --threads 1 --shard {i}/3"), "").trim().parse::<u32>().unwrap()
    };
    assert_eq!((1..=3).map(share).sum::<u32>(), 73_712);
}

#[test]
fn an_endless_list_ends_quietly_when_its_reader_leaves() {
    let mut child = start("30 --format columns", "");
    let first = BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    assert_eq!(first.parse::<Solution>().ok(), queens::queens(30).next());
    let result = child.wait_with_output().unwrap();
    assert!(result.status.success() && result.stderr.is_empty(), "{result:?}");
}

#[test]
fn a_board_is_given_by_a_file_and_by_squares() {
    let file = PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join("a puzzle.txt");
    fs::write(&file, "..Q.\n....\n....\n....\n").unwrap();
    let result = Command::new(&*PROGRAM).arg(&file).args(["--format", "json"]).output().unwrap();
    assert_eq!(result.stdout, b"[2,0,3,1]\n");

    let nauck = "8 --queen d5 --queen 4,1 --format columns";
    assert_eq!(output(nauck, ""), "4 0 7 3 1 6 2 5\n4 6 0 3 1 7 5 2\n");
    assert_eq!(output(&format!("{nauck} --block A7"), ""), "4 6 0 3 1 7 5 2\n");
    let corner = Board::new(28).add_queen(27, 27).unwrap();
    assert_eq!(output("28 --queen ab1 --show", "").parse(), Ok(corner));
}

#[test]
fn its_own_output_reads_back() {
    for n in [1, 4, 11, 12, 100] {
        for format in ["grid", "columns", "json"] {
            let text = output(&format!("{n} --take 1 --format {format}"), "");
            assert_eq!(output(&format!("- --format {format}"), &text), text);
        }
    }
    // Too large for the table of formatted columns.
    let text = output("100001 --take 1 --format json", "");
    assert_eq!(text.parse().ok(), queens::queens(100_001).next());
}

#[test]
fn a_board_is_shown_unsolved() {
    let board = Board::new(3).add_queen(0, 0).unwrap().with_blocked([(1, 2), (2, 2)]).unwrap();
    let shown = |format| output(&format!("- --block c1 --show --format {format}"), "Q..\n..x\n...");
    let grid = "\
Board size: 3
+---+---+---+
| Q |   |   |
+---+---+---+
|   |   | x |
+---+---+---+
|   |   | x |
+---+---+---+
";
    assert_eq!(shown("grid"), grid);
    let picture = shown("svg");
    assert_eq!(picture, format!("{}\n", board.svg()));
    let shapes: Vec<_> = picture.lines().filter(|line| line.starts_with("<use")).collect();
    let expected = [
        r##"<use xlink:href="#blocked" x="2" y="1"/>"##,
        r##"<use xlink:href="#blocked" x="2" y="2"/>"##,
        r##"<use xlink:href="#queen" x="0" y="0"/>"##,
    ];
    assert_eq!(shapes, expected);
}

#[test]
fn a_shown_board_reads_back_whatever_is_on_it() {
    let like_a_solution = Board::new(4).with_blocked([1, 3, 0, 2].into_iter().enumerate()).unwrap();
    for board in (0..20)
        .map(|seed| crate::common::small_board(12, seed))
        .chain([Board::new(0), like_a_solution])
    {
        assert_eq!(output("- --show", &board.to_string()).parse(), Ok(board));
    }
}

#[test]
fn given_queens_have_a_colour_of_their_own() {
    let picture = output("8 --queen d5 --queen b4 --format svg", "");
    let count = |part| picture.matches(part).count();
    assert_eq!([count("href=\"#board\""), count("href=\"#queen\""), count("#b3261e")], [2, 16, 4]);
}

#[test]
fn a_count_goes_up_to_what_is_taken() {
    for (arguments, count) in [
        ("8 --take 0", 0),
        ("8 --take 2", 2),
        ("8 --take 100", 92),
        ("8 --take 100 --fundamental", 12),
        ("8 --take 2 --queen d5 --queen b4 --block a7", 1),
        ("1000 --take 2", 2),
        ("13 --take 2000000", 73_712),
        ("18 --take 2000000", 2_000_000),
    ] {
        assert_eq!(
            output(&format!("{arguments} --count"), ""),
            format!("{count}\n"),
            "{arguments}"
        );
    }
}

fn solutions(lines: &str) -> Vec<Solution> {
    lines.lines().map(|line| line.parse().unwrap()).collect()
}

#[test]
fn random_solutions_repeat_with_their_seed() {
    let arguments = "12 --queen a1 --random --take 4 --format json";
    let samples = Board::new(12).add_queen(11, 0).unwrap().samples(7);
    assert!(samples.take(4).eq(solutions(&output(&format!("{arguments} --seed 7"), ""))));

    let [first, second] = [(); 2].map(|()| start(arguments, "").wait_with_output().unwrap());
    assert_ne!(first.stderr, second.stderr);
    let report = String::from_utf8(first.stderr).unwrap();
    let seed = &report[report.find("--seed").unwrap()..];
    assert_eq!(output(&format!("{arguments} {seed}"), "").as_bytes(), first.stdout);
}

#[test]
fn pages_add_up_to_the_list() {
    for board in ["8", "8 --seed 3", "26 --queen d5", "100"] {
        let page = |options: &str| output(&format!("{board} --format json {options}"), "");
        let mut pages = page("--take 5");
        for _ in 0..2 {
            pages += &page(&format!("--take 5 --after {}", pages.lines().next_back().unwrap()));
        }
        assert_eq!(pages, page("--take 15"), "{board}");
    }
}

/// Nothing is left to write in these, so no write can fail.
#[cfg(unix)]
#[test]
fn a_silent_search_ends_when_its_reader_leaves() {
    for arguments in ["28 --count", "1000 --count --take 1000000000000"] {
        let mut child = start(arguments, "");
        drop(child.stdout.take());
        let result = finish(child);
        assert!(result.status.success() && result.stderr.is_empty(), "{result:?}");
    }
}

#[test]
fn a_timeout_prints_no_count() {
    assert_eq!(output("8 --count --timeout 1000", ""), "92\n");
    // Each job of the second takes ages.
    for board in ["26", "60 --queen a1", "26 --fundamental", "30 --take 1000000000000"] {
        let result = finish(start(&format!("{board} --count --timeout 0.2"), ""));
        assert_eq!((result.status.code(), &result.stdout[..]), (Some(3), &[][..]), "{board}");
        assert!(result.stderr.starts_with(b"timed out"));
    }
}

#[test]
fn a_timeout_leaves_whole_lines() {
    let arguments = "20 --format columns --timeout 0.4";
    let mut results = vec![start(arguments, "").wait_with_output().unwrap()];
    if cfg!(target_os = "linux") {
        // Here the pipe fills up, since it is read only afterwards.
        results.push(finish(start(arguments, "")));
    }
    for result in results {
        let text = String::from_utf8(result.stdout).unwrap();
        assert!(result.status.code() == Some(3) && text.ends_with('\n'));
        let (last, count) = (text.lines().next_back().unwrap(), text.lines().count());
        assert_eq!(last.parse().ok(), queens::queens(20).nth(count - 1));
    }
}

/// Each of these solutions is too long for a pipe to take at once, and the last for it to hold.
#[test]
fn a_timeout_leaves_whole_solutions_to_a_slow_reader() {
    let cases = [("2000 --format columns", "\n"), ("40", "\n\n"), ("20000 --format json", "\n")];
    let children = cases.map(|(board, end)| (start(&format!("{board} --timeout 0.3"), ""), end));
    // Longer than the timeout, and the time that the program then gives a reader.
    thread::sleep(Duration::from_millis(1100));
    for (child, end) in children {
        let result = child.wait_with_output().unwrap();
        let text = String::from_utf8(result.stdout).unwrap();
        assert_eq!(result.status.code(), Some(3));
        let is_whole = |text: &str| text.ends_with(end) && text.parse::<Solution>().is_ok();
        assert!(text.split_inclusive(end).all(is_whole), "{} bytes", text.len());
    }
}

#[test]
fn the_time_left_follows_the_pace_of_the_whole_count() {
    // Each job takes 40 s. The bar learns of them all at once, so its recent pace is far higher.
    for (done, seconds, expected) in
        [(0, 30, ""), (1, 40, ", 10h left"), (1, 44, ", 11h left"), (451, 18_040, ", 5h left")]
    {
        let bar = progress::bar(901).with_elapsed(Duration::from_secs(seconds));
        bar.set_draw_target(indicatif::ProgressDrawTarget::hidden());
        bar.inc(done);
        let mut text = String::new();
        bar.update(|state| progress::write_time_left(state, &mut text));
        assert_eq!(text, expected);
    }
}

/// SVG 1.1 knows only `xlink:href`, and SVG 2 still reads it.
#[test]
fn each_link_in_a_picture_works_in_svg_1_1() {
    let board = "8 --queen d5 --block a1 --format svg";
    let in_the_readme = include_str!("../../src/guide/solutions.svg").to_owned();
    for picture in [output(board, ""), output(&format!("{board} --show"), ""), in_the_readme] {
        let (root, rest) = picture.split_once('>').unwrap();
        assert!(root.contains(r#" xmlns:xlink="http://www.w3.org/1999/xlink""#), "{root}");
        assert!(rest.contains("<use"));
        for shape in rest.split("<use").skip(1) {
            let (id, _) = shape.strip_prefix(" xlink:href=\"#").unwrap().split_once('"').unwrap();
            assert!(rest.contains(&format!(" id=\"{id}\"")), "{id}");
        }
    }
}

#[test]
fn each_failure_has_its_code_and_its_cause() {
    for (arguments, input, code, cause) in [
        ("3", "", 1, "no solution"),
        ("3 --format svg", "", 1, "no solution"),
        (
            "- --block a1",
            "Q...\n....\n....\n....",
            1,
            "4 x 4 board with 1 queen and 1 blocked square",
        ),
        ("", "", 2, "required"),
        ("8 --board a", "", 2, "cannot be used with"),
        ("no-such-file", "", 2, "can't read no-such-file"),
        ("8 --queen 35", "", 2, "write ROW,COLUMN"),
        ("8 --queen a0", "", 2, "--queen a0: that is off the 8 x 8 board"),
        ("8 --block a9", "", 2, "--block a9: that is off"),
        ("8 --queen a1 --queen b2 --queen c5", "", 2, "--queen b2: square (6, 1) is attacked"),
        ("8 --queen a1 --block a1", "", 2, "--queen a1: square (7, 0) is blocked"),
        ("- --fundamental", "Q.\n..", 2, "--fundamental needs an empty board"),
        ("8 --show --format json", "", 2, "--show draws"),
        ("8 --show --take 1", "", 2, "cannot be used with"),
        ("101 --show", "", 2, "--format svg"),
        ("33 --count", "", 2, "too many solutions to count"),
        ("100000000 --count --fundamental", "", 2, "too many solutions to count"),
        ("8 --count --take 2 --shard 1/2", "", 2, "cannot be used with"),
        ("3 --random --seed 1", "", 1, "no solution"),
        ("8 --random --format svg", "", 2, "needs --take"),
        ("8 --random --count", "", 2, "cannot be used with"),
        ("4 --after 2,0,3,1", "", 1, "no solution after that one"),
        ("8 --after 2,0,3,1", "", 2, "--after: the solution has 4 rows"),
        ("4 --after 2,4,1,3", "", 2, "columns count from 0"),
        ("4 --after 1,3,0,2 --fundamental", "", 2, "cannot be used with"),
        ("8 --timeout 0", "", 2, "seconds above 0"),
        ("8 --timeout -1", "", 2, "seconds above 0"),
        ("-1", "", 2, "invalid value"),
        ("100000001 --format json", "", 2, "above the limit"),
        ("1000", "", 2, "--format columns"),
        ("1000 --format svg", "", 2, "--format columns"),
        ("12 --format svg", "", 2, "--take 1000"),
        ("8 --count --shard 0/4", "", 2, "I from 1"),
        ("8 --shard 1/4", "", 2, "--count"),
        ("8 --count --threads 0", "", 2, "--threads"),
        ("--board no-such-file", "", 2, "can't read no-such-file"),
        ("--board -", "QQ\n..", 2, "standard input: line 1: square (0, 1) is attacked"),
    ] {
        let result = start(arguments, input).wait_with_output().unwrap();
        assert_eq!(result.status.code(), Some(code), "{arguments}");
        assert!(
            result.stdout.is_empty() && String::from_utf8_lossy(&result.stderr).contains(cause),
            "{result:?}"
        );
    }
}
