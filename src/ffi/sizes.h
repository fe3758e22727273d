/* As a count: all the rest. */
#define U8X_TO_END ((ptrdiff_t)((size_t)-1 >> 1))
/* As a limit: none. */
#define U8X_NO_LIMIT ((size_t)-1)

/*
 * Capacities that hold any result of len input bytes, under any flags but
 * U8X_TRANSLIT, with its terminator.
 * They do not check for overflow, which on a 32-bit system is within reach; a
 * cap that is too small is still safe.
 */
#define U8X_CHAR_SIZE 5
#define U8X_FROM_CODE_POINTS_SIZE(count) ((size_t)(count) * 4 + 1)
#define U8X_CODE_POINTS_SIZE(len) ((size_t)(len) + 1)
#define U8X_SCRUB_SIZE(len) ((size_t)(len) * 3 + 1)
#define U8X_CASE_SIZE(len) ((size_t)(len) * 3 + 1)
#define U8X_NFC_SIZE(len) ((size_t)(len) * 3 + 1)
#define U8X_NORMALIZE_SIZE(len) ((size_t)(len) * 11 + 1)
#define U8X_KEY_SIZE(len) ((size_t)(len) * 11 + 1)
#define U8X_REPLACE_SIZE(len, replacement_len) ((size_t)(len) * ((size_t)(replacement_len) + 1) * 3 + 1)
#define U8X_SORT_KEY_SIZE(len) ((size_t)(len) * 32 + 8)
#define U8X_CONCAT_NORMALIZED_SIZE(left_len, right_len) (((size_t)(left_len) + (right_len)) * 11 + 1)
#define U8X_GRAPHEME_REVERSE_SIZE(len) ((size_t)(len) * 3 + 1)
#define U8X_TRUNCATE_SIZE(len, marker_len) ((size_t)(len) + (size_t)(marker_len) + 1)
#define U8X_WRAP_SIZE(len, line_end_len) ((size_t)(len) * ((size_t)(line_end_len) + 1) + 1)
#define U8X_SUBSTR_REPLACE_SIZE(len, replacement_len) ((size_t)(len) + (size_t)(replacement_len) + 1)
#define U8X_PAD_SIZE(len, length) ((size_t)(len) + (size_t)(length) * 4 + 1)
#define U8X_TO_UTF8_SIZE(len) ((size_t)(len) * 3 + 1)
#define U8X_FROM_UTF8_SIZE(len) ((size_t)(len) * 4 + 5)
#define U8X_CONVERT_SERIALIZED_SIZE(len) ((size_t)(len) * 3 + 1)
#define U8X_MEND_SERIALIZED_SIZE(len) ((size_t)(len) * 2 + 1)
#define U8X_TRANSLIT_SIZE(len) ((size_t)(len) * 12 + 5)
#define U8X_TO_ASCII_SIZE(len) ((size_t)(len) * 10 + 1)
#define U8X_SLUG_SIZE(len, separator_len) ((size_t)(len) * ((size_t)(separator_len) * 2 + 10) + 1)
#define U8X_DECODE_ENTITIES_SIZE(len) ((size_t)(len) * 3 + 1)
#define U8X_ENCODE_ENTITIES_SIZE(len) ((size_t)(len) * 8 + 1)
#define U8X_ESCAPE_JS_SIZE(len) ((size_t)(len) * 6 + 1)
#define U8X_SANITIZE_SIZE(len) ((size_t)(len) * 3 + 1)
#define U8X_SKELETON_SIZE(len) ((size_t)(len) * 11 + 1)
#define U8X_DECOMPOSITION_SIZE 64
#define U8X_COLUMN_CONVERT_SIZE(len) ((size_t)(len) * 3 + 1)
#define U8X_REPAIR_SIZE(len) ((size_t)(len) * 3 + 1)

/* The bytes of scratch space that u8x_sort needs. */
#define U8X_SORT_SCRATCH_SIZE(count) ((size_t)(count) * 32 + 8)
