//! Streams: text in chunks, with the state in the caller's memory.

use core::ffi::{c_char, c_int, c_void};

use super::arguments::{BAD_ARGUMENT, buffer, code, overlaps, set, text};
use super::flags::Flags;
use super::{U8X_ERR_ARGUMENT, U8X_ERR_UNSUPPORTED, U8X_OK};
use crate::Policy;
use crate::charset::Lacking;
use crate::stream::{self, Operation, Stream};

/// The least cap that u8x_stream_feed, u8x_stream_flush and u8x_stream_finish accept.
pub const U8X_STREAM_MIN_OUTPUT: usize = 4;
/// A run of characters that depend on each other, such as a letter and its marks,
/// passes through a stream if it has at most this many bytes. A longer one gives
/// the right result or U8X_ERR_HOLD_BACK.
pub const U8X_STREAM_HOLD_BACK: usize = 4096;

const _: () = assert!(U8X_STREAM_MIN_OUTPUT == stream::MIN_OUTPUT);
const _: () = assert!(U8X_STREAM_HOLD_BACK == stream::HOLD_BACK);

/// Lies at the first aligned address of the caller's memory.
#[repr(C)]
struct State {
    /// Tells a stream from memory that was never set up.
    seal: u64,
    stream: Stream,
}

// Programs built against 1.0 may have set aside just what `u8x_stream_size` gave then.
const _: () = assert!(size_of::<State>() + align_of::<State>() - 1 <= 19_359);

const SEAL: u64 = u64::from_be_bytes(*b"u8xstrm1");

fn place(memory: *mut c_void) -> *mut State {
    memory.wrapping_byte_add(memory.addr().wrapping_neg() % align_of::<State>()).cast()
}

/// Sets up a stream. `operation` is `None` for bad arguments. Being inlined, it names only the job
/// of its caller.
///
/// # Safety
/// Unless NULL, `memory` must be writable for `size` bytes.
#[inline(always)]
unsafe fn init(memory: *mut c_void, size: usize, operation: Option<Operation>) -> c_int {
    let Some(operation) = operation.filter(|_| !memory.is_null() && size >= u8x_stream_size())
    else {
        return U8X_ERR_ARGUMENT;
    };
    match Stream::new(operation) {
        Ok(stream) => {
            // SAFETY: the size leaves room for the state after aligning it.
            unsafe { place(memory).write(State { seal: SEAL, stream }) };
            U8X_OK
        }
        Err(kind) => code(kind),
    }
}

/// The stream in `memory`, if one was set up there.
///
/// # Safety
/// Unless NULL, `memory` must be writable for `u8x_stream_size()` bytes, and not otherwise in use.
unsafe fn open<'a>(memory: *mut c_void) -> Option<&'a mut Stream> {
    let state = place(memory);
    // SAFETY: the caller vouches for the memory, and only `init` writes the seal.
    unsafe { (!memory.is_null() && (*state).seal == SEAL).then(|| &mut (*state).stream) }
}

/// The body of feed, flush and finish: runs `step` on the stream and the output buffer.
///
/// # Safety
/// As for [`open`], [`buffer`] and [`set`].
unsafe fn advance(
    memory: *mut c_void,
    input: &[u8],
    (dst, cap): (*mut c_char, usize),
    error_offset: *mut u64,
    step: impl FnOnce(&mut Stream, &mut [u8]) -> Result<usize, stream::Error>,
) -> isize {
    // SAFETY: the caller's promise is the same.
    let Some(output) = (unsafe { buffer(dst.cast::<u8>(), cap, input) }) else {
        return BAD_ARGUMENT;
    };
    let is_in_state = |bytes: &[u8]| overlaps(bytes, memory.cast::<u8>(), u8x_stream_size());
    if is_in_state(input) || is_in_state(output) {
        return BAD_ARGUMENT;
    }
    // SAFETY: the caller's promise is the same, and neither buffer is in the state.
    let Some(stream) = (unsafe { open(memory) }) else { return BAD_ARGUMENT };
    match step(stream, output) {
        Ok(written) => written as isize,
        Err(error) => {
            if code(error.kind) != U8X_ERR_ARGUMENT {
                // SAFETY: the caller's promise is the same.
                unsafe { set(error_offset, error.offset) };
            }
            code(error.kind) as isize
        }
    }
}

