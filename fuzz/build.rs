//! Compiles `src/sizes.c`, so that the targets check the header's own size macros.

fn main() {
    println!("cargo::rerun-if-changed=src/sizes.c");
    println!("cargo::rerun-if-changed=../include/u8x.h");
    cc::Build::new().file("src/sizes.c").include("../include").compile("sizes");
}
