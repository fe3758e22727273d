//! A shared library that has u8x as a dependency, and one export of its own.

#[unsafe(no_mangle)]
pub extern "C" fn own_length() -> usize {
    u8x::slice::length("ёж".as_bytes())
}
