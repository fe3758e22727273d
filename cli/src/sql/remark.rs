//! What there is to say about a dump.

use super::plan::Entry;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Level {
    /// Stops a conversion.
    Problem,
    /// Would fail on loading, so a conversion changes the definition.
    Change,
    Warning,
}

impl Level {
    pub fn name(self) -> &'static str {
        match self {
            Self::Problem => "problem",
            Self::Change => "change",
            Self::Warning => "warning",
        }
    }
}

pub struct Remark {
    pub level: Level,
    pub line: u64,
    /// A table or a column.
    pub subject: String,
    pub text: String,
    /// What would settle it: the name of a column in the plan, and its options.
    pub remedy: Option<(String, Entry)>,
}

impl Remark {
    pub fn new(
        level: Level,
        line: u64,
        subject: impl Into<String>,
        text: impl Into<String>,
    ) -> Self {
        Self { level, line, subject: subject.into(), text: text.into(), remedy: None }
    }

    /// For the column that is the subject.
    pub fn settled_by(self, options: Entry) -> Self {
        Self { remedy: Some((self.subject.clone(), options)), ..self }
    }
}

/// As in "1 value" and "2 values".
pub fn counted(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// The start of `text` in quotes, from near its first character beyond ASCII.
pub fn quoted(text: &[u8]) -> String {
    const LEAD_IN: usize = 20;
    const LENGTH: usize = 48;
    let first = text.iter().position(|byte| !byte.is_ascii()).unwrap_or(0);
    let start = if first > LEAD_IN { first - LEAD_IN / 2 } else { 0 };
    let end = u8x::slice::index_to_offset(&text[start..], LENGTH as isize)
        .map_or(text.len(), |end| start + end);
    let dots = |is_cut| if is_cut { "…" } else { "" };
    let part = String::from_utf8_lossy(&text[start..end]);
    format!("\"{}{part}{}\"", dots(start > 0), dots(end < text.len()))
}
