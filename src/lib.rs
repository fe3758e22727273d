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

#[cfg(not(all(feature = "c-runtime", panic = "abort")))]
extern crate std;

pub mod case;

pub mod charset;
pub mod code_points;
pub mod compare;

pub mod normalize;

pub mod cut;
pub mod stream;

pub mod grapheme;
mod hint;

pub mod char_info;
pub mod pad;

pub mod detect;

pub mod repair;

pub mod escape;

pub mod lookalike;
pub mod serialized;

pub mod sanitize;
pub mod search;

pub mod slice;

pub mod trim;

pub mod truncate;

pub mod utf8;

pub mod validate;

pub mod width;

mod error;
#[doc(hidden)]
#[allow(unsafe_code)]
pub mod ffi;
mod options;
#[allow(unsafe_code)]
mod simd;
mod tables;
mod trie;
mod words;
mod writer;

pub use error::{Error, ErrorKind};
pub use options::{Language, Policy};
pub use simd::Backend;
pub use writer::Writer;
#[cfg(not(all(feature = "c-runtime", panic = "abort")))]
pub use writer::collect;

/// The version of the Unicode Standard behind every function.
pub const UNICODE_VERSION: &str = match tables::version::UNICODE_VERSION.to_str() {
    Ok(version) => version,
    Err(_) => unreachable!(),
};
