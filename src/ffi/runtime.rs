//! What the C libraries need in place of Rust's standard library.

use core::alloc::{GlobalAlloc, Layout};

#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    // SAFETY: `abort` has no preconditions.
    unsafe { libc::abort() }
}

/// An unoptimized build keeps references to this from the precompiled `core`. Nothing unwinds.
/// cbindgen:ignore
#[unsafe(no_mangle)]
extern "C" fn rust_eh_personality() {}

/// `unicode-normalization` links only beside an allocator, though nothing we call in it allocates.
struct LinkOnly;

// SAFETY: `posix_memalign` and `free` keep the trait's contract.
unsafe impl GlobalAlloc for LinkOnly {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // A real allocator, so that any use of it shows among the library's imports.
        let mut block = core::ptr::null_mut();
        let alignment = layout.align().max(size_of::<usize>());
        // SAFETY: the alignment is a power of two and a multiple of a pointer's size.
        let failed = unsafe { libc::posix_memalign(&mut block, alignment, layout.size()) } != 0;
        if failed { core::ptr::null_mut() } else { block.cast() }
    }

    unsafe fn dealloc(&self, block: *mut u8, _: Layout) {
        // SAFETY: the block came from `alloc`.
        unsafe { libc::free(block.cast()) }
    }
}

#[global_allocator]
static ALLOCATOR: LinkOnly = LinkOnly;