/// The bytes of memory that a stream needs. A later version may need more.
///
/// A stream converts text that comes in chunks. However the text is cut, the
/// output is that of the one-shot function on all of it. Set one up with a
/// u8x_stream_init_* function, call u8x_stream_feed on each chunk, and end with
/// u8x_stream_finish. The memory needs no alignment and no clean-up. It must stay
/// in place, and serve one thread at a time.
#[cfg_attr(feature = "c-exports", unsafe(no_mangle))]
pub extern "C" fn u8x_stream_size() -> usize {
    size_of::<State>() + align_of::<State>() - 1
}

/// Sets up a stream for u8x_validate in size bytes at stream. flags must be 0.
/// It writes no output, so dst may be NULL with cap 0. Like every init function,
/// returns U8X_OK, or U8X_ERR_ARGUMENT for bad flags or too small a size.
#[cfg_attr(feature = "c-exports", unsafe(no_mangle))]
pub unsafe extern "C" fn u8x_stream_init_validate(
    stream: *mut c_void,
    size: usize,
    flags: u32,
) -> c_int {
    // SAFETY: the pointers keep the header's contract.
    unsafe { init(stream, size, (flags == 0).then_some(Operation::Validate)) }
}

/// Sets up a stream for u8x_scrub. With U8X_STRICT it validates and passes the text on.
#[cfg_attr(feature = "c-exports", unsafe(no_mangle))]
pub unsafe extern "C" fn u8x_stream_init_scrub(
    stream: *mut c_void,
    size: usize,
    flags: u32,
) -> c_int {
    let policy = Flags::parse(flags, |flags| flags.policy(Policy::Replace));
    // SAFETY: the pointers keep the header's contract.
    unsafe { init(stream, size, policy.map(Operation::Scrub)) }
}

/// Sets up a stream for u8x_convert_case.
#[cfg_attr(feature = "c-exports", unsafe(no_mangle))]
pub unsafe extern "C" fn u8x_stream_init_case(
    stream: *mut c_void,
    size: usize,
    mode: c_int,
    flags: u32,
) -> c_int {
    let operation =
        super::case::parse(mode, flags).map(|(case, options)| Operation::Case(case, options));
    // SAFETY: the pointers keep the header's contract.
    unsafe { init(stream, size, operation) }
}

/// Sets up a stream for u8x_normalize.
#[cfg_attr(feature = "c-exports", unsafe(no_mangle))]
pub unsafe extern "C" fn u8x_stream_init_normalize(
    stream: *mut c_void,
    size: usize,
    form: c_int,
    flags: u32,
) -> c_int {
    let operation = super::normalize::parse(form, flags).map(Operation::Normalize);
    // SAFETY: the pointers keep the header's contract.
    unsafe { init(stream, size, operation) }
}

/// Sets up a stream for u8x_to_utf8. U8X_CHARSET_AUTO, U8X_BY_LINE and
/// U8X_UNLESS_UTF8 need the whole text, and give U8X_ERR_UNSUPPORTED.
#[cfg_attr(feature = "c-exports", unsafe(no_mangle))]
pub unsafe extern "C" fn u8x_stream_init_to_utf8(
    stream: *mut c_void,
    size: usize,
    charset: c_int,
    flags: u32,
) -> c_int {
    let operation = match super::charset::parse_to(charset, flags) {
        Some((None, _)) => return U8X_ERR_UNSUPPORTED,
        Some((Some(from), options)) => Some(Operation::ToUtf8(from, options)),
        None => None,
    };
    // SAFETY: the pointers keep the header's contract.
    unsafe { init(stream, size, operation) }
}

/// Sets up a stream for u8x_from_utf8. U8X_BOM_MARKED needs the whole text, and
/// gives U8X_ERR_UNSUPPORTED.
#[cfg_attr(feature = "c-exports", unsafe(no_mangle))]
pub unsafe extern "C" fn u8x_stream_init_from_utf8(
    stream: *mut c_void,
    size: usize,
    charset: c_int,
    flags: u32,
) -> c_int {
    let operation =
        super::charset::parse_from(charset, flags).map(|((to, lacking), options)| match lacking {
            Lacking::IsFault => Operation::FromUtf8(to, options),
            Lacking::IsApproximated => Operation::FromUtf8Translit(to, options),
        });
    // SAFETY: the pointers keep the header's contract.
    unsafe { init(stream, size, operation) }
}

