//! Firmware that has u8x as a dependency, and its own panic handler and allocator.
#![no_std]

use core::alloc::{GlobalAlloc, Layout};

struct NoHeap;

// SAFETY: an allocator may always fail.
unsafe impl GlobalAlloc for NoHeap {
    unsafe fn alloc(&self, _: Layout) -> *mut u8 {
        core::ptr::null_mut()
    }

    unsafe fn dealloc(&self, _: *mut u8, _: Layout) {}
}

#[global_allocator]
static HEAP: NoHeap = NoHeap;

#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    loop {}
}

#[unsafe(no_mangle)]
pub extern "C" fn own_length() -> usize {
    u8x::slice::length("ёж".as_bytes())
}
