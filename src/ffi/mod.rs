//! The C interface: each function checks its arguments and calls the core.
//! The comments here become `include/u8x.h`, in the order of these modules.

// The contract for pointers is stated once, in `preamble.h`.
#![allow(clippy::missing_safety_doc)]

mod arguments;
#[cfg(all(feature = "c-runtime", panic = "abort"))]
mod runtime;

mod errors;
pub use errors::*;

mod flags;
pub use flags::*;

mod library;
pub use library::*;

mod utf8;
pub use utf8::*;

mod code_points;
pub use code_points::*;

mod validate;
pub use validate::*;

mod slice;
pub use slice::*;

mod case;
pub use case::*;

mod stream;
pub use stream::*;
mod normalize;
pub use normalize::*;
mod grapheme;
pub use grapheme::*;

mod truncate;
pub use truncate::*;

mod segment;
pub use segment::*;

mod wrap;
pub use wrap::*;

mod trim;
pub use trim::*;
mod charset;
pub use charset::*;
mod entities;
pub use entities::*;
mod transliterate;
pub use transliterate::*;
mod sanitize;
pub use sanitize::*;

mod char_info;
pub use char_info::*;

mod compare;
pub use compare::*;

mod collate;
pub use collate::*;

mod search;
pub use search::*;
mod detect;
pub use detect::*;

mod repair;
pub use repair::*;

mod column;
pub use column::*;
