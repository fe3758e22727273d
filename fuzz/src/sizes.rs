//! The `U8X_*_SIZE` macros, by way of `sizes.c`.

unsafe extern "C" {
    pub safe fn CHAR() -> usize;
    pub safe fn DECOMPOSITION() -> usize;
    pub safe fn CASE(len: usize) -> usize;
    pub safe fn CODE_POINTS(len: usize) -> usize;
    pub safe fn CONVERT_SERIALIZED(len: usize) -> usize;
    pub safe fn COLUMN_CONVERT(len: usize) -> usize;
    pub safe fn MEND_SERIALIZED(len: usize) -> usize;
    pub safe fn ESCAPE_JS(len: usize) -> usize;
    pub safe fn FROM_CODE_POINTS(len: usize) -> usize;
    pub safe fn FROM_UTF8(len: usize) -> usize;
    pub safe fn GRAPHEME_REVERSE(len: usize) -> usize;
    pub safe fn KEY(len: usize) -> usize;
    pub safe fn NFC(len: usize) -> usize;
    pub safe fn NORMALIZE(len: usize) -> usize;
    pub safe fn REPAIR(len: usize) -> usize;
    pub safe fn SANITIZE(len: usize) -> usize;
    pub safe fn SCRUB(len: usize) -> usize;
    pub safe fn SKELETON(len: usize) -> usize;
    pub safe fn SORT_KEY(len: usize) -> usize;
    pub safe fn SORT_SCRATCH(count: usize) -> usize;
    pub safe fn TO_UTF8(len: usize) -> usize;
    pub safe fn DECODE_ENTITIES(len: usize) -> usize;
    pub safe fn ENCODE_ENTITIES(len: usize) -> usize;
    pub safe fn TO_ASCII(len: usize) -> usize;
    pub safe fn TRANSLIT(len: usize) -> usize;
    pub safe fn CONCAT_NORMALIZED(first: usize, second: usize) -> usize;
    pub safe fn PAD(first: usize, second: usize) -> usize;
    pub safe fn SLUG(first: usize, second: usize) -> usize;
    pub safe fn SUBSTR_REPLACE(first: usize, second: usize) -> usize;
    pub safe fn WRAP(first: usize, second: usize) -> usize;
    pub safe fn REPLACE(first: usize, second: usize) -> usize;
    pub safe fn TRUNCATE(first: usize, second: usize) -> usize;
}
