//! iconv's habits: a call without a command, and suffixes on the names of charsets.

use std::ffi::OsString;
use std::path::Path;

use u8x::charset::Charset;

/// Whether `words`, the arguments of the program, are those of iconv.
pub fn is_call(words: &[OsString], is_command: impl Fn(&str) -> bool) -> bool {
    let names_charsets = |word: &OsString| {
        let word = word.to_string_lossy();
        let option = word.strip_prefix('-').unwrap_or_default().trim_start_matches(['c', 's']);
        ["f", "t", "l", "-from", "-to", "-list"].iter().any(|start| option.starts_with(start))
    };
    // iconv takes its files before its options too. Another word is a command, perhaps misspelt.
    let may_open = |first: &OsString| {
        let word = first.to_string_lossy();
        word.starts_with('-') || !is_command(&word) && Path::new(first).is_file()
    };
    words.first().is_some_and(may_open) && words.iter().any(names_charsets)
}

/// A charset, and what the suffixes of its name ask for.
#[derive(Clone, Copy)]
pub struct Named<C> {
    pub charset: C,
    /// `//IGNORE`
    pub drops: bool,
    /// `//TRANSLIT`
    pub approximates: bool,
}

pub fn charset(label: &str) -> Result<Charset, String> {
    Charset::from_label(label.as_bytes())
        .filter(|&charset| charset != Charset::Binary)
        .ok_or_else(|| "unknown charset; `u8x convert --list` shows the known ones".into())
}

/// `None` stands for auto.
pub fn source(label: &str) -> Result<Named<Option<Charset>>, String> {
    named(
        label,
        |name| if name.eq_ignore_ascii_case("auto") { Ok(None) } else { charset(name).map(Some) },
    )
}

pub fn target(label: &str) -> Result<Named<Charset>, String> {
    named(label, charset)
}

fn named<C>(label: &str, read: fn(&str) -> Result<C, String>) -> Result<Named<C>, String> {
    let (name, suffixes) = label.split_once('/').unwrap_or((label, ""));
    let mut named = Named { charset: read(name)?, drops: false, approximates: false };
    for suffix in suffixes.split(['/', ',']) {
        match suffix.to_ascii_uppercase().as_str() {
            "" => {}
            "IGNORE" => named.drops = true,
            "TRANSLIT" => named.approximates = true,
            _ => return Err("the suffixes are //IGNORE and //TRANSLIT".into()),
        }
    }
    Ok(named)
}
