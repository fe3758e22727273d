//! u8x itself, loaded by path, so that what is measured is the C interface of a built library.

use std::ffi::{CStr, CString, c_char, c_int};
use std::path::Path;
use std::ptr::null_mut;

use crate::contender::{Answer, Backend, Contender};
use crate::rows::Operation;

pub const NAME: &str = "u8x";

// From u8x.h. Released values never change.
const U8X_ERR_NOT_FOUND: isize = -2;
const U8X_NFC: c_int = 1;
const U8X_NFD: c_int = 2;
const U8X_NFKC: c_int = 3;
const U8X_REPLACE: u32 = 1 << 5;
const U8X_IGNORE_CASE: u32 = 1 << 14;
const U8X_CANONICAL: u32 = 1 << 15;

type Name = unsafe extern "C" fn() -> *const c_char;
type ByName = unsafe extern "C" fn(*const c_char) -> c_int;
type Validate = unsafe extern "C" fn(*const u8, usize, *mut usize) -> c_int;
type Measure = unsafe extern "C" fn(*const u8, usize) -> isize;
type Substr = unsafe extern "C" fn(*const u8, usize, isize, isize, *mut usize) -> isize;
type CodePoints = unsafe extern "C" fn(*const u8, usize, *mut u32, usize, u32) -> isize;
type Rewrite = unsafe extern "C" fn(*const u8, usize, *mut u8, usize, u32) -> isize;
type Normalize = unsafe extern "C" fn(c_int, *const u8, usize, *mut u8, usize, u32) -> isize;
type Convert =
    unsafe extern "C" fn(c_int, *const u8, usize, *mut u8, usize, u32, *mut usize) -> isize;
type Find =
    unsafe extern "C" fn(*const u8, usize, *const u8, usize, usize, u32, *mut usize) -> isize;
type Detect = unsafe extern "C" fn(*const u8, usize, *const c_int, usize, *mut f64) -> c_int;

