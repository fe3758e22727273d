//! A program that has u8x as a git dependency.

use u8x::case::{self, Case, Options};

fn main() -> Result<(), u8x::Error> {
    let text = "ёж ß".as_bytes();
    let upper =
        u8x::collect(text.len(), |out| case::convert(text, Case::Upper, Options::default(), out))?;
    println!("{}", String::from_utf8_lossy(&upper));
    Ok(())
}
