//! The one error type.

use std::fmt;

/// What went wrong, where, and what to change. It prints as `FILE:LINE: message`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    message: String,
}

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;

impl Error {
    pub(crate) fn new(message: impl Into<String>) -> Self {
        Self { message: message.into() }
    }

    pub(crate) fn at(place: impl fmt::Display, message: impl fmt::Display) -> Self {
        Self::new(format!("{place}: {message}"))
    }

    pub(crate) fn on_line(file: &str, line: usize, message: impl fmt::Display) -> Self {
        Self::at(format_args!("{file}:{line}"), message)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.message)
    }
}

impl std::error::Error for Error {}

/// Ends a message about an unknown word: the likeliest of the `known` ones, or else all of them.
pub(crate) fn suggest<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    const MOST_LISTED: usize = 30;
    let known: Vec<&str> = known.into_iter().collect();
    let word = excerpt(word).to_lowercase();
    let likeness = |other: &str| {
        let other = other.to_lowercase();
        let is_prefix = word.len() > 2 && (other.starts_with(&word) || word.starts_with(&other));
        strsim::normalized_damerau_levenshtein(&word, &other) + if is_prefix { 0.4 } else { 0.0 }
    };
    match known.iter().max_by(|a, b| likeness(a).total_cmp(&likeness(b))) {
        Some(best) if likeness(best) >= 0.6 => format!("did you mean `{best}`?"),
        None => "there are none".to_owned(),
        _ if known.len() > MOST_LISTED => {
            format!("use one of {}, …", known[..MOST_LISTED].join(", "))
        }
        _ => format!("use one of {}", known.join(", ")),
    }
}

/// As much of a user's text as a message can hold, without control characters.
pub(crate) fn excerpt(text: &str) -> String {
    let printable = |c: char| if c.is_control() { ' ' } else { c };
    let mut letters = text.chars().map(printable);
    let mut start: String = letters.by_ref().take(60).collect();
    if letters.next().is_some() {
        start.push('…');
    }
    start
}
