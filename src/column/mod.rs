//! Judges what a column of a MySQL or MariaDB table really holds, and converts its values.
//!
//! A value is often too short to show its charset, but the values of a column together are not.
//! A [`Survey`] sees each value as it is stored and gives a [`Verdict`], whose [`Reading`] then
//! converts them one by one.
//!
//! ```
//! use u8x::Policy;
//! use u8x::column::{Judgement, ServerCharset, Survey};
//!
//! let declared = ServerCharset::from_name(b"latin1").unwrap();
//! let mut survey = Survey::new(declared);
//! survey.add("Нижний Новгород".as_bytes());
//! survey.add(b"\xD1\xF2\xE0\xF0\xFB\xE9 \xCE\xF1\xEA\xEE\xEB, \xF3\xEB\xE8\xF6\xE0 \xCC\xE8\xF0\xE0");
//!
//! let verdict = survey.judge(None);
//! assert_eq!(verdict.judgement, Judgement::Other);
//! assert_eq!(verdict.reading.to_string(), "UTF-8 or windows-1251");
//!
//! let city = u8x::collect(16, |out| {
//!     verdict.reading.convert(b"\xD2\xF3\xEB\xE0", declared, Policy::Strict, out).map(drop)
//! })?;
//! assert_eq!(city, "Тула".as_bytes());
//! # Ok::<(), u8x::Error>(())
//! ```

mod excerpt;
mod legacy;
mod misread;
mod reading;
mod sample;
mod server;
mod shape;
mod survey;
mod unicode;
mod value;
mod verdict;

pub use reading::Reading;
pub use server::ServerCharset;
pub use survey::Survey;
pub use verdict::{Judgement, Verdict};
