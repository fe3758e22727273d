//! Converting charsets, serialized PHP data and JavaScript.

use core::ffi::{CStr, c_char, c_int};
use core::ptr;

use super::arguments::{
    BAD_ARGUMENT, Output, buffer, report, rewrite, rewrite_reporting, text, write_terminated,
};
use super::flags::Flags;
use super::{
    U8X_BOM_MARKED, U8X_BY_LINE, U8X_ERR_ARGUMENT, U8X_ERR_UNKNOWN_CHARSET, U8X_TRANSLIT,
    U8X_UNLESS_UTF8,
};
use crate::charset::{self, Charset, Lacking, Options};
use crate::{Error, Policy, Writer, escape, serialized};

/// As a source: whichever charset u8x_detect finds.
pub const U8X_CHARSET_AUTO: c_int = 1;
/// Not text at all: an answer of detection, which conversion refuses.
pub const U8X_CHARSET_BINARY: c_int = 2;
/// US-ASCII: seven bits, so every byte from 80 up is undefined.
pub const U8X_CHARSET_ASCII: c_int = 3;
/// UTF-8 itself; converting checks it and applies the bad-byte policy.
pub const U8X_CHARSET_UTF8: c_int = 4;
/// UTF-16 in the byte order that its mark gives, big-endian without one.
pub const U8X_CHARSET_UTF16: c_int = 5;
/// Little-endian UTF-16.
pub const U8X_CHARSET_UTF16LE: c_int = 6;
/// Big-endian UTF-16.
pub const U8X_CHARSET_UTF16BE: c_int = 7;
/// UTF-32 in the byte order that its mark gives, big-endian without one.
pub const U8X_CHARSET_UTF32: c_int = 8;
/// Little-endian UTF-32.
pub const U8X_CHARSET_UTF32LE: c_int = 9;
/// Big-endian UTF-32.
pub const U8X_CHARSET_UTF32BE: c_int = 10;
/// Windows-1250, Central European.
pub const U8X_CHARSET_CP1250: c_int = 11;
/// Windows-1251, Cyrillic.
pub const U8X_CHARSET_CP1251: c_int = 12;
/// Windows-1252, Western European.
pub const U8X_CHARSET_CP1252: c_int = 13;
/// Windows-1253, Greek.
pub const U8X_CHARSET_CP1253: c_int = 14;
/// Windows-1254, Turkish.
pub const U8X_CHARSET_CP1254: c_int = 15;
/// Windows-1255, Hebrew.
pub const U8X_CHARSET_CP1255: c_int = 16;
/// Windows-1256, Arabic.
pub const U8X_CHARSET_CP1256: c_int = 17;
/// Windows-1257, Baltic.
pub const U8X_CHARSET_CP1257: c_int = 18;
/// Windows-1258, Vietnamese.
pub const U8X_CHARSET_CP1258: c_int = 19;
/// KOI8-R, Russian.
pub const U8X_CHARSET_KOI8R: c_int = 20;
/// KOI8-U, Ukrainian.
pub const U8X_CHARSET_KOI8U: c_int = 21;
/// CP866, Cyrillic under DOS.
pub const U8X_CHARSET_CP866: c_int = 22;
/// MacCyrillic, with the Ukrainian letters and no euro sign.
pub const U8X_CHARSET_MAC_CYRILLIC: c_int = 23;
/// KZ-1048, Kazakh; also known as RK1048.
pub const U8X_CHARSET_KZ1048: c_int = 24;
/// PT154, Kazakh and other languages of Central Asia.
pub const U8X_CHARSET_PT154: c_int = 25;
/// ISO-8859-1, true Latin-1: 80 to 9F are controls.
pub const U8X_CHARSET_ISO8859_1: c_int = 26;
/// ISO-8859-2, Latin-2.
pub const U8X_CHARSET_ISO8859_2: c_int = 27;
/// ISO-8859-3, Latin-3.
pub const U8X_CHARSET_ISO8859_3: c_int = 28;
/// ISO-8859-4, Latin-4.
pub const U8X_CHARSET_ISO8859_4: c_int = 29;
/// ISO-8859-5, Cyrillic.
pub const U8X_CHARSET_ISO8859_5: c_int = 30;
/// ISO-8859-6, Arabic.
pub const U8X_CHARSET_ISO8859_6: c_int = 31;
/// ISO-8859-7, Greek.
pub const U8X_CHARSET_ISO8859_7: c_int = 32;
/// ISO-8859-8, Hebrew.
pub const U8X_CHARSET_ISO8859_8: c_int = 33;
/// ISO-8859-9, Latin-5.
pub const U8X_CHARSET_ISO8859_9: c_int = 34;
/// ISO-8859-10, Latin-6.
pub const U8X_CHARSET_ISO8859_10: c_int = 35;
/// ISO-8859-11, Thai.
pub const U8X_CHARSET_ISO8859_11: c_int = 36;
/// ISO-8859-13, Latin-7.
pub const U8X_CHARSET_ISO8859_13: c_int = 37;
/// ISO-8859-14, Latin-8.
pub const U8X_CHARSET_ISO8859_14: c_int = 38;
/// ISO-8859-15, Latin-9.
pub const U8X_CHARSET_ISO8859_15: c_int = 39;
/// ISO-8859-16, Latin-10.
pub const U8X_CHARSET_ISO8859_16: c_int = 40;
/// CP437, the IBM PC's own: DOS in the United States, and file names in ZIP archives.
pub const U8X_CHARSET_CP437: c_int = 41;
/// CP850, Western European under DOS.
pub const U8X_CHARSET_CP850: c_int = 42;
/// CP852, Central European under DOS.
pub const U8X_CHARSET_CP852: c_int = 43;
/// CP855, IBM's Cyrillic under DOS.
pub const U8X_CHARSET_CP855: c_int = 44;
/// Windows-874, Thai.
pub const U8X_CHARSET_CP874: c_int = 45;
/// TIS-620, Thai: ISO-8859-11 without the no-break space.
pub const U8X_CHARSET_TIS620: c_int = 46;
/// MacRoman, Western European, with the euro sign.
pub const U8X_CHARSET_MAC_ROMAN: c_int = 47;
/// UCS-2 in the byte order that its mark gives, big-endian without one. It ends at U+FFFF.
pub const U8X_CHARSET_UCS2: c_int = 48;
/// Little-endian UCS-2.
pub const U8X_CHARSET_UCS2LE: c_int = 49;
/// Big-endian UCS-2.
pub const U8X_CHARSET_UCS2BE: c_int = 50;
/// Shift_JIS as Windows has it, CP932: Japanese.
pub const U8X_CHARSET_SHIFT_JIS: c_int = 51;
/// EUC-JP, Japanese under Unix.
pub const U8X_CHARSET_EUC_JP: c_int = 52;
/// ISO-2022-JP, Japanese in mail: seven bits, with escape sequences.
pub const U8X_CHARSET_ISO2022_JP: c_int = 53;
/// GBK or CP936, Simplified Chinese; it includes GB2312.
pub const U8X_CHARSET_GBK: c_int = 54;
/// GB18030: GBK, and the rest of Unicode in four bytes a character.
pub const U8X_CHARSET_GB18030: c_int = 55;
/// Big5, Traditional Chinese.
pub const U8X_CHARSET_BIG5: c_int = 56;
/// EUC-KR as Windows has it, CP949: Korean.
pub const U8X_CHARSET_EUC_KR: c_int = 57;

