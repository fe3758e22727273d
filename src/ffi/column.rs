//! Judging and converting the values of a database column.

use core::ffi::{CStr, c_char, c_int, c_void};
use core::fmt::{self, Write as _};

use super::arguments::{buffer, overlaps, rewrite_reporting, text};
use super::flags::Flags;
use super::{U8X_CHARSET_AUTO, U8X_ERR_ARGUMENT, U8X_ERR_UNKNOWN_CHARSET, U8X_OK};
use crate::charset::Charset;
use crate::column::{Reading, ServerCharset, Survey};
use crate::{Policy, Writer};

/// A judgement of u8x_column_judge: no value has a byte beyond ASCII.
pub const U8X_COLUMN_ASCII: c_int = 1;
/// The values prove the declared charset right.
pub const U8X_COLUMN_DECLARED: c_int = 2;
/// They prove nothing, and nothing speaks against the declared charset.
pub const U8X_COLUMN_ASSUMED: c_int = 3;
/// They prove that the column holds something else.
pub const U8X_COLUMN_OTHER: c_int = 4;
/// They speak against the declared charset, but the reading is a guess.
pub const U8X_COLUMN_DOUBTFUL: c_int = 5;
/// They are of several kinds, which no rule tells apart for certain.
pub const U8X_COLUMN_MIXED: c_int = 6;
/// Room for any reading of a column, with its terminator.
pub const U8X_COLUMN_READING_CAP: usize = 128;

const _: () = assert!(U8X_COLUMN_READING_CAP == Reading::MAX_LEN + 1);

/// Lies at the first aligned address of the caller's memory.
#[repr(C)]
struct State {
    /// Tells a survey from memory that was never set up.
    seal: u64,
    survey: Survey,
}

const SEAL: u64 = u64::from_be_bytes(*b"u8xcolm1");

fn place(memory: *const c_void) -> *mut State {
    memory.wrapping_byte_add(memory.addr().wrapping_neg() % align_of::<State>()).cast_mut().cast()
}

/// The survey in `memory`, if one was set up there and `other` lies elsewhere.
///
/// # Safety
/// Unless NULL, `memory` must be readable for `u8x_column_size()` bytes.
unsafe fn find(memory: *const c_void, other: &[u8]) -> Option<*mut State> {
    let is_usable = !memory.is_null() && !overlaps(other, memory.cast::<u8>(), u8x_column_size());
    // SAFETY: the caller vouches for the memory, and only `u8x_column_init` writes the seal.
    Some(place(memory)).filter(|&state| is_usable && unsafe { (*state).seal } == SEAL)
}

/// What `parse` makes of a name, or the error code.
///
/// # Safety
/// Unless NULL, `name` must be NUL-terminated.
unsafe fn named<T>(name: *const c_char, parse: fn(&[u8]) -> Option<T>) -> Result<T, c_int> {
    // SAFETY: the caller's promise is the same.
    let name = (!name.is_null()).then(|| unsafe { CStr::from_ptr(name) });
    parse(name.ok_or(U8X_ERR_ARGUMENT)?.to_bytes()).ok_or(U8X_ERR_UNKNOWN_CHARSET)
}

fn readable_charset(name: &[u8]) -> Option<ServerCharset> {
    ServerCharset::from_name(name).filter(|charset| charset.standard().is_some())
}

/// The bytes of memory that judging a column needs, about 25 KB. A later version may need more.
///
/// A value in MySQL or MariaDB is often too short to show its charset, but the values
/// of a column together are not. Call u8x_column_init, then u8x_column_add for each
/// value, then u8x_column_judge. The memory needs no alignment and no clean-up.
#[cfg_attr(feature = "c-exports", unsafe(no_mangle))]
pub extern "C" fn u8x_column_size() -> usize {
    size_of::<State>() + align_of::<State>() - 1
}

/// Starts on a column in size bytes at column. declared is the server's name for its
/// charset, such as "latin1", or "binary" for a BLOB. Returns U8X_OK, or
/// U8X_ERR_UNKNOWN_CHARSET for a charset that the server or this library lacks.
#[cfg_attr(feature = "c-exports", unsafe(no_mangle))]
pub unsafe extern "C" fn u8x_column_init(
    column: *mut c_void,
    size: usize,
    declared: *const c_char,
) -> c_int {
    // SAFETY: the pointers keep the header's contract.
    match unsafe { named(declared, readable_charset) } {
        _ if column.is_null() || size < u8x_column_size() => U8X_ERR_ARGUMENT,
        Ok(declared) => {
            // SAFETY: the size leaves room for the state after aligning it.
            unsafe { place(column).write(State { seal: SEAL, survey: Survey::new(declared) }) };
            U8X_OK
        }
        Err(code) => code,
    }
}

