//! The example `queens`, run as its users run it.

mod common;

use std::io::{BufRead, BufReader, Write};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::sync::LazyLock;

use queens::{Board, Order, Solution};

static PROGRAM: LazyLock<PathBuf> = LazyLock::new(|| common::build_command_line("test"));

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
fn each_failure_has_its_code_and_its_cause() {
    for (arguments, input, code, cause) in [
        ("3", "", 1, "no solution"),
        ("3 --format svg", "", 1, "no solution"),
        ("", "", 2, "required"),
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
