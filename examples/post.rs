//! Prints every solution for eight queens, from the plain recursive generator.

use std::io::{self, Write};

const SIZE: usize = 8;

fn print_all(out: &mut impl Write) -> io::Result<()> {
    writeln!(out, "Queens problem for {SIZE} x {SIZE} board.")?;
    queens::recursive(SIZE).try_for_each(|solution| writeln!(out, "{solution}\n"))
}

fn main() -> io::Result<()> {
    match print_all(&mut io::stdout().lock()) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        result => result,
    }
}

#[test]
fn prints_a_title_and_92_grids() {
    let mut out = Vec::new();
    print_all(&mut out).unwrap();
    let text = String::from_utf8(out).unwrap();
    let grids = text.strip_prefix("Queens problem for 8 x 8 board.\n").unwrap();
    let solutions =
        grids.split_terminator("\n\n").map(|grid| grid.parse::<queens::Solution>().unwrap());
    assert!(solutions.eq(queens::queens(8)));
    assert!(text.ends_with("+\n\n"));
}
