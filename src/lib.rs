//! UTF-8 text handling without a heap, for Rust and, through `u8x.h`, for C and PHP.
//!
//! Text is `&[u8]` and need not be valid. Each maximal ill-formed subpart
//! counts as one character; what a rewriting function does with it is the
//! caller's [`Policy`]. Results go to a [`Writer`] over the caller's buffer.
//!
//! ```
//! use u8x::{Policy, Writer};
//!
//! let text = b"caf\xC3\xA9 \xFF";
//! assert_eq!(u8x::slice::length(text), 6);
//!
//! let mut buffer = [0; 32];
//! let mut out = Writer::new(&mut buffer);
//! u8x::validate::scrub(text, Policy::Replace, &mut out)?;
//! assert_eq!(out.written(), "café \u{FFFD}".as_bytes());
//! # Ok::<(), u8x::Error>(())
//! ```

#![no_std]
#![deny(unsafe_code)]

extern crate alloc;
#[cfg(test)]
extern crate std;

mod base;
mod scan;
#[allow(unsafe_code)]
mod simd;

pub mod case;
pub mod char_info;
pub mod charset;
pub mod code_points;
pub mod collate;
pub mod column;
pub mod compare;
pub mod convert;
pub mod detect;
pub mod entities;
pub mod escape;
pub mod grapheme;
pub mod lookalike;
pub mod normalize;
pub mod repair;
pub mod sanitize;
pub mod search;
pub mod segment;
pub mod serialized;
pub mod slice;
pub mod stream;
pub mod transliterate;
pub mod trim;
pub mod validate;
pub mod wrap;

#[doc(hidden)]
#[allow(unsafe_code)]
pub mod ffi;

pub use base::error::{Error, ErrorKind};
pub use base::language::Language;
pub use base::policy::Policy;
pub use base::utf8;
pub use base::writer::Writer;
pub use base::writer::collect;
pub use grapheme::{truncate, width};
pub use simd::Backend;
pub use slice::cut;
pub use trim::pad;

#[cfg(doctest)]
#[doc = include_str!("../docs/rust.md")]
struct Manual;

/// The version of the Unicode Standard behind every function.
pub const UNICODE_VERSION: &str = match base::version::UNICODE_VERSION.to_str() {
    Ok(version) => version,
    Err(_) => unreachable!(),
};
