//! Lines, words and marks.

/// What may stand between the cells of a sheet.
pub const DELIMITERS: [char; 3] = [',', ';', '\t'];
/// What stands between the cells of a grid.
pub const BARS: [char; 2] = ['|', '│'];
pub const OPENING_BRACKETS: [char; 3] = ['[', '(', '{'];
pub const CLOSING_BRACKETS: [char; 3] = [']', ')', '}'];
pub const QUOTES: [char; 2] = ['"', '\''];

/// What a character says about its square.
#[derive(Clone, Copy, PartialEq)]
pub enum Mark {
    Queen,
    Empty,
    /// A symbol such as `•` or `⬛`: an empty square, although some people draw pieces with it.
    Shade(char),
    /// `x`: a blocked square, although some people draw queens with it.
    Cross,
    /// `#`: a blocked square, although some people draw empty ones with it.
    Hash,
    Unknown(char),
}

impl Mark {
    pub fn read(mark: char) -> Self {
        match mark {
            'Q' | 'q' | '1' | '♛' | '♕' | '👑' | '👸' => Self::Queen,
            '.' | '_' | '-' | '0' => Self::Empty,
            '·' | '•' | '∙' | '□' | '■' | '◻' | '◼' | '⬜' | '⬛' => {
                Self::Shade(mark)
            }
            'x' | 'X' | '×' | '❌' => Self::Cross,
            '#' => Self::Hash,
            _ => Self::Unknown(mark),
        }
    }
}

/// Whether `c` may stand between or around marks and numbers, with no meaning of its own. The last
/// two only say whether the symbol before them is drawn as an emoji.
pub fn is_separator(c: char) -> bool {
    matches!(c, ',' | ';' | '|' | '│' | '[' | ']' | '(' | ')' | '{' | '}' | '"' | '\'')
        || c.is_whitespace()
        || matches!(c, '\u{fe0e}' | '\u{fe0f}')
}

pub fn words(text: &str) -> impl DoubleEndedIterator<Item = &str> + Clone {
    text.split(is_separator).filter(|word| !word.is_empty())
}

/// Like `text.contains(any)`, but many times as fast on a long text.
pub fn has_any<const N: usize>(text: &str, any: [char; N]) -> bool {
    any.into_iter().any(|c| text.contains(c))
}

fn is_digits(word: &str) -> bool {
    !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit())
}

/// The value of a whole number that is written as a decimal: `3.`, `3.0` or `3.00e+00`.
pub fn whole_decimal(word: &str) -> Option<usize> {
    let is_decimal = word.starts_with(|c: char| c.is_ascii_digit()) && !is_digits(word);
    let value: f64 = is_decimal.then(|| word.parse().ok())??;
    (value as usize as f64 == value).then_some(value as usize)
}

/// `0` for `0.0` and `1` for `1.0`. Any other word stays as it is.
pub fn without_decimals(word: &str) -> &str {
    whole_decimal(word).and_then(|value| ["0", "1"].get(value).copied()).unwrap_or(word)
}

/// How many characters of `text` no diagram holds.
pub fn count_unknown(text: &str) -> usize {
    let marks = words(text).flat_map(|word| without_decimals(word).chars()).map(Mark::read);
    marks.filter(|mark| matches!(mark, Mark::Unknown(_))).count()
}

/// How many characters of `text` are neither marks nor digits.
pub fn count_strays(text: &str) -> usize {
    count_unknown(&text.replace(|c: char| c.is_ascii_digit(), ""))
}

/// A line, or the piece of one that holds a row.
#[derive(Clone, Copy, PartialEq)]
pub struct TextLine<'a> {
    /// Counted from 1, as editors do.
    pub number: usize,
    pub text: &'a str,
}

/// The lines of `text`, without empty ones, borders and the fences of a Markdown code block. A line
/// of tabs is kept, since it may be a row of blank cells.
pub fn split(text: &str) -> Vec<TextLine<'_>> {
    let lines = text.trim_start_matches('\u{feff}').lines().flat_map(|line| line.split('\r'));
    let is_dropped = |text: &str| {
        text.trim_matches(' ').is_empty() || text.trim_start().starts_with("```") || is_border(text)
    };
    let numbered = lines.zip(1..).map(|(text, number)| TextLine { number, text });
    numbered.filter(|line| !is_dropped(line.text)).collect()
}

