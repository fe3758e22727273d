//! The parser of PHP's serialized data: on any bytes, on well-formed data whose conversion is
//! known, and on that data damaged.

#![no_main]

use u8x::ffi::*;
use u8x_fuzz::calls::stream::{Job, Operation};
use u8x_fuzz::calls::{convert_serialized, mend_serialized};
use u8x_fuzz::input::{CHARSET_FLAGS, CHARSETS, Input};
use u8x_fuzz::probe::Probe;

const MAX_DEPTH: usize = 20;

const SCALARS: [&str; 8] =
    ["N;", "b:1;", "i:-12;", "d:1.5E+25;", "d:NAN;", "r:1;", "R:2;", "C:1:\"A\":3:{\"};}"];

/// Builds a value from a recipe of arbitrary bytes, passing each of its strings through `convert`.
struct Builder<'a> {
    recipe: &'a [u8],
    convert: &'a dyn Fn(&[u8]) -> Option<Vec<u8>>,
}

fn counted(kind: char, content: &[u8], end: &str) -> Vec<u8> {
    [format!("{kind}:{}:\"", content.len()).as_bytes(), content, b"\"", end.as_bytes()].concat()
}

impl Builder<'_> {
    fn byte(&mut self) -> usize {
        self.recipe.split_off_first().copied().unwrap_or(0).into()
    }

    /// A string that is neither binary nor itself serialized.
    fn text(&mut self) -> Option<Vec<u8>> {
        let len = self.byte() % 40;
        let printable = |byte| if matches!(byte, ..0x20 | 0x7F) { b' ' } else { byte as u8 };
        let text: Vec<u8> =
            [b';'].into_iter().chain((0..len).map(|_| printable(self.byte()))).collect();
        (self.convert)(&text)
    }

    fn members(&mut self, depth: usize) -> Option<Vec<u8>> {
        let count = self.byte() % 4;
        let mut members = format!(":{count}:{{").into_bytes();
        for _ in 0..count {
            members.extend(counted('s', &self.text()?, ";"));
            members.extend(self.value(depth + 1)?);
        }
        members.push(b'}');
        Some(members)
    }

    fn array(&mut self, depth: usize) -> Option<Vec<u8>> {
        Some([&b"a"[..], &self.members(depth)?].concat())
    }

    fn value(&mut self, depth: usize) -> Option<Vec<u8>> {
        let choice = self.byte();
        Some(match choice % 6 {
            1 => counted('s', &self.text()?, ";"),
            2 if depth < MAX_DEPTH => self.array(depth)?,
            3 if depth < MAX_DEPTH => {
                [counted('O', &self.text()?, ""), self.members(depth)?].concat()
            }
            4 if depth < MAX_DEPTH => counted('s', &self.array(depth)?, ";"),
            5 => counted('s', &[1, self.byte() as u8], ";"),
            _ => SCALARS[choice / 6 % SCALARS.len()].into(),
        })
    }
}

/// Any data is refused or gives data that the parser takes.
fn check_any(input: &Input, data: &[u8]) {
    if let Ok(mended) = mend_serialized(input, &mut Probe::default(), data) {
        assert!(u8x::serialized::is_serialized(&mended), "{} is broken", mended.escape_ascii());
        let no_length = |byte: &&u8| !byte.is_ascii_digit() && **byte != b'+';
        assert!(mended.iter().filter(no_length).eq(data.iter().filter(no_length)));
    }
    let Ok(result) = convert_serialized(input, &mut Probe::default(), data) else { return };
    // SAFETY: the call only measures a text that is there.
    let status = unsafe {
        let (s, len) = (result.as_ptr().cast(), result.len());
        u8x_convert_serialized(U8X_CHARSET_UTF8, s, len, std::ptr::null_mut(), 0, U8X_KEEP, &mut 0)
    };
    assert!(status >= 0, "{} is refused", result.escape_ascii());
}

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let Some(input) = Input::parse(data) else { return };
    input.use_backend();
    if input.choice % 3 == 0 {
        return check_any(&input, &input.text);
    }
    let build = |convert: &dyn Fn(&[u8]) -> Option<Vec<u8>>| {
        Builder { recipe: &input.text, convert }.value(0)
    };
    let mut source = build(&|text| Some(text.into())).unwrap();
    if input.choice % 3 == 1 {
        let start = input.cap % (source.len() + 1);
        let end = start.saturating_add(input.size(0)).min(source.len());
        source.splice(start..end, input.other.iter().copied());
        return check_any(&input, &source.into_boxed_slice());
    }
    let (selector, flags) = (input.selector(CHARSETS), input.flags(CHARSET_FLAGS));
    if selector == U8X_CHARSET_AUTO && flags & U8X_BY_LINE == 0 {
        // One charset is detected for all the strings, so they do not convert one by one.
        return check_any(&input, &source.into_boxed_slice());
    }
    let to_utf8 = Operation { job: Job::ToUtf8, selector, flags };
    match convert_serialized(&input, &mut Probe::default(), &source.into_boxed_slice()) {
        Err(code) if code == U8X_ERR_ARGUMENT as isize => {}
        outcome => assert_eq!(outcome.ok(), build(&|text| to_utf8.at_once(text).ok())),
    }
});
