//! Calling C functions, checking what the header promises of them, and keeping their answers.

use std::ffi::{CStr, c_char, c_int};
use std::ptr;

use u8x::ffi::U8X_ERR_ARGUMENT;

pub const BAD_ARGUMENT: isize = U8X_ERR_ARGUMENT as isize;

/// What a buffer holds before a call.
pub const UNTOUCHED: u8 = 0xAA;

/// A result, or the error code.
pub type Outcome = Result<Vec<u8>, isize>;

/// The text as the arguments `s, len`. The empty one is `NULL, 0`.
pub fn raw(text: &[u8]) -> (*const c_char, usize) {
    (if text.is_empty() { ptr::null() } else { text.as_ptr().cast() }, text.len())
}

/// What a function's output consists of.
#[derive(Clone, Copy, PartialEq)]
pub enum Output {
    ValidUtf8,
    /// UTF-8 in which bad bytes may have been kept.
    AnyUtf8,
    /// Any charset. A character has up to four bytes.
    Bytes,
}

impl Output {
    pub fn under(flags: u32) -> Self {
        if flags & u8x::ffi::U8X_KEEP == 0 { Self::ValidUtf8 } else { Self::AnyUtf8 }
    }
}

/// The answers of one run, in order. All backends must give the same.
#[derive(Debug, Default, PartialEq)]
pub struct Probe {
    numbers: Vec<i128>,
    texts: Vec<Outcome>,
}

impl Probe {
    pub fn number<T: Copy + TryInto<i128>>(&mut self, number: T) -> T {
        self.numbers.extend(number.try_into());
        number
    }

    pub fn predicate(&mut self, answer: c_int) -> bool {
        assert!(matches!(answer, 0 | 1), "a predicate gave {answer}");
        self.number(answer) == 1
    }

    /// # Safety
    /// `name` is NULL or a static string.
    pub unsafe fn name(&mut self, name: *const c_char) {
        // SAFETY: the caller's promise.
        let bytes = (!name.is_null()).then(|| unsafe { CStr::from_ptr(name) }.to_bytes());
        self.texts.push(bytes.map(Vec::from).ok_or(0));
    }

    /// A function that returns a slice's length and sets its offset.
    pub fn slice(&mut self, text: &[u8], function: impl Fn(*mut usize) -> isize) {
        let mut offset = 0;
        let len = self.number(function(&mut offset));
        assert_eq!(function(ptr::null_mut()), len);
        if let Ok(len) = usize::try_from(len) {
            assert!(is_boundary(text, self.number(offset)) && is_boundary(text, offset + len));
        }
    }

    /// A function that returns an error or an offset between two characters.
    pub fn offset(&mut self, text: &[u8], offset: isize) -> Option<usize> {
        usize::try_from(self.number(offset)).ok().inspect(|&at| assert!(is_boundary(text, at)))
    }

    /// A function that works like `snprintf`, for which a capacity of `enough` is always enough.
    pub fn rewrite(
        &mut self,
        (output, enough, any_cap): (Output, usize, usize),
        function: impl Fn(*mut c_char, usize) -> isize,
    ) -> Outcome {
        let status = function(ptr::null_mut(), 0);
        let run = |cap: usize| {
            let mut buffer = vec![UNTOUCHED; cap];
            assert_eq!(function(buffer.as_mut_ptr().cast(), cap), status, "with cap {cap}");
            buffer
        };
        let outcome = usize::try_from(status).map_err(|_| status).map(|len| {
            assert!(len < enough, "the size macro gives {enough} for {len} bytes");
            let mut result = run(len + 1);
            assert_eq!(result.pop(), Some(0));
            assert!(output != Output::ValidUtf8 || str::from_utf8(&result).is_ok());
            result
        });
        let result = outcome.as_deref().unwrap_or_default();
        for cap in [1 + any_cap % (result.len() + 70), enough] {
            let buffer = run(cap);
            if status == BAD_ARGUMENT {
                assert!(buffer.iter().all(|&byte| byte == UNTOUCHED), "a refused call wrote");
            } else {
                check_prefix(&buffer, result, output);
            }
        }
        self.texts.push(outcome.clone());
        outcome
    }
}

/// Checks that `buffer` holds the whole characters of `result` that fit, and a terminator.
fn check_prefix(buffer: &[u8], result: &[u8], output: Output) {
    let most = result.len().min(buffer.len() - 1);
    let holds = |end: usize| buffer[..end] == result[..end] && buffer[end] == 0;
    let is_right = match output {
        Output::Bytes if most < result.len() => (most.saturating_sub(3)..=most).any(holds),
        _ => (0..=most).rfind(|&end| is_boundary(result, end)).is_some_and(holds),
    };
    assert!(is_right, "cap {} holds {}", buffer.len(), buffer.escape_ascii());
}

/// Whether `at` is between two characters, as the standard library cuts them.
pub fn is_boundary(text: &[u8], at: usize) -> bool {
    if at >= text.len() {
        return at == text.len();
    }
    let count = |bytes: &[u8]| String::from_utf8_lossy(bytes).chars().count();
    let start = at.saturating_sub(3);
    count(&text[start..at]) + 1 == count(&text[start..=at])
}