/// The name of a function that the library does not export.
#[derive(Debug)]
pub struct Missing(pub &'static str);

pub struct Library(&'static libloading::Library);

impl Library {
    /// Loads the library for the rest of the process's life.
    pub fn open(path: &Path) -> Result<Self, String> {
        let cannot_load = |error: &dyn std::fmt::Display| {
            format!("cannot load {} (`make lib` builds it): {error}", path.display())
        };
        let absolute = path.canonicalize().map_err(|error| cannot_load(&error))?;
        // SAFETY: u8x runs no code when it is loaded.
        let library =
            unsafe { libloading::Library::new(absolute) }.map_err(|error| cannot_load(&error))?;
        Ok(Self(Box::leak(Box::new(library))))
    }

    pub fn version(&self) -> String {
        // SAFETY: the type is that of u8x.h, and the result is a static C string.
        unsafe { self.function::<Name>("u8x_version").map(|version| CStr::from_ptr(version())) }
            .map_or_else(
                |_| "of unknown version".into(),
                |name| name.to_string_lossy().into_owned(),
            )
    }

    /// Whether this library runs `backend` on this processor.
    pub fn supports(&self, backend: Backend) -> bool {
        self.chooser(backend).is_ok_and(|choose| choose())
    }

    /// Our side of `operation`. It replaces bad input instead of failing if `lenient`.
    pub fn contender(
        &self,
        operation: Operation,
        backend: Backend,
        lenient: bool,
    ) -> Result<Contender, Missing> {
        let choose = self.chooser(backend)?;
        let flags = if lenient { U8X_REPLACE } else { 0 };
        let contender = match operation {
            Operation::Validate => self.validator(),
            Operation::Length => self.measurer("u8x_length"),
            Operation::Substring => self.slicer(),
            Operation::CodePoints => self.decoder(flags),
            Operation::Scrub => self.rewriter("u8x_scrub", flags),
            Operation::Lower => self.rewriter("u8x_lower", flags),
            Operation::Upper => self.rewriter("u8x_upper", flags),
            Operation::Title => self.rewriter("u8x_title", flags),
            Operation::Fold => self.rewriter("u8x_fold", flags),
            Operation::Nfc => self.normalizer(U8X_NFC, flags),
            Operation::Nfd => self.normalizer(U8X_NFD, flags),
            Operation::Nfkc => self.normalizer(U8X_NFKC, flags),
            Operation::Find => self.finder(U8X_IGNORE_CASE),
            Operation::FindCanonical => self.finder(U8X_IGNORE_CASE | U8X_CANONICAL),
            Operation::Graphemes => self.measurer("u8x_grapheme_length"),
            Operation::Width => self.measurer("u8x_width"),
            Operation::FromCp1251 => self.converter("u8x_to_utf8", flags),
            Operation::ToCp1251 => self.converter("u8x_from_utf8", flags),
            Operation::Detect => self.detector(),
            Operation::Sanitize => self.rewriter("u8x_sanitize", flags),
            Operation::Skeleton => self.rewriter("u8x_skeleton", flags),
            Operation::Repair => self.rewriter("u8x_repair", flags),
        }?;
        Ok(contender.on(backend, move || assert!(choose(), "the backend was accepted before")))
    }

    /// The exported function `name`.
    ///
    /// # Safety
    /// `F` must be the function's type in u8x.h.
    pub unsafe fn function<F: Copy>(&self, name: &'static str) -> Result<F, Missing> {
        // SAFETY: the caller vouches for the type, and the library is never unloaded.
        unsafe { self.0.get::<F>(name.as_bytes()) }.map(|symbol| *symbol).map_err(|_| Missing(name))
    }

    fn chooser(&self, backend: Backend) -> Result<impl Fn() -> bool + use<>, Missing> {
        let name = CString::new(backend.key()).expect("the name holds no NUL");
        // SAFETY: the type is that of u8x.h, and `name` is a C string.
        unsafe {
            let use_backend: ByName = self.function("u8x_use_backend")?;
            Ok(move || use_backend(name.as_ptr()) == 0)
        }
    }

    fn cp1251(&self) -> Result<c_int, Missing> {
        // SAFETY: the type is that of u8x.h, and the label is a C string.
        unsafe { Ok(self.function::<ByName>("u8x_charset")?(c"CP1251".as_ptr())) }
    }

    fn validator(&self) -> Result<Contender, Missing> {
        // SAFETY: the type is that of u8x.h, and the text is a live slice.
        unsafe {
            let validate: Validate = self.function("u8x_validate")?;
            Ok(Contender::new(NAME, move |call, _| {
                Answer::from(validate(call.text.as_ptr(), call.text.len(), null_mut()) == 0)
            }))
        }
    }

    fn measurer(&self, name: &'static str) -> Result<Contender, Missing> {
        // SAFETY: callers name functions of this type, and the text is a live slice.
        unsafe {
            let measure: Measure = self.function(name)?;
            Ok(Contender::new(NAME, move |call, _| {
                Answer::Number(measure(call.text.as_ptr(), call.text.len()))
            }))
        }
    }

    fn slicer(&self) -> Result<Contender, Missing> {
        // SAFETY: the type is that of u8x.h, and the text is a live slice.
        unsafe {
            let substr: Substr = self.function("u8x_substr")?;
            Ok(Contender::new(NAME, move |call, _| {
                let mut offset = 0;
                substr(
                    call.text.as_ptr(),
                    call.text.len(),
                    call.start.cast_signed(),
                    1,
                    &mut offset,
                );
                Answer::from(offset)
            }))
        }
    }

    fn decoder(&self, flags: u32) -> Result<Contender, Missing> {
        // SAFETY: the type is that of u8x.h, and text and buffer are live slices.
        unsafe {
            let decode: CodePoints = self.function("u8x_code_points")?;
            Ok(Contender::new(NAME, move |call, scratch| {
                let (s, dst) = (call.text, &mut scratch.code_points);
                Answer::CodePoints(decode(s.as_ptr(), s.len(), dst.as_mut_ptr(), dst.len(), flags))
            }))
        }
    }

    fn rewriter(&self, name: &'static str, flags: u32) -> Result<Contender, Missing> {
        // SAFETY: callers name functions of this type, and text and buffer are live slices.
        unsafe {
            let rewrite: Rewrite = self.function(name)?;
            Ok(Contender::new(NAME, move |call, scratch| {
                let (s, dst) = (call.text, &mut scratch.bytes);
                Answer::Bytes(rewrite(s.as_ptr(), s.len(), dst.as_mut_ptr(), dst.len(), flags))
            }))
        }
    }

    fn normalizer(&self, form: c_int, flags: u32) -> Result<Contender, Missing> {
        // SAFETY: the type is that of u8x.h, and text and buffer are live slices.
        unsafe {
            let normalize: Normalize = self.function("u8x_normalize")?;
            Ok(Contender::new(NAME, move |call, scratch| {
                let (s, dst) = (call.text, &mut scratch.bytes);
                Answer::Bytes(normalize(
                    form,
                    s.as_ptr(),
                    s.len(),
                    dst.as_mut_ptr(),
                    dst.len(),
                    flags,
                ))
            }))
        }
    }

    fn converter(&self, name: &'static str, flags: u32) -> Result<Contender, Missing> {
        let charset = self.cp1251()?;
        // SAFETY: callers name functions of this type, and text and buffer are live slices.
        unsafe {
            let convert: Convert = self.function(name)?;
            Ok(Contender::new(NAME, move |call, scratch| {
                let (s, dst) = (call.text, &mut scratch.bytes);
                Answer::Bytes(convert(
                    charset,
                    s.as_ptr(),
                    s.len(),
                    dst.as_mut_ptr(),
                    dst.len(),
                    flags,
                    null_mut(),
                ))
            }))
        }
    }

    fn finder(&self, flags: u32) -> Result<Contender, Missing> {
        // SAFETY: the type is that of u8x.h, and text and needle are live slices.
        unsafe {
            let find: Find = self.function("u8x_find")?;
            Ok(Contender::new(NAME, move |call, _| {
                let (s, needle, mut length) = (call.text, call.needle, 0);
                match find(
                    s.as_ptr(),
                    s.len(),
                    needle.as_ptr(),
                    needle.len(),
                    0,
                    flags,
                    &mut length,
                ) {
                    U8X_ERR_NOT_FOUND => Answer::from(None),
                    error @ ..0 => Answer::Bytes(error),
                    offset => Answer::Number(offset),
                }
            }))
        }
    }

    fn detector(&self) -> Result<Contender, Missing> {
        let cp1251 = self.cp1251()?;
        // SAFETY: the type is that of u8x.h, and the text is a live slice.
        unsafe {
            let detect: Detect = self.function("u8x_detect")?;
            Ok(Contender::new(NAME, move |call, _| {
                Answer::from(
                    detect(call.text.as_ptr(), call.text.len(), null_mut(), 0, null_mut())
                        == cp1251,
                )
            }))
        }
    }
}