/// Takes in a value as it is stored, which is what CAST(column AS BINARY) gives.
#[cfg_attr(feature = "c-exports", unsafe(no_mangle))]
pub unsafe extern "C" fn u8x_column_add(
    column: *mut c_void,
    s: *const c_char,
    len: usize,
) -> c_int {
    // SAFETY: the pointers keep the header's contract.
    let Some(value) = (unsafe { text(s, len) }) else { return U8X_ERR_ARGUMENT };
    // SAFETY: the pointers keep the header's contract.
    let Some(state) = (unsafe { find(column, value) }) else { return U8X_ERR_ARGUMENT };
    // SAFETY: the state was set up, and the value is not in it.
    unsafe { (*state).survey.add(value) };
    U8X_OK
}

/// Returns a U8X_COLUMN_* judgement on the values so far, and writes how to read them:
/// "windows-1251", "UTF-8 or windows-1251", "UTF-8 read as windows-1252", "binary" and
/// so on. cap must be U8X_COLUMN_READING_CAP or more. After U8X_COLUMN_DOUBTFUL and
/// U8X_COLUMN_MIXED, a person should look at the values.
///
/// neighbour is a charset that columns with the same declaration were proved to hold
/// instead, or U8X_CHARSET_AUTO for none. It casts doubt on a column of a few letters.
#[cfg_attr(feature = "c-exports", unsafe(no_mangle))]
pub unsafe extern "C" fn u8x_column_judge(
    column: *const c_void,
    neighbour: c_int,
    reading: *mut c_char,
    cap: usize,
) -> c_int {
    let charset = Charset::from_number(neighbour).filter(|&charset| charset != Charset::Binary);
    if charset.is_none() && neighbour != U8X_CHARSET_AUTO || cap < U8X_COLUMN_READING_CAP {
        return U8X_ERR_ARGUMENT;
    }
    // SAFETY: the pointers keep the header's contract.
    let Some(room) = (unsafe { buffer::<u8, u8>(reading.cast(), cap, &[]) }) else {
        return U8X_ERR_ARGUMENT;
    };
    // SAFETY: the pointers keep the header's contract.
    let Some(state) = (unsafe { find(column, room) }) else { return U8X_ERR_ARGUMENT };
    // SAFETY: the state was set up, and the buffer is not in it.
    let verdict = unsafe { &(*state).survey }.judge(charset);
    let mut words = Words(Writer::new(room));
    match write!(words, "{}\0", verdict.reading) {
        Ok(()) => verdict.judgement as c_int,
        Err(_) => U8X_ERR_ARGUMENT,
    }
}

struct Words<'a>(Writer<'a>);

impl fmt::Write for Words<'_> {
    fn write_str(&mut self, words: &str) -> fmt::Result {
        self.0.push(words.as_bytes());
        if self.0.is_complete() { Ok(()) } else { Err(fmt::Error) }
    }
}

/// Converts a stored value to UTF-8 by a reading, as u8x_column_judge words them. The
/// declared charset is read by the server's own table. Serialized PHP keeps its lengths
/// right, and binary values stay as they are. Takes a bad-byte policy; on a strict
/// failure sets *error_offset. U8X_COLUMN_CONVERT_SIZE(len) is always enough.
#[cfg_attr(feature = "c-exports", unsafe(no_mangle))]
pub unsafe extern "C" fn u8x_column_convert(
    declared: *const c_char,
    reading: *const c_char,
    s: *const c_char,
    len: usize,
    dst: *mut c_char,
    cap: usize,
    flags: u32,
    error_offset: *mut usize,
) -> isize {
    // SAFETY: the pointers keep the header's contract.
    let names = unsafe { (named(declared, readable_charset), named(reading, Reading::from_words)) };
    let (declared, reading) = match names {
        (Ok(declared), Ok(reading)) => (declared, reading),
        (Err(code), _) | (_, Err(code)) => return code as isize,
    };
    let policy = Flags::parse(flags, |flags| flags.policy(Policy::Strict));
    let convert = |value: &[u8], policy, out: &mut Writer| {
        reading.convert(value, declared, policy, out).map(drop)
    };
    // SAFETY: the pointers keep the header's contract.
    unsafe { rewrite_reporting((s, len), (dst, cap), error_offset, policy, convert) }
}