#[inline(always)]
fn parse_options(flags: u32) -> Option<Options> {
    Flags::parse(flags, |flags| {
        Some(Options {
            policy: flags.policy(Policy::Strict)?,
            by_line: flags.take(U8X_BY_LINE),
            unless_utf8: flags.take(U8X_UNLESS_UTF8),
            bom_marked: flags.take(U8X_BOM_MARKED),
        })
    })
}

/// The arguments of `u8x_to_utf8`.
#[inline(always)]
pub(super) fn parse_to(charset: c_int, flags: u32) -> Option<(Option<Charset>, Options)> {
    let from = match charset {
        U8X_CHARSET_AUTO => None,
        _ => Some(Charset::from_number(charset)?),
    };
    Some((from, parse_options(flags)?))
}

/// The arguments of `u8x_from_utf8`.
#[inline(always)]
pub(super) fn parse_from(charset: c_int, flags: u32) -> Option<((Charset, Lacking), Options)> {
    let (to, options) = (Charset::from_number(charset)?, parse_options(flags & !U8X_TRANSLIT)?);
    let lacking =
        if flags & U8X_TRANSLIT == 0 { Lacking::IsFault } else { Lacking::IsApproximated };
    options.can_encode(to, lacking).then_some(((to, lacking), options))
}

