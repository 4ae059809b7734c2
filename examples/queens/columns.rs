//! `--format columns` and `--format json`, which must keep up with ten million solutions a second.

use std::io::Write;

/// The largest board whose columns are formatted beforehand. A larger table would miss the cache.
const MAX_TABLE_SIZE: usize = 100_000;
const ENTRY_BYTES: usize = 8;

/// A column's text and the separator after it, padded, with their length in the last byte. Copying
/// all of it and overwriting the padding is several times as fast as formatting.
type Entry = [u8; ENTRY_BYTES];

pub struct ListFormat {
    brackets: Option<[u8; 2]>,
    separator: char,
    /// Empty for a board that is too large for it.
    table: Vec<Entry>,
}

impl ListFormat {
    pub fn new(size: usize, brackets: Option<[u8; 2]>, separator: char) -> Self {
        let entry = |column| {
            let (text, mut entry) = (format!("{column}{separator}"), Entry::default());
            entry[..text.len()].copy_from_slice(text.as_bytes());
            entry[ENTRY_BYTES - 1] = text.len() as u8;
            entry
        };
        let table = if size <= MAX_TABLE_SIZE { Vec::from_fn(size, entry) } else { Vec::new() };
        Self { brackets, separator, table }
    }

    /// Appends one line to `out`.
    #[inline]
    pub fn append(&self, columns: &[usize], out: &mut Vec<u8>) {
        out.extend(self.brackets.map(|[open, _]| open));
        if self.table.is_empty() {
            for column in columns {
                write!(out, "{column}{}", self.separator).expect("a vector takes any write");
            }
        } else {
            let mut end = out.len();
            out.resize(end + ENTRY_BYTES * columns.len(), 0);
            let (table, bytes) = (&self.table[..], &mut out[..]);
            for &column in columns {
                let entry = &table[column];
                bytes[end..end + ENTRY_BYTES].copy_from_slice(entry);
                end += usize::from(entry[ENTRY_BYTES - 1]);
            }
            out.truncate(end);
        }
        // The last column has no separator after it.
        out.pop_if(|_| !columns.is_empty());
        out.extend(self.brackets.map(|[_, close]| close));
        out.push(b'\n');
    }
}
