//! Alphabetical order.

use core::cmp::Ordering;
use core::ffi::{CStr, c_char, c_int, c_void};

use super::arguments::{BAD_ARGUMENT, buffer, code, count_or_code, items, overlaps, set, text};
use super::flags::Flags;
use super::{
    U8X_CANONICAL, U8X_ERR_ARGUMENT, U8X_ERR_UNSUPPORTED, U8X_IGNORE_ACCENTS, U8X_IGNORE_CASE,
    U8X_IGNORE_PUNCTUATION, U8X_NUMERIC, U8X_OK,
};
use crate::collate::{Collator, Locale, Options, SORT_SCRATCH, VERSION};
use crate::{ErrorKind, Writer};

/// CLDR's root order, which is also that of English, German, French and many more languages.
pub const U8X_LOCALE_ROOT: c_int = 0;

/// Without the feature no function gets past its first line, so the tables are not linked.
const IS_BUILT: bool = cfg!(feature = "collate");

#[inline(always)]
fn collator(locale: c_int, flags: u32) -> Result<Collator, ErrorKind> {
    if !IS_BUILT {
        return Err(ErrorKind::Unsupported);
    }
    let locale = Locale::from_number(locale as usize).ok_or(ErrorKind::Argument)?;
    // Spelt out, so that the compiler works the usual collator out beforehand.
    if flags == 0 {
        return Ok(Collator::new(locale, Options::default()));
    }
    let options = Flags::parse(flags, |flags| {
        flags.take(U8X_CANONICAL);
        flags.ignore_policy()?;
        Some(Options {
            ignore_case: flags.take(U8X_IGNORE_CASE),
            ignore_accents: flags.take(U8X_IGNORE_ACCENTS),
            numeric: flags.take(U8X_NUMERIC),
            ignore_punctuation: flags.take(U8X_IGNORE_PUNCTUATION),
        })
    });
    Ok(Collator::new(locale, options.ok_or(ErrorKind::Argument)?))
}

/// The number of a locale's alphabetical order, for a name such as "uk", "sv_SE.UTF-8" or
/// "de-u-co-phonebk". "", "C" and any language that CLDR does not tailor give U8X_LOCALE_ROOT.
/// A malformed name gives U8X_ERR_ARGUMENT, and a tailoring that this library lacks, such as
/// Chinese, U8X_ERR_UNSUPPORTED. Other numbers may change between releases: store the name.
#[cfg_attr(feature = "c-exports", unsafe(no_mangle))]
pub unsafe extern "C" fn u8x_locale(tag: *const c_char) -> c_int {
    if !IS_BUILT {
        return U8X_ERR_UNSUPPORTED;
    }
    if tag.is_null() {
        return U8X_ERR_ARGUMENT;
    }
    // SAFETY: the caller passes a NUL-terminated string.
    let tag = unsafe { CStr::from_ptr(tag) };
    Locale::from_tag(tag.to_bytes()).map_or_else(code, |locale| locale.number().into())
}

/// Returns U8X_OK and sets *order to -1, 0 or 1 as a sorts before, with or after b in a locale
/// from u8x_locale. Base letters decide first, then accents, then case. Flags: U8X_IGNORE_CASE,
/// U8X_IGNORE_ACCENTS, U8X_NUMERIC and U8X_IGNORE_PUNCTUATION. Canonically equivalent texts are
/// always equal. Ill-formed bytes sort after U+FFFD, by value, under any bad-byte policy.
#[cfg_attr(feature = "c-exports", unsafe(no_mangle))]
pub unsafe extern "C" fn u8x_collate(
    locale: c_int,
    a: *const c_char,
    a_len: usize,
    b: *const c_char,
    b_len: usize,
    flags: u32,
    order: *mut c_int,
) -> c_int {
    // SAFETY: the pointers keep the header's contract.
    let Some((a, b)) = (unsafe { text(a, a_len).zip(text(b, b_len)) }) else {
        return U8X_ERR_ARGUMENT;
    };
    #[inline(never)]
    fn with_flags(locale: c_int, a: &[u8], b: &[u8], flags: u32) -> Result<Ordering, ErrorKind> {
        Ok(collator(locale, flags)?.compare(a, b))
    }
    // A comparison is so short that reading flags would show.
    let compared = match collator(locale, 0) {
        Ok(collator) if flags == 0 => Ok(collator.compare(a, b)),
        _ => with_flags(locale, a, b, flags),
    };
    compared.map_or_else(code, |found| {
        // SAFETY: the pointers keep the header's contract.
        unsafe { set(order, found as c_int) };
        U8X_OK
    })
}

