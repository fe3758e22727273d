//! Detection, of whole texts and line by line.

#[path = "../support/mod.rs"]
mod support;

mod accuracy;
mod accuracy_rows;
mod kinds;
mod lines;
mod rules;
mod world_rows;

use accuracy_rows::Codec;
use support::data;

/// `text` in the charset that iconv knows by `label`.
fn encode(label: &'static str, text: &str) -> Vec<u8> {
    Codec::new(label).encode(text).unwrap_or_else(|| panic!("{label} cannot hold {text}"))
}