/// `lines` without the title above the board and the remarks below it, which `is_prose` tells from
/// the board's lines. Blank and ruled lines go only if there is prose between them and the board.
pub fn trim<'a>(lines: &'a [TextLine], is_prose: &dyn Fn(&TextLine) -> bool) -> &'a [TextLine<'a>] {
    let is_marked = |line: &TextLine| line.has_words() && !line.is_dashes() && !is_prose(line);
    let last_of_any = || lines.iter().rposition(|line| !is_prose(line));
    let Some(last) = lines.iter().rposition(is_marked).or_else(last_of_any) else {
        // This may be a board in unknown marks. The error should name one of those, not its title.
        let is_title = |line: &&TextLine| line.text.len() != lines[lines.len() - 1].text.len();
        return &lines[lines.iter().take_while(is_title).count()..];
    };
    let first = lines[..last].iter().position(is_marked).unwrap_or(last);
    let start = lines[..first].iter().rposition(is_prose).map_or(0, |title| title + 1);
    &lines[start..=last + lines[last + 1..].iter().take_while(|line| !is_prose(line)).count()]
}

/// Calls `read` with each innermost pair of brackets as one line, however the lines break.
pub fn by_brackets<T>(lines: &[TextLine], read: impl FnOnce(&[TextLine]) -> T) -> T {
    let (mut groups, mut is_open) = (Vec::<(usize, String)>::new(), false);
    for line in lines {
        for piece in line.text.split_inclusive(CLOSING_BRACKETS) {
            match groups.last_mut().filter(|_| is_open) {
                Some((_, group)) => group.extend([" ", piece]),
                // A delimiter between two groups is no blank cell.
                None => groups.push((line.number, piece.trim_start_matches(DELIMITERS).into())),
            }
            is_open =
                (is_open || piece.contains(OPENING_BRACKETS)) && !piece.ends_with(CLOSING_BRACKETS);
        }
    }
    let groups = groups.iter().map(|(number, text)| TextLine { number: *number, text });
    read(&groups.collect::<Vec<_>>())
}

/// Whether this is a line such as `+---+---+` or `=====`, which can't be a row.
fn is_border(text: &str) -> bool {
    let is_border = |c| matches!(c, '+' | '=' | ':' | '─'..='╿') && !BARS.contains(&c);
    text.chars().all(|c| is_border(c) || matches!(c, '-' | '_') || is_separator(c))
        && text.contains(is_border)
}

impl<'a> TextLine<'a> {
    pub fn part(self, text: &'a str) -> Self {
        Self { text, ..self }
    }

    /// The number that this line gives after `heading`, which ends in a colon, as written.
    pub fn number_after(self, heading: &str) -> Option<&'a str> {
        let (start, rest) = self.text.split_at(self.text.find(':')? + 1);
        let [start, number] = [start, rest].map(|it| it.trim_matches(is_separator));
        (start.eq_ignore_ascii_case(heading) && is_digits(number)).then_some(number)
    }

    /// The number that stands alone on this line, as written. A sheet may pad it with blank cells,
    /// but one comma after it continues a list.
    pub fn lone_number(self) -> Option<&'a str> {
        let text = self.text.trim();
        let number = text.trim_end_matches(DELIMITERS);
        (is_digits(number) && text.len() != number.len() + 1).then_some(number)
    }

    pub fn has_words(&self) -> bool {
        words(self.text).next().is_some()
    }

    /// Whether this is a line such as `-----`, which may be a ruled line or a row of empty squares.
    pub fn is_dashes(self) -> bool {
        let mut marks = self.text.chars().filter(|c| !c.is_whitespace() && !BARS.contains(c));
        marks.next().is_some_and(|dash| matches!(dash, '-' | '_') && marks.all(|c| c == dash))
    }
}