/// The whole body of a function shaped like `u8x_to_utf8`. `choices` is `None` for bad ones.
///
/// # Safety
/// As for [`text`], [`buffer`] and [`report`].
#[inline(always)]
unsafe fn convert<'a, C: Copy>(
    (s, len): (*const c_char, usize),
    (dst, cap): (*mut c_char, usize),
    error_offset: *mut usize,
    choices: Option<(C, Options)>,
    operation: impl FnOnce(&[u8], C, Options, &mut Writer) -> Result<(), Error>,
    output: impl FnOnce(&'a [u8], C, Options) -> Output<'a>,
) -> isize {
    // SAFETY: the caller's promise is the same.
    let (Some(text), Some((charset, options))) = (unsafe { text(s, len) }, choices) else {
        return BAD_ARGUMENT;
    };
    // SAFETY: the caller's promise is the same.
    let Some(buffer) = (unsafe { buffer(dst.cast(), cap, text) }) else { return BAD_ARGUMENT };
    let result = write_terminated(buffer, output(text, charset, options), |out| {
        operation(text, charset, options, out)
    });
    // SAFETY: the caller's promise is the same.
    unsafe { report(result, error_offset) }
}

fn in_utf8(_: &[u8], _: Option<Charset>, _: Options) -> Output<'_> {
    Output::Utf8
}

/// The U8X_CHARSET_* that a NUL-terminated label names, or U8X_ERR_UNKNOWN_CHARSET.
/// Any usual spelling will do: "CP1251", "windows-1251", "win1251"; also "auto".
#[cfg_attr(feature = "c-exports", unsafe(no_mangle))]
pub unsafe extern "C" fn u8x_charset(label: *const c_char) -> c_int {
    if label.is_null() {
        return U8X_ERR_ARGUMENT;
    }
    // SAFETY: the pointers keep the header's contract.
    let label = unsafe { CStr::from_ptr(label) }.to_bytes();
    if label.eq_ignore_ascii_case(b"auto") {
        return U8X_CHARSET_AUTO;
    }
    Charset::from_label(label).map_or(U8X_ERR_UNKNOWN_CHARSET, |charset| charset as c_int)
}

/// The usual name of a U8X_CHARSET_*, as a static string that u8x_charset takes;
/// NULL for any other number.
#[cfg_attr(feature = "c-exports", unsafe(no_mangle))]
pub extern "C" fn u8x_charset_name(charset: c_int) -> *const c_char {
    match Charset::from_number(charset) {
        Some(charset) => charset.c_name().as_ptr(),
        None if charset == U8X_CHARSET_AUTO => c"auto".as_ptr(),
        None => ptr::null(),
    }
}

/// Converts text from a charset to UTF-8, composing nothing. UTF-16 and UTF-32 lose their
/// byte order mark. Takes a bad-byte policy, U8X_UNLESS_UTF8, U8X_BOM_MARKED and U8X_BY_LINE.
/// Fails with U8X_ERR_UNDEFINED_BYTE, U8X_ERR_BINARY or the fault in a Unicode form, and
/// sets *error_offset. U8X_TO_UTF8_SIZE(len) is always enough.
#[cfg_attr(feature = "c-exports", unsafe(no_mangle))]
pub unsafe extern "C" fn u8x_to_utf8(
    charset: c_int,
    s: *const c_char,
    len: usize,
    dst: *mut c_char,
    cap: usize,
    flags: u32,
    error_offset: *mut usize,
) -> isize {
    let choices = parse_to(charset, flags);
    // SAFETY: the pointers keep the header's contract.
    unsafe { convert((s, len), (dst, cap), error_offset, choices, charset::to_utf8, in_utf8) }
}

