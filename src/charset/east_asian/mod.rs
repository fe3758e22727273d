//! The Chinese, Japanese and Korean charsets, with the tables of the WHATWG Encoding Standard as
//! `encoding_rs` has them.

mod decode;
mod encode;
mod iso2022;

pub(super) use decode::{complete_len, decode};
pub(crate) use encode::bytes_of;
pub(super) use encode::{encode, holds_exactly};

use encoding_rs::Encoding;

use super::Charset;

fn table_of(charset: Charset) -> &'static Encoding {
    debug_assert!(charset.is_east_asian());
    match charset {
        Charset::ShiftJis => encoding_rs::SHIFT_JIS,
        Charset::Gbk => encoding_rs::GBK,
        Charset::Gb18030 => encoding_rs::GB18030,
        Charset::Big5 => encoding_rs::BIG5,
        Charset::EucKr => encoding_rs::EUC_KR,
        // ISO-2022-JP is the two-byte part of EUC-JP without the high bits.
        _ => encoding_rs::EUC_JP,
    }
}
