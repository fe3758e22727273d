//! Reading the arguments of a call from the fuzzer's bytes.

use std::ffi::c_int;

use u8x::ffi::*;

use crate::{BACKENDS, spelling, use_backend};

pub const POLICIES: u32 = U8X_STRICT | U8X_REPLACE | U8X_KEEP | U8X_DROP;
pub const LANGUAGES: u32 = U8X_LANG_TR | U8X_LANG_LT | U8X_LANG_EL | U8X_LANG_NL | U8X_LANG_RU;
pub const CASE_FLAGS: u32 = POLICIES | LANGUAGES | U8X_SIMPLE;
pub const NORMALIZE_FLAGS: u32 = POLICIES | U8X_KEEP_SUPER_SUB;
pub const CHARSET_FLAGS: u32 = POLICIES | U8X_BY_LINE | U8X_UNLESS_UTF8 | U8X_BOM_MARKED;
pub const FROM_UTF8_FLAGS: u32 = POLICIES | U8X_BOM_MARKED | U8X_TRANSLIT;
pub const SANITIZE_FLAGS: u32 =
    POLICIES | U8X_NAME | U8X_BMP_ONLY | U8X_ALLOW_PRIVATE_USE | U8X_ALLOW_UNASSIGNED;

/// One more than the highest of each kind of selector.
pub const CASE_MODES: c_int = U8X_CASE_FOLD_SIMPLE + 1;
pub const FORMS: c_int = U8X_NFKC_CASEFOLD + 1;
pub const CHARSETS: c_int = U8X_CHARSET_EUC_KR + 1;

/// The arguments, which a fixed header and then the texts spell.
pub struct Input {
    /// Which function to call.
    pub choice: usize,
    /// Each text has an allocation of its exact size, so that ASan sees any stray read.
    pub text: Box<[u8]>,
    /// A needle, a marker, padding and the like.
    pub other: Box<[u8]>,
    pub cap: usize,
    backend: usize,
    /// Whether flags and selectors are passed as they are. Otherwise most are made valid.
    is_wild: bool,
    flags: u32,
    selector: u8,
    numbers: [u8; 4],
}

impl Input {
    pub fn parse(data: &[u8]) -> Option<Self> {
        let (&[choice, mode, selector, other_len], rest) = data.split_first_chunk()?;
        let (&cap, rest) = rest.split_first_chunk()?;
        let (&flags, rest) = rest.split_first_chunk()?;
        let (&numbers, rest) = rest.split_first_chunk()?;
        let other_len = if mode & 2 == 0 { 0 } else { usize::from(other_len) % (rest.len() + 1) };
        let (other, text) = rest.split_at(other_len);
        let spell = |bytes: &[u8]| {
            if mode & 1 == 0 { spelling::expand(bytes).into() } else { bytes.into() }
        };
        Some(Self {
            choice: choice.into(),
            text: spell(text),
            other: spell(other),
            cap: u16::from_le_bytes(cap).into(),
            backend: usize::from(mode >> 2 & 3),
            is_wild: mode >> 4 == 0xA,
            flags: u32::from_le_bytes(flags),
            selector,
            numbers,
        })
    }

    pub fn use_backend(&self) {
        use_backend(BACKENDS[self.backend % BACKENDS.len()]);
    }

    /// Flags for a function that takes those in `meaningful`.
    pub fn flags(&self, meaningful: u32) -> u32 {
        let lowest = |group: u32| (self.flags & group) & (self.flags & group).wrapping_neg();
        let consistent =
            self.flags & !(POLICIES | LANGUAGES) | lowest(POLICIES) | lowest(LANGUAGES);
        if self.is_wild { self.flags } else { consistent & meaningful }
    }

    /// A mode, form or charset, as a rule below `bound`.
    pub fn selector(&self, bound: c_int) -> c_int {
        if self.is_wild { self.signed(3) as c_int } else { c_int::from(self.selector) % bound }
    }

    /// One of four numbers: small, near the text's length, or near the limits of the type.
    pub fn signed(&self, index: usize) -> isize {
        let (byte, len) = (self.numbers[index], self.text.len() as isize);
        let low = isize::from(byte & 15);
        match byte >> 4 {
            ..8 => byte.into(),
            8 | 9 => -1 - isize::from(byte & 31),
            10 => len + low - 12,
            11 => -len + low - 4,
            12 => len * low / 16,
            13 => -len * low / 16,
            14 => isize::MAX - low,
            _ => isize::MIN + low,
        }
    }

    pub fn size(&self, index: usize) -> usize {
        self.signed(index) as usize
    }

    pub fn code_point(&self) -> u32 {
        let number = u32::from_le_bytes(self.numbers);
        if self.is_wild { number } else { number % 0x12_0000 }
    }
}
