//! The `u8x` command.

fn main() {}
