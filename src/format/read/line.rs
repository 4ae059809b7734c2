//! Lines, words and marks.

/// What may stand between the cells of a sheet.
pub const DELIMITERS: [char; 3] = [',', ';', '\t'];
/// What stands between the cells of a grid.
pub const BARS: [char; 2] = ['|', '│'];
pub const OPENING_BRACKETS: [char; 3] = ['[', '(', '{'];
pub const CLOSING_BRACKETS: [char; 3] = [']', ')', '}'];
pub const QUOTES: [char; 2] = ['"', '\''];
/// The marks of an empty square that also draw a line.
pub const DASHES: [char; 2] = ['-', '_'];

/// What a character says about its square.
#[derive(Clone, Copy, PartialEq)]
pub enum Mark {
    Queen,
    Empty,
    /// `x`: a blocked square, although some people draw queens with it.
    Cross,
    /// `#`: a blocked square, although some people draw empty ones with it.
    Hash,
}

impl Mark {
    pub fn read(mark: char) -> Option<Self> {
        match mark {
            'Q' | 'q' | '1' | '♛' | '♕' => Some(Self::Queen),
            '.' | '_' | '-' | '0' => Some(Self::Empty),
            'x' | 'X' => Some(Self::Cross),
            '#' => Some(Self::Hash),
            _ => None,
        }
    }
}

/// Whether `c` may stand between or around marks and numbers, with no meaning of its own.
pub fn is_separator(c: char) -> bool {
    matches!(c, ',' | ';' | '[' | ']' | '(' | ')' | '{' | '}' | '"' | '\'') || c.is_whitespace()
}

pub fn is_separator_or_bar(c: char) -> bool {
    is_separator(c) || BARS.contains(&c)
}

pub fn words(text: &str) -> impl DoubleEndedIterator<Item = &str> + Clone {
    text.split(is_separator).filter(|word| !word.is_empty())
}

pub fn is_number(word: &str) -> bool {
    !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit())
}

/// The value of a whole number that is written as a decimal: `3.`, `3.0` or `3.00e+00`.
pub fn whole_decimal(word: &str) -> Option<usize> {
    let is_decimal = word.starts_with(|c: char| c.is_ascii_digit()) && !is_number(word);
    let value: f64 = is_decimal.then(|| word.parse().ok())??;
    (value as usize as f64 == value).then_some(value as usize)
}

/// The characters that no diagram holds.
pub fn strays(text: &str) -> impl Iterator<Item = char> {
    let is_stray = |c: char| Mark::read(c).is_none() && !BARS.contains(&c);
    let others = words(text)
        .filter(move |word| word.contains(is_stray) && !matches!(whole_decimal(word), Some(0 | 1)));
    others.flat_map(move |word| word.chars().filter(move |&c| is_stray(c)))
}

/// Whether `text` could be a part of a diagram.
pub fn is_drawn(text: &str) -> bool {
    strays(text).next().is_none()
}

/// A line, or the part of one that holds a row.
#[derive(Clone, Copy)]
pub struct Line<'a> {
    /// Counted from 1, as editors do.
    pub number: usize,
    pub text: &'a str,
}

/// The lines of `text`, without empty ones and the fences of a Markdown code block. A line of tabs
/// is kept, since it may be a row of blank cells.
pub fn split(text: &str) -> Vec<Line<'_>> {
    let lines = text.trim_start_matches('\u{feff}').lines().flat_map(|line| line.split('\r'));
    let is_kept =
        |text: &str| !text.trim_matches(' ').is_empty() && !text.trim_start().starts_with("```");
    let numbered = lines.zip(1..).map(|(text, number)| Line { number, text });
    numbered.filter(|line| is_kept(line.text)).collect()
}

impl<'a> Line<'a> {
    pub fn part(self, text: &'a str) -> Self {
        Self { text, ..self }
    }

    /// The number that this line gives after `heading`, as written.
    pub fn number_after(self, heading: &str) -> Option<&'a str> {
        let (start, rest) = self.text.trim_matches(is_separator).split_at_checked(heading.len())?;
        let number = rest.trim_matches(is_separator);
        (start.eq_ignore_ascii_case(heading) && is_number(number)).then_some(number)
    }

    /// Whether this is a line such as `+---+---+` or `=====`, which can't be a row.
    pub fn is_border(self) -> bool {
        let is_border = |c| matches!(c, '+' | '=' | ':' | '─'..='╿') && !BARS.contains(&c);
        let is_filler = |c| DASHES.contains(&c) || is_separator_or_bar(c);
        self.text.chars().all(|c| is_border(c) || is_filler(c)) && self.text.contains(is_border)
    }

    /// Whether this is a line such as `-----`, which may be a ruled line or a row of empty squares.
    pub fn is_dashes(self) -> bool {
        let mut marks = self.text.chars().filter(|&c| !is_separator_or_bar(c));
        marks.next().is_some_and(|dash| DASHES.contains(&dash) && marks.all(|c| c == dash))
    }
}