/// Converts UTF-8 to a charset, composing or decomposing only what the charset lacks.
/// A character that it lacks in every spelling is U8X_ERR_UNMAPPABLE at *error_offset, "?"
/// with U8X_REPLACE, or nothing with U8X_DROP; U8X_KEEP is refused. With U8X_BOM_MARKED,
/// text that the charset cannot hold exactly is written as a byte order mark and UTF-8.
/// U8X_FROM_UTF8_SIZE(len) is always enough; for a single-byte charset without
/// U8X_BOM_MARKED, so is len + 1.
///
/// With U8X_TRANSLIT, a character that the charset lacks is first approximated: by its bare
/// letter, or as by u8x_to_ascii. That excludes U8X_BOM_MARKED, and it is
/// U8X_TRANSLIT_SIZE(len) that is always enough.
#[cfg_attr(feature = "c-exports", unsafe(no_mangle))]
pub unsafe extern "C" fn u8x_from_utf8(
    charset: c_int,
    s: *const c_char,
    len: usize,
    dst: *mut c_char,
    cap: usize,
    flags: u32,
    error_offset: *mut usize,
) -> isize {
    let choices = parse_from(charset, flags);
    let output = |text, (to, _), options| Output::Encoded(text, to, options);
    let encode = |text: &[u8], (to, lacking), options, out: &mut Writer| {
        charset::encode(text, to, options, lacking, out)
    };
    // SAFETY: the pointers keep the header's contract.
    unsafe { convert((s, len), (dst, cap), error_offset, choices, encode, output) }
}

/// Converts the strings, keys and names in the output of PHP's serialize(), or in a session
/// file, to UTF-8 and mends their lengths, in nested serialized strings too. Line ends may
/// follow the data. Binary strings and "C:" payloads stay as they are.
/// The flags of u8x_to_utf8 apply to each string; UTF-16 and UTF-32 are
/// refused. Fails with U8X_ERR_SYNTAX, with U8X_ERR_TOO_DEEP past 4096 arrays and objects
/// or 32 serialized strings within each other, or as u8x_to_utf8 does, and sets
/// *error_offset. U8X_CONVERT_SERIALIZED_SIZE(len) is always enough.
#[cfg_attr(feature = "c-exports", unsafe(no_mangle))]
pub unsafe extern "C" fn u8x_convert_serialized(
    charset: c_int,
    s: *const c_char,
    len: usize,
    dst: *mut c_char,
    cap: usize,
    flags: u32,
    error_offset: *mut usize,
) -> isize {
    let choices = parse_to(charset, flags).filter(|&(from, _)| serialized::can_read(from));
    // SAFETY: the pointers keep the header's contract.
    unsafe { convert((s, len), (dst, cap), error_offset, choices, serialized::convert, in_utf8) }
}

/// Recounts the lengths in serialized data or a session file that a conversion or a
/// search-and-replace left stale, in nested serialized strings too, and changes nothing
/// else. Fails with U8X_ERR_AMBIGUOUS where the end of a string is in doubt, with
/// U8X_ERR_SYNTAX where more than lengths is broken, or with U8X_ERR_TOO_DEEP, and sets
/// *error_offset. U8X_MEND_SERIALIZED_SIZE(len) is always enough.
#[cfg_attr(feature = "c-exports", unsafe(no_mangle))]
pub unsafe extern "C" fn u8x_mend_serialized(
    s: *const c_char,
    len: usize,
    dst: *mut c_char,
    cap: usize,
    error_offset: *mut usize,
) -> isize {
    let mend = |data: &[u8], (), out: &mut Writer| serialized::mend(data, out);
    // SAFETY: the pointers keep the header's contract.
    unsafe { rewrite_reporting((s, len), (dst, cap), error_offset, Some(()), mend) }
}

/// Rewrites JavaScript source in ASCII: other characters become Unicode escapes, and white
/// space between tokens becomes a space or a newline. Takes a bad-byte policy. Gives
/// U8X_ERR_AMBIGUOUS where only a parser could tell which of the two is right, and
/// U8X_ERR_TOO_DEEP for template literals nested past 64 levels.
/// U8X_ESCAPE_JS_SIZE(len) is always enough.
#[cfg_attr(feature = "c-exports", unsafe(no_mangle))]
pub unsafe extern "C" fn u8x_escape_js(
    s: *const c_char,
    len: usize,
    dst: *mut c_char,
    cap: usize,
    flags: u32,
) -> isize {
    let policy = Flags::parse(flags, |flags| flags.policy(Policy::Strict));
    // SAFETY: the pointers keep the header's contract.
    unsafe { rewrite((s, len), (dst, cap), policy, escape::escape_js) }
}
