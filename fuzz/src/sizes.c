/* The size macros of u8x.h as functions, for sizes.rs. */
#include <u8x.h>

#define OF_NONE(name) size_t name(void) { return U8X_##name##_SIZE; }
#define OF_ONE(name) size_t name(size_t len) { return U8X_##name##_SIZE(len); }
#define OF_TWO(name) size_t name(size_t first, size_t second) { return U8X_##name##_SIZE(first, second); }

OF_NONE(CHAR)
OF_NONE(DECOMPOSITION)
OF_ONE(CASE)
OF_ONE(CODE_POINTS)
OF_ONE(CONVERT_SERIALIZED)
OF_ONE(MEND_SERIALIZED)
OF_ONE(ESCAPE_JS)
OF_ONE(FROM_CODE_POINTS)
OF_ONE(FROM_UTF8)
OF_ONE(GRAPHEME_REVERSE)
OF_ONE(KEY)
OF_ONE(NFC)
OF_ONE(NORMALIZE)
OF_ONE(REPAIR)
OF_ONE(SANITIZE)
OF_ONE(SCRUB)
OF_ONE(SKELETON)
OF_ONE(TO_UTF8)
OF_TWO(CONCAT_NORMALIZED)
OF_TWO(PAD)
OF_TWO(REPLACE)
OF_TWO(TRUNCATE)
