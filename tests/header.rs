//! The committed header. Needs `--features header`.

const COMMITTED: &str = include_str!("../include/u8x.h");

#[test]
fn the_committed_header_is_what_cbindgen_makes() {
    let fresh = include_str!(concat!(env!("OUT_DIR"), "/u8x.h"));
    assert!(COMMITTED == fresh, "stale: run U8X_WRITE_HEADER=1 cargo check --features header");
}

#[test]
fn every_function_is_documented() {
    let declarations: Vec<_> =
        COMMITTED.split("\n\n").filter(|block| block.ends_with(");")).collect();
    assert!(declarations.iter().any(|block| block.contains("u8x_validate(")));
    for block in declarations {
        assert!(block.starts_with("/*"), "undocumented: {block}");
    }
}