/// Sets up a stream for u8x_sanitize.
#[cfg_attr(feature = "c-exports", unsafe(no_mangle))]
pub unsafe extern "C" fn u8x_stream_init_sanitize(
    stream: *mut c_void,
    size: usize,
    flags: u32,
) -> c_int {
    let operation = super::sanitize::parse(flags).map(Operation::Sanitize);
    // SAFETY: the pointers keep the header's contract.
    unsafe { init(stream, size, operation) }
}

/// Converts the chunk s from byte *index on, and moves *index past what it took.
/// Returns the number of bytes written to dst, which is not terminated. Call it
/// until it returns 0: then the chunk is used up, and its memory may be reused.
/// UTF-8 output is never cut inside a character.
///
/// On bad text it first delivers the result of all that came before. From then on
/// it returns the error, and sets *error_offset to its place in the whole stream.
/// A NULL index, an *index above len, a cap below U8X_STREAM_MIN_OUTPUT or a
/// finished stream gives U8X_ERR_ARGUMENT and changes nothing.
#[cfg_attr(feature = "c-exports", unsafe(no_mangle))]
pub unsafe extern "C" fn u8x_stream_feed(
    stream: *mut c_void,
    s: *const c_char,
    len: usize,
    index: *mut usize,
    dst: *mut c_char,
    cap: usize,
    error_offset: *mut u64,
) -> isize {
    // SAFETY: the pointers keep the header's contract.
    let (Some(chunk), Some(index)) = (unsafe { (text(s, len), index.as_mut()) }) else {
        return BAD_ARGUMENT;
    };
    let Some(mut rest) = chunk.get(*index..) else { return BAD_ARGUMENT };
    let feed = |stream: &mut Stream, output: &mut [u8]| stream.feed(&mut rest, output);
    // SAFETY: the pointers keep the header's contract.
    let result = unsafe { advance(stream, chunk, (dst, cap), error_offset, feed) };
    *index = len - rest.len();
    result
}

/// Writes the whole characters that were held back, as if the text ended after them,
/// for a program that must answer before more input comes. Returns as u8x_stream_feed
/// does: call it until it returns 0. More text may follow, but cannot change what is
/// out: a mark that comes next stays apart from its letter.
#[cfg_attr(feature = "c-exports", unsafe(no_mangle))]
pub unsafe extern "C" fn u8x_stream_flush(
    stream: *mut c_void,
    dst: *mut c_char,
    cap: usize,
    error_offset: *mut u64,
) -> isize {
    // SAFETY: the pointers keep the header's contract.
    unsafe { advance(stream, &[], (dst, cap), error_offset, Stream::flush) }
}

/// The number of input bytes whose result waits for more input, or U8X_ERR_ARGUMENT
/// if no stream was set up. After a flush they are at most a part of one character.
#[cfg_attr(feature = "c-exports", unsafe(no_mangle))]
pub unsafe extern "C" fn u8x_stream_held(stream: *mut c_void) -> isize {
    // SAFETY: the pointers keep the header's contract.
    unsafe { open(stream) }.map_or(BAD_ARGUMENT, |stream| stream.held_len() as isize)
}

/// Ends the text, and writes what was held back. Returns as u8x_stream_feed does:
/// call it until it returns 0.
#[cfg_attr(feature = "c-exports", unsafe(no_mangle))]
pub unsafe extern "C" fn u8x_stream_finish(
    stream: *mut c_void,
    dst: *mut c_char,
    cap: usize,
    error_offset: *mut u64,
) -> isize {
    // SAFETY: the pointers keep the header's contract.
    unsafe { advance(stream, &[], (dst, cap), error_offset, Stream::finish) }
}

/// Starts a new text with the same operation, forgetting any error and all that
/// was held back. Returns U8X_OK, or U8X_ERR_ARGUMENT if no stream was set up.
#[cfg_attr(feature = "c-exports", unsafe(no_mangle))]
pub unsafe extern "C" fn u8x_stream_reset(stream: *mut c_void) -> c_int {
    // SAFETY: the pointers keep the header's contract.
    unsafe { open(stream) }.map(Stream::reset).map_or(U8X_ERR_ARGUMENT, |()| U8X_OK)
}