/// Writes a sort key: bytes, not UTF-8, that hold no NUL and order by strcmp as their texts do by
/// u8x_collate with the same locale and flags. A short buffer holds the start of the key. Store
/// u8x_collation_version() beside stored keys. U8X_SORT_KEY_SIZE(len) is always enough.
#[cfg_attr(feature = "c-exports", unsafe(no_mangle))]
pub unsafe extern "C" fn u8x_sort_key(
    locale: c_int,
    s: *const c_char,
    len: usize,
    dst: *mut c_char,
    cap: usize,
    flags: u32,
) -> isize {
    let collator = match collator(locale, flags) {
        Ok(collator) => collator,
        Err(kind) => return code(kind) as isize,
    };
    // SAFETY: the pointers keep the header's contract.
    let Some(text) = (unsafe { text(s, len) }) else { return BAD_ARGUMENT };
    // SAFETY: the pointers keep the header's contract.
    let Some(buffer) = (unsafe { buffer(dst.cast(), cap, text) }) else { return BAD_ARGUMENT };
    let mut out = Writer::new(buffer);
    collator.sort_key(text, &mut out);
    let key_len = out.len();
    if let Some(last) = cap.checked_sub(1) {
        buffer[key_len.min(last)] = 0;
    }
    count_or_code(Ok(key_len))
}

/// Sorts count texts as u8x_collate orders them, and returns U8X_OK. The texts stay where they
/// are: order[0] gets the index of the first, order[1] of the second, and so on. Equal texts keep
/// their order. scratch is U8X_SORT_SCRATCH_SIZE(count) bytes or more, of any alignment.
#[cfg_attr(feature = "c-exports", unsafe(no_mangle))]
pub unsafe extern "C" fn u8x_sort(
    locale: c_int,
    strings: *const *const c_char,
    lengths: *const usize,
    count: usize,
    order: *mut usize,
    scratch: *mut c_void,
    scratch_size: usize,
    flags: u32,
) -> c_int {
    let sort = |collator: Collator| {
        let words = count.checked_mul(SORT_SCRATCH)?;
        // One word more is asked for, so that the rest can be aligned.
        if count > 0 && scratch_size / size_of::<u64>() <= words {
            return None;
        }
        let scratch = scratch.map_addr(|at| at.wrapping_add(at.wrapping_neg() % align_of::<u64>()));
        let scratch = scratch.cast::<u64>();
        // SAFETY: the pointers keep the header's contract.
        let (strings, lengths) = unsafe { items(strings, count).zip(items(lengths, count))? };
        // SAFETY: the pointers keep the header's contract.
        let text_at = |index: usize| unsafe { text(strings[index], lengths[index]) };
        let is_apart =
            |text: &[u8]| !overlaps(text, order, count) && !overlaps(text, scratch, words);
        if !(0..count).all(|index| text_at(index).is_some_and(is_apart))
            || overlaps(lengths, order, count)
            || overlaps(lengths, scratch, words)
            || overlaps(strings, scratch, words)
        {
            return None;
        }
        // SAFETY: the pointers keep the header's contract, and no input lies in either buffer.
        let (order, scratch) = unsafe {
            let order = buffer(order, count, strings)?;
            let scratch = buffer(scratch, words, order)?;
            (order, scratch)
        };
        collator.sort(&|index| text_at(index).unwrap_or_default(), order, scratch).ok()
    };
    let sorted =
        collator(locale, flags).and_then(|collator| sort(collator).ok_or(ErrorKind::Argument));
    sorted.map_or_else(code, |()| U8X_OK)
}

/// The version of the order and of its keys, such as "49.0.0-1": CLDR's release, and a revision of
/// the keys' format. Stored keys and indexes hold for as long as it stays the same. It is "" in a
/// build without collation.
#[cfg_attr(feature = "c-exports", unsafe(no_mangle))]
pub extern "C" fn u8x_collation_version() -> *const c_char {
    if IS_BUILT { VERSION.as_ptr() } else { c"".as_ptr() }
}
