//! Facts about one code point.

use core::ffi::{CStr, c_char, c_int};
use core::ptr;

use super::U8X_ERR_TOO_LARGE;
use super::arguments::rewrite;
use crate::char_info::{CharInfo, Kind};
use crate::{ErrorKind, normalize};

/// Kind: a graphic, format or control character.
pub const U8X_KIND_ASSIGNED: c_int = 0;
/// Kind: reserved for a later version of Unicode.
pub const U8X_KIND_UNASSIGNED: c_int = 1;
/// Kind: U+D800-DFFF, which UTF-8 cannot hold.
pub const U8X_KIND_SURROGATE: c_int = 2;
/// Kind: one of the 66 code points reserved for a program's internal use.
pub const U8X_KIND_NONCHARACTER: c_int = 3;
/// Kind: private use.
pub const U8X_KIND_PRIVATE_USE: c_int = 4;

fn name_or_null(name: Option<&'static CStr>) -> *const c_char {
    name.map_or(ptr::null(), CStr::as_ptr)
}

/// A U8X_KIND_* value. Like the functions that follow, it takes surrogates, and above
/// U+10FFFF returns U8X_ERR_TOO_LARGE, or NULL in place of a static string.
#[cfg_attr(feature = "c-exports", unsafe(no_mangle))]
pub extern "C" fn u8x_char_kind(code_point: u32) -> c_int {
    match CharInfo::new(code_point).map(CharInfo::kind) {
        Some(Kind::Assigned) => U8X_KIND_ASSIGNED,
        Some(Kind::Unassigned) => U8X_KIND_UNASSIGNED,
        Some(Kind::Surrogate) => U8X_KIND_SURROGATE,
        Some(Kind::Noncharacter) => U8X_KIND_NONCHARACTER,
        Some(Kind::PrivateUse) => U8X_KIND_PRIVATE_USE,
        None => U8X_ERR_TOO_LARGE,
    }
}

/// "assigned", "unassigned", "surrogate", "noncharacter" or "private use"; else NULL.
#[cfg_attr(feature = "c-exports", unsafe(no_mangle))]
pub extern "C" fn u8x_kind_name(kind: c_int) -> *const c_char {
    name_or_null(match kind {
        U8X_KIND_ASSIGNED => Some(c"assigned"),
        U8X_KIND_UNASSIGNED => Some(c"unassigned"),
        U8X_KIND_SURROGATE => Some(c"surrogate"),
        U8X_KIND_NONCHARACTER => Some(c"noncharacter"),
        U8X_KIND_PRIVATE_USE => Some(c"private use"),
        _ => None,
    })
}

/// The general category's short name, such as "Lu".
#[cfg_attr(feature = "c-exports", unsafe(no_mangle))]
pub extern "C" fn u8x_char_category(code_point: u32) -> *const c_char {
    name_or_null(CharInfo::new(code_point).map(CharInfo::c_category))
}

/// The script's long name, such as "Cyrillic", "Old_Italic", "Common" or "Unknown".
#[cfg_attr(feature = "c-exports", unsafe(no_mangle))]
pub extern "C" fn u8x_char_script(code_point: u32) -> *const c_char {
    name_or_null(CharInfo::new(code_point).map(CharInfo::c_script))
}

/// The script's ISO 15924 code, such as "Cyrl".
#[cfg_attr(feature = "c-exports", unsafe(no_mangle))]
pub extern "C" fn u8x_char_script_code(code_point: u32) -> *const c_char {
    name_or_null(CharInfo::new(code_point).map(CharInfo::c_script_code))
}

/// The plane, from 0 (the Basic Multilingual Plane) to 16.
#[cfg_attr(feature = "c-exports", unsafe(no_mangle))]
pub extern "C" fn u8x_char_plane(code_point: u32) -> c_int {
    CharInfo::new(code_point).map_or(U8X_ERR_TOO_LARGE, |info| info.plane().into())
}

/// The canonical combining class, from 0 to 254.
#[cfg_attr(feature = "c-exports", unsafe(no_mangle))]
pub extern "C" fn u8x_char_combining_class(code_point: u32) -> c_int {
    let class = char::from_u32(code_point).map_or(0, normalize::combining_class);
    CharInfo::new(code_point).map_or(U8X_ERR_TOO_LARGE, |_| class.into())
}

/// Writes the decomposition mapping as UTF-8, or the empty string if there is none.
/// It is one step, as in UnicodeData.txt: U+1EBF gives U+00EA U+0301.
/// U8X_DECOMPOSITION_SIZE is always enough.
#[cfg_attr(feature = "c-exports", unsafe(no_mangle))]
pub unsafe extern "C" fn u8x_char_decomposition(
    code_point: u32,
    dst: *mut c_char,
    cap: usize,
) -> isize {
    // SAFETY: the pointers keep the header's contract.
    unsafe {
        rewrite((ptr::null(), 0), (dst, cap), Some(code_point), |_, code_point, out| {
            CharInfo::new(code_point).ok_or(ErrorKind::TooLarge.at(0))?;
            if let Some(c) = char::from_u32(code_point) {
                normalize::decomposition(c, |part| out.push_char(part));
            }
            Ok(())
        })
    }
}

/// "canonical", or a compatibility decomposition's tag without its angle brackets,
/// such as "super" or "noBreak". NULL if there is no decomposition.
#[cfg_attr(feature = "c-exports", unsafe(no_mangle))]
pub extern "C" fn u8x_char_decomposition_tag(code_point: u32) -> *const c_char {
    let tag = char::from_u32(code_point).and_then(normalize::decomposition_type);
    name_or_null(tag.map(normalize::DecompositionType::name))
}
