//! Text and numbers, as people and spreadsheets save them.

use once_cell::sync::Lazy;
use regex_lite::Regex;

use super::PolarError;

/// No polar has a longer line, and the patterns need not search one.
const LONGEST_LINE: usize = 2000;

/// The file as lower-case text with plain line ends, spaces and minus signs.
pub fn decode(file: &[u8]) -> Result<String, PolarError> {
    let (text, ..) = encoding_rs::UTF_8.decode(file);
    let plain = |it: char| match it {
        '\u{feff}' | '\u{200b}' | '\u{1a}' => None,
        '\u{2212}' | '\u{2013}' => Some('-'),
        '\u{a0}' | '\u{202f}' => Some(' '),
        '\r' => Some('\n'),
        // The full-width forms of an East Asian keyboard.
        '\u{ff01}'..='\u{ff5e}' => char::from_u32(u32::from(it) - 0xFEE0),
        other => Some(other),
    };
    let text = text
        .trim_end_matches('\0')
        .replace("\r\n", "\n")
        .chars()
        .filter_map(plain)
        .collect::<String>();
    if text.contains('\0') || text.lines().any(|line| line.len() > LONGEST_LINE) {
        return Err(PolarError::of_file("this is not a text table. Save it as CSV or plain text."));
    }
    Ok(text.to_lowercase())
}

/// What stands for a byte that is not UTF-8.
pub const UNREADABLE: char = char::REPLACEMENT_CHARACTER;
pub const NOT_UTF8: &str = "a character in it cannot be read. Save the file as UTF-8.";

/// Whether it has three or more numbers and no words, as only a row does. They may be mistyped.
pub fn is_row(line: &str) -> bool {
    let parts = line.split([' ', '\t', ',', ';', '|']);
    let count = parts.filter(|it| it.contains(|it: char| it.is_ascii_digit())).count();
    count >= 3 && !has_words(line) && !line.trim_start().starts_with(['#', '%', '!'])
}

/// Whether it has a letter other than the `e` of an exponent.
pub fn has_words(line: &str) -> bool {
    line.chars().any(|it| it.is_alphabetic() && it != 'e')
}

/// The cells of `line`, trimmed and unquoted. A `separator` of none is any run of white space.
pub fn cells(line: &str, separator: Option<char>) -> Vec<&str> {
    let mut quoted = false;
    let is_boundary = |it: char| {
        quoted ^= it == '"';
        !quoted && separator.map_or(it.is_whitespace(), |separator| it == separator)
    };
    let bare =
        |cell| str::trim_matches(cell, |it: char| it.is_whitespace() || it == '"' || it == '\'');
    let mut cells: Vec<_> = line
        .split(is_boundary)
        .map(bare)
        .filter(|it| separator.is_some() || !it.is_empty())
        .collect();
    cells.truncate(cells.iter().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1));
    cells
}

/// A finite number with a decimal point or comma, and perhaps a degree sign.
pub fn number(cell: &str) -> Option<f64> {
    cell.trim_end_matches(['°', UNREADABLE, ' '])
        .replace(',', ".")
        .parse()
        .ok()
        .filter(|it: &f64| it.is_finite())
}

/// A Reynolds number, in which a mark before exactly three digits and no exponent groups thousands.
pub fn large_number(cell: &str) -> Option<f64> {
    static GROUPED: Lazy<Regex> =
        Lazy::new(|| pattern(r"^([1-9]\d{0,2}(?:[.,']\d{3})+)(?:[.,]\d\d?)?$"));
    let cell = cell.replace(' ', "");
    let digits = GROUPED.captures(&cell).map(|found| found[1].replace(['.', ',', '\''], ""));
    number(&digits.unwrap_or(cell)).filter(|&it| it > 0.0)
}

/// Whether a character that cannot be read stands before a digit.
pub fn has_unreadable_number(line: &str) -> bool {
    line.split(UNREADABLE).skip(1).any(|rest| rest.starts_with(|it: char| it.is_ascii_digit()))
}

pub fn mentions_reynolds(line: &str) -> bool {
    line.contains("reynolds") || reynolds_number_in(line).is_some()
}

/// The Reynolds number that a line of prose gives.
pub fn reynolds_number_in(line: &str) -> Option<f64> {
    static STATED: Lazy<Regex> = Lazy::new(|| {
        pattern(
            r#"\bre(?:ynolds)?(?:[ _]number| #)?[\s"=:,;|]+(\d+(?:[.,']\d+| \d{3}\b)*(?: ?e ?[+-]?\d+)?) ?(k|m|million)?\b"#,
        )
    });
    let found = STATED.captures(line)?;
    match found.get(2).map(|it| it.as_str()) {
        None => large_number(&found[1]),
        Some(suffix) => Some(number(&found[1])? * if suffix == "k" { 1e3 } else { 1e6 })
            .filter(|it| it.is_normal()),
    }
}

pub fn pattern(source: &str) -> Regex {
    Regex::new(source).expect("the patterns are fixed, and tested")
}
