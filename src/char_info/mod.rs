//! Facts about a code point: its kind, general category, script (UAX #24) and plane.
//!
//! Combining classes and decompositions are in [`normalize`](crate::normalize).
//!
//! ```
//! use u8x::char_info::{CharInfo, Kind};
//!
//! let info = CharInfo::from('й');
//! assert_eq!((info.category(), info.script()), ("Ll", "Cyrillic"));
//! assert_eq!(CharInfo::new(0xD800).unwrap().kind(), Kind::Surrogate);
//! ```

#[rustfmt::skip]
mod table;

use core::ffi::CStr;
use core::ops::Range;

use table::{CATEGORIES, CATEGORY_RUNS, SCRIPT_RUNS, SCRIPT_SETS, SCRIPT_USES, SCRIPTS};

/// The broad classes of code points (Unicode chapter 2, "Types of Code Points").
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    /// A graphic, format or control character.
    Assigned,
    /// Reserved for a later version of Unicode.
    Unassigned,
    /// Half of a UTF-16 pair, which UTF-8 cannot hold.
    Surrogate,
    /// Reserved for a program's internal use, for ever.
    Noncharacter,
    /// Has the meaning that its users agree on.
    PrivateUse,
}

/// The facts about one code point.
#[derive(Clone, Copy, Debug)]
pub struct CharInfo {
    code_point: u32,
}

/// The bits of a run's entry that hold its value. Those above hold its first code point.
const VALUE_BITS: u32 = 11;

/// The run of code points that holds `code_point`, and the value that they share.
fn find_run(runs: &[u32], code_point: u32) -> (Range<u32>, usize) {
    let next = runs.partition_point(|entry| entry >> VALUE_BITS <= code_point);
    let (entry, end) = (runs[next - 1], runs.get(next).copied().unwrap_or(u32::MAX));
    (entry >> VALUE_BITS..end >> VALUE_BITS, (entry % (1 << VALUE_BITS)) as usize)
}

/// The writing systems that use `c`, which are its augmented script set (UTS #39, 5.1), and the
/// code points around it that have the same.
pub(crate) fn script_set(c: char) -> (ScriptSet, Range<u32>) {
    let (run, usage) = find_run(&SCRIPT_RUNS, c.into());
    let (script, set) = SCRIPT_USES[usage];
    let mut users = SCRIPT_SETS[usize::from(set)];
    // The empty set stands for the character's own script alone.
    if users == [0; 3] {
        users[usize::from(script / 64)] = 1 << (script % 64);
    }
    (users, run)
}

/// A bit for each script and for each writing system that combines several.
pub(crate) type ScriptSet = [u64; 3];

/// A NUL-terminated ASCII name, held in place so that its table needs no relocations.
pub(crate) struct Name<const SIZE: usize>([u8; SIZE]);

impl<const SIZE: usize> Name<SIZE> {
    pub(crate) const fn new(name: &str) -> Self {
        assert!(name.len() < SIZE);
        let mut bytes = [0; SIZE];
        bytes.split_at_mut(name.len()).0.copy_from_slice(name.as_bytes());
        Self(bytes)
    }

    fn get(&self) -> &CStr {
        CStr::from_bytes_until_nul(&self.0).unwrap_or_default()
    }
}

impl From<char> for CharInfo {
    fn from(c: char) -> Self {
        Self { code_point: c.into() }
    }
}

impl CharInfo {
    /// The facts about any code point, surrogates too. `None` above U+10FFFF.
    pub fn new(code_point: u32) -> Option<Self> {
        (code_point <= char::MAX.into()).then_some(Self { code_point })
    }

    /// Whether it is assigned, and if not, why.
    pub fn kind(self) -> Kind {
        CATEGORIES[find_run(&CATEGORY_RUNS, self.code_point).1].1
    }

    /// The plane, from 0 (the Basic Multilingual Plane) to 16.
    pub fn plane(self) -> u8 {
        (self.code_point >> 16) as u8
    }

    /// The general category's short name, such as `Lu`.
    pub fn category(self) -> &'static str {
        self.c_category().to_str().unwrap_or_default()
    }

    /// The script's long name, such as `Cyrillic`, `Old_Italic`, `Common` or `Unknown`.
    pub fn script(self) -> &'static str {
        self.c_script().to_str().unwrap_or_default()
    }

    /// The script's ISO 15924 code, such as `Cyrl`.
    pub fn script_code(self) -> &'static str {
        self.c_script_code().to_str().unwrap_or_default()
    }

    pub(crate) fn c_category(self) -> &'static CStr {
        CATEGORIES[find_run(&CATEGORY_RUNS, self.code_point).1].0.get()
    }

    pub(crate) fn c_script(self) -> &'static CStr {
        SCRIPTS[self.script_index()].1.get()
    }

    pub(crate) fn c_script_code(self) -> &'static CStr {
        SCRIPTS[self.script_index()].0.get()
    }

    fn script_index(self) -> usize {
        SCRIPT_USES[find_run(&SCRIPT_RUNS, self.code_point).1].0.into()
    }
}
