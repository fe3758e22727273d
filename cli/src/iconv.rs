//! iconv's habits: a call without a command, and suffixes on the names of charsets.

use std::ffi::OsString;
use std::path::Path;

use u8x::charset::Charset;

/// Whether `words`, the arguments of the program, are those of iconv.
pub fn is_call(words: &[OsString], is_command: impl Fn(&str) -> bool) -> bool {
    let Some(first) = words.first() else { return false };
    match &*first.to_string_lossy() {
        "-h" | "--help" | "-V" | "--version" => false,
        option if option.starts_with('-') => true,
        // iconv takes its files before its options too. Another word is a misspelt command.
        word => {
            let has_options = words.iter().any(|word| word.as_encoded_bytes().starts_with(b"-"));
            !is_command(word) && has_options && Path::new(first).is_file()
        }
    }
}

/// A charset, and what the suffixes of its name ask for.
#[derive(Clone, Copy)]
pub struct Named<C> {
    pub charset: C,
    /// `//IGNORE`
    pub drops: bool,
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
    let mut named = Named { charset: read(name)?, drops: false };
    for suffix in suffixes.split(['/', ',']) {
        match suffix.to_ascii_uppercase().as_str() {
            "" => {}
            "IGNORE" => named.drops = true,
            _ => return Err("the only suffix is //IGNORE".into()),
        }
    }
    Ok(named)
}
