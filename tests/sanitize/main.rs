//! The sanitizer, against the rules of docs/untrusted-text.md, real text and ICU's properties.

mod backends;
mod bidi;
mod properties;
mod real_text;
mod rules;
#[path = "../support/mod.rs"]
mod support;

use u8x::sanitize::{Options, sanitize};
use u8x::{Error, Policy};

const PLAIN: Options = Options {
    policy: Policy::Replace,
    name: false,
    bmp_only: false,
    allow_private_use: false,
    allow_unassigned: false,
};
const NAME: Options = Options { name: true, ..PLAIN };
const BMP_ONLY: Options = Options { bmp_only: true, ..PLAIN };
const ALLOW_ALL: Options = Options { allow_private_use: true, allow_unassigned: true, ..PLAIN };

fn try_clean(text: impl AsRef<[u8]>, options: Options) -> Result<String, Error> {
    let text = text.as_ref();
    let result = u8x::collect(text.len() + 16, |out| sanitize(text, options, out))?;
    Ok(String::from_utf8(result).expect("the result is valid"))
}

fn clean(text: impl AsRef<[u8]>, options: Options) -> String {
    try_clean(text, options).unwrap()
}

/// Also checks that a second pass changes nothing.
#[track_caller]
fn assert_cleans(text: &str, options: Options, expected: &str) {
    for input in [text, expected] {
        let result = clean(input, options);
        assert!(result == expected, "{} gave {}", input.escape_unicode(), result.escape_unicode());
    }
}

#[track_caller]
fn assert_stays(text: &str) {
    assert_cleans(text, PLAIN, text);
}
