//! How bytes read in a charset, for a person to judge.

use u8x::Policy;
use u8x::charset::{self, Charset};
use u8x::detect::Guess;

const MOST_SHOWN: usize = 100;

/// `bytes` as UTF-8, with U+FFFD for what `charset` does not define.
pub fn decoded(bytes: &[u8], charset: Charset) -> Vec<u8> {
    let options = charset::Options { policy: Policy::Replace, ..Default::default() };
    u8x::collect(2 * bytes.len(), |out| charset::to_utf8(bytes, Some(charset), options, out))
        .unwrap_or_default()
}

/// How `line` reads, from a little before its first character beyond ASCII.
pub fn excerpt(line: &[u8], charset: Charset) -> String {
    let text = decoded(line, charset);
    let text = text.trim_ascii();
    let first = text.iter().position(|byte| !byte.is_ascii()).unwrap_or(0);
    let is_long = u8x::slice::length(text) > MOST_SHOWN;
    let start = if is_long { first.saturating_sub(MOST_SHOWN / 4) } else { 0 };
    String::from_utf8_lossy(&text[start..]).chars().take(MOST_SHOWN).collect()
}

/// Rounded down, so that nothing doubtful looks certain.
pub fn percent(guess: Guess) -> u32 {
    (guess.confidence * 100.0) as u32
}

/// The reason to look at `line` before it is converted by `guess`.
pub fn doubtful(line: &[u8], guess: Guess) -> String {
    let (charset, percent) = (guess.charset.iconv_name(), percent(guess));
    format!("doubtful, read as {charset} ({percent}%): {}", excerpt(line, guess.charset))
}
