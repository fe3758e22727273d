//! The C library's iconv, as the reference.

use std::ffi::CString;
use std::io::Write;
use std::ptr;

use u8x::charset::Charset;

pub struct Iconv(libc::iconv_t);

impl Iconv {
    /// Says that a check is left out if the C library is not glibc or lacks one of the two.
    pub fn open(from: Charset, to: Charset) -> Option<Self> {
        let name = |charset: Charset| CString::new(charset.iconv_name()).unwrap();
        // SAFETY: both names end in NUL.
        let descriptor = unsafe { libc::iconv_open(name(to).as_ptr(), name(from).as_ptr()) };
        if descriptor as isize == -1 || !cfg!(target_env = "gnu") {
            let _ = writeln!(std::io::stderr(), "SKIPPED: no glibc iconv from {from:?} to {to:?}");
            return None;
        }
        Some(Self(descriptor))
    }

    pub fn convert(&self, text: &[u8]) -> Option<Vec<u8>> {
        let mut output = vec![0_u8; text.len() * 4 + 8];
        let (mut from, mut unread) = (text.as_ptr().cast_mut().cast(), text.len());
        let (mut to, mut room) = (output.as_mut_ptr().cast(), output.len());
        // SAFETY: each pointer comes with its length. The second call flushes a held-back letter.
        let status = unsafe {
            let status = libc::iconv(self.0, &mut from, &mut unread, &mut to, &mut room);
            libc::iconv(self.0, ptr::null_mut(), ptr::null_mut(), &mut to, &mut room);
            status
        };
        output.truncate(output.len() - room);
        (status == 0).then_some(output)
    }
}

impl Drop for Iconv {
    fn drop(&mut self) {
        // SAFETY: the descriptor is open.
        unsafe { libc::iconv_close(self.0) };
    }
}
