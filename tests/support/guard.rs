//! Memory between two unmapped pages, so that a stray access crashes the test.

use std::{ptr, slice};

/// A multiple of every page size in use.
const PAGE: usize = 64 * 1024;

pub struct Guarded(*mut u8);

impl Guarded {
    pub fn new() -> Self {
        // SAFETY: a fresh private mapping, of which the middle part is opened.
        unsafe {
            let flags = libc::MAP_PRIVATE | libc::MAP_ANONYMOUS;
            let start = libc::mmap(ptr::null_mut(), 3 * PAGE, libc::PROT_NONE, flags, -1, 0);
            assert_ne!(start, libc::MAP_FAILED);
            assert_eq!(
                libc::mprotect(start.add(PAGE), PAGE, libc::PROT_READ | libc::PROT_WRITE),
                0
            );
            Self(start.cast())
        }
    }

    fn usable(&mut self) -> &mut [u8] {
        // SAFETY: the middle part is mapped for as long as `self` lives.
        unsafe { slice::from_raw_parts_mut(self.0.add(PAGE), PAGE) }
    }

    /// A copy of `bytes` that starts `offset` bytes after an unmapped page.
    pub fn at(&mut self, offset: usize, bytes: &[u8]) -> &mut [u8] {
        let place = &mut self.usable()[offset..offset + bytes.len()];
        place.copy_from_slice(bytes);
        place
    }

    /// A copy of `bytes` that ends right before an unmapped page.
    pub fn at_end(&mut self, bytes: &[u8]) -> &mut [u8] {
        self.at(PAGE - bytes.len(), bytes)
    }
}

impl Drop for Guarded {
    fn drop(&mut self) {
        // SAFETY: this is the mapping that `new` made.
        unsafe { libc::munmap(self.0.cast(), 3 * PAGE) };
    }
}
