/*
 * u8x: UTF-8 text handling. Licensed under MIT OR Apache-2.0.
 *
 * The library needs no set-up, allocates nothing and takes no locks. Any
 * function may be called from any thread. Time is linear in the input.
 *
 * Text is a pointer and a length in bytes. NUL is data, and NULL with length 0
 * is the empty string. Nothing outside s[0..len) is read.
 *
 * Bad bytes. Each maximal ill-formed subpart (Unicode, chapter 3) is one
 * character. Functions that measure, search or slice accept any bytes. Those
 * that rewrite take one of U8X_STRICT, U8X_REPLACE, U8X_KEEP and U8X_DROP. A
 * strict failure is at the offset that u8x_validate gives.
 *
 * Output. A function with dst and cap works like snprintf. It returns the full
 * length of the result, or a negative U8X_ERR_*, and the result is complete if
 * 0 <= n < cap. With cap > 0, dst is always terminated: a short buffer holds
 * the whole characters that fit, and after bad text it holds the empty string.
 * Bytes between the terminator and cap are unspecified. NULL with cap 0 only
 * measures. The U8X_*_SIZE macros give a cap that is always enough.
 *
 * Arguments. NULL with a length, a dst that overlaps the input, and flags that
 * are unknown, contradictory or not meant for the function give
 * U8X_ERR_ARGUMENT, and nothing is written. Out-parameters may be NULL.
 * Predicates return 1 or 0, and 0 for bad arguments.
 */

/* Generated from src/ffi by: U8X_WRITE_HEADER=1 cargo check --features header */

#ifndef U8X_H
#define U8X_H

#include <stddef.h>
#include <stdint.h>

/* The versions of this header. */
#define U8X_VERSION "1.1.0"
#define U8X_UNICODE_VERSION "18.0.0"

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

#ifdef __cplusplus
extern "C" {
#endif

/* Success. */
#define U8X_OK 0

/* NULL with a length, overlapping buffers, or unknown or contradictory flags. */
#define U8X_ERR_ARGUMENT (-1)

/* The needle is not in the text. */
#define U8X_ERR_NOT_FOUND (-2)

/* The position is at or past an end of the text. */
#define U8X_ERR_END (-3)

/* The text ends inside a character: more input could mend it. */
#define U8X_ERR_INCOMPLETE (-4)

/* A byte 80-BF where a character should start. */
#define U8X_ERR_STRAY_CONTINUATION (-5)

/* A character is interrupted by a byte that does not continue it. */
#define U8X_ERR_CUT_SHORT (-6)

/* A code point in more bytes than it needs. */
#define U8X_ERR_OVERLONG (-7)

/* U+D800-DFFF, or in UTF-16 one without its partner. */
#define U8X_ERR_SURROGATE (-8)

/* A code point above U+10FFFF. */
#define U8X_ERR_TOO_LARGE (-9)

/* A byte F8-FD, which once began a 5- or 6-byte form. */
#define U8X_ERR_OBSOLETE_FORM (-10)

/* The byte FE or FF. */
#define U8X_ERR_INVALID_BYTE (-11)

/* The target charset lacks a character. */
#define U8X_ERR_UNMAPPABLE (-12)

/* The source charset does not define a byte. */
#define U8X_ERR_UNDEFINED_BYTE (-13)

/* The label names no charset known here. */
#define U8X_ERR_UNKNOWN_CHARSET (-14)

/* The input is binary data, so it has no charset to detect. */
#define U8X_ERR_BINARY (-15)

/* Serialized data is malformed. */
#define U8X_ERR_SYNTAX (-16)

/* Serialized data is nested past the limit. */
#define U8X_ERR_TOO_DEEP (-17)

/* The needle is past the limit for this kind of search. */
#define U8X_ERR_NEEDLE_TOO_LONG (-18)

/* A stream would have to hold back more than its limit. */
#define U8X_ERR_HOLD_BACK (-19)

/* The result's length does not fit a ptrdiff_t. */
#define U8X_ERR_OVERFLOW (-20)

/* This processor, this build or a stream cannot do it, or the locale's order is lacking. */
#define U8X_ERR_UNSUPPORTED (-21)

/* Serialized data with stale lengths, or a script, can be read in more than one way. */
#define U8X_ERR_AMBIGUOUS (-22)

/* The name is that of no transliteration scheme, nor of a language that has one. */
#define U8X_ERR_UNKNOWN_SCHEME (-23)

/* Bad bytes: fail. The default, except where a function says otherwise. */
#define U8X_STRICT 16

/* Bad bytes: write U+FFFD for each ill-formed subpart, or "?" in a legacy charset. */
#define U8X_REPLACE 32

/* Bad bytes: pass them through. */
#define U8X_KEEP 64

/* Bad bytes: leave them out. This joins their neighbours, so check the text afterwards. */
#define U8X_DROP 128

/* Turkish and Azeri: I pairs with dotless i, and dotted I with i. */
#define U8X_LANG_TR 256

/* Lithuanian: an accented i keeps its dot. */
#define U8X_LANG_LT 512

/* Greek: upper case drops accents. */
#define U8X_LANG_EL 1024

/* Dutch: title case treats ij as one letter. */
#define U8X_LANG_NL 2048

/* Russian: U+0451 (yo) equals U+0435 (ye) in compare, find and key. */
#define U8X_LANG_RU 4096

/* Map case one character to one, without regard to context. */
#define U8X_SIMPLE 8192

/* Compare, find, key: case does not count. */
#define U8X_IGNORE_CASE 16384

/* Compare, find, key: canonically equivalent spellings are equal. */
#define U8X_CANONICAL 32768

/* Compare, find, key: compatibility variants, such as ligatures, are equal too. */
#define U8X_COMPATIBLE 65536

/* Find: a match starts and ends between grapheme clusters. */
#define U8X_WHOLE_GRAPHEMES 131072

/* Sanitize: one line, white space collapsed and trimmed, no soft hyphens or direction controls. */
#define U8X_NAME 262144

/* Sanitize: characters above U+FFFF become U+FFFD, for MySQL's utf8mb3. */
#define U8X_BMP_ONLY 524288

/* Sanitize: keep private use characters. */
#define U8X_ALLOW_PRIVATE_USE 1048576

/* Sanitize: keep unassigned code points. */
#define U8X_ALLOW_UNASSIGNED 2097152

/* To UTF-8: detect the charset of each line by itself. */
#define U8X_BY_LINE 4194304

/* To UTF-8: leave valid UTF-8 alone. */
#define U8X_UNLESS_UTF8 8388608

/* Charsets: a field that starts with a byte order mark is UTF-8. */
#define U8X_BOM_MARKED 16777216

/* NFKC and NFKD: leave superscripts, subscripts and fractions alone. */
#define U8X_KEEP_SUPER_SUB 33554432

/* Find: the last match instead of the first. */
#define U8X_BACKWARDS 67108864

/*
 * Compare, find, key, collation: accents do not count, but letters that the root collation
 * order holds apart stay apart.
 */
#define U8X_IGNORE_ACCENTS 134217728

/* Collation: runs of digits sort by their value, so "file9" comes before "file10". */
#define U8X_NUMERIC 268435456

/* Collation: spaces and punctuation do not count. Symbols such as $ and + still do. */
#define U8X_IGNORE_PUNCTUATION 536870912

/* From UTF-8: approximate what the charset lacks, as iconv's //TRANSLIT does. */
#define U8X_TRANSLIT 1073741824

/* Modes for u8x_convert_case, with the values of PHP's MB_CASE_*. */
#define U8X_CASE_UPPER 0

/* As u8x_lower. */
#define U8X_CASE_LOWER 1

/* As u8x_title. */
#define U8X_CASE_TITLE 2

/* As u8x_fold. */
#define U8X_CASE_FOLD 3

/* As u8x_upper with U8X_SIMPLE. */
#define U8X_CASE_UPPER_SIMPLE 4

/* As u8x_lower with U8X_SIMPLE. */
#define U8X_CASE_LOWER_SIMPLE 5

/* As u8x_title with U8X_SIMPLE. */
#define U8X_CASE_TITLE_SIMPLE 6

/* As u8x_fold with U8X_SIMPLE. */
#define U8X_CASE_FOLD_SIMPLE 7

/* The least cap that u8x_stream_feed, u8x_stream_flush and u8x_stream_finish accept. */
#define U8X_STREAM_MIN_OUTPUT 4

/*
 * A run of characters that depend on each other, such as a letter and its marks,
 * passes through a stream if it has at most this many bytes. A longer one gives
 * the right result or U8X_ERR_HOLD_BACK.
 */
#define U8X_STREAM_HOLD_BACK 4096

/* Form: composed. The usual choice for storing and exchanging text. */
#define U8X_NFC 1

/* Form: decomposed into letters and marks. */
#define U8X_NFD 2

/* Form: composed, with ligatures, width variants and the like replaced by plain characters. */
#define U8X_NFKC 3

/* Form: as U8X_NFKC, but decomposed. */
#define U8X_NFKD 4

/* Form: U8X_NFKC, case-folded and without invisible characters. For identifiers. */
#define U8X_NFKC_CASEFOLD 5

/* Sides: the start of the text. */
#define U8X_LEFT 1

/* Sides: the end of the text. */
#define U8X_RIGHT 2

/* Sides: the start and the end. */
#define U8X_BOTH 3

/* As a source: whichever charset u8x_detect finds. */
#define U8X_CHARSET_AUTO 1

/* Not text at all: an answer of detection, which conversion refuses. */
#define U8X_CHARSET_BINARY 2

/* US-ASCII: seven bits, so every byte from 80 up is undefined. */
#define U8X_CHARSET_ASCII 3

/* UTF-8 itself; converting checks it and applies the bad-byte policy. */
#define U8X_CHARSET_UTF8 4

/* UTF-16 in the byte order that its mark gives, big-endian without one. */
#define U8X_CHARSET_UTF16 5

/* Little-endian UTF-16. */
#define U8X_CHARSET_UTF16LE 6

/* Big-endian UTF-16. */
#define U8X_CHARSET_UTF16BE 7

/* UTF-32 in the byte order that its mark gives, big-endian without one. */
#define U8X_CHARSET_UTF32 8

/* Little-endian UTF-32. */
#define U8X_CHARSET_UTF32LE 9

/* Big-endian UTF-32. */
#define U8X_CHARSET_UTF32BE 10

/* Windows-1250, Central European. */
#define U8X_CHARSET_CP1250 11

/* Windows-1251, Cyrillic. */
#define U8X_CHARSET_CP1251 12

/* Windows-1252, Western European. */
#define U8X_CHARSET_CP1252 13

/* Windows-1253, Greek. */
#define U8X_CHARSET_CP1253 14

/* Windows-1254, Turkish. */
#define U8X_CHARSET_CP1254 15

/* Windows-1255, Hebrew. */
#define U8X_CHARSET_CP1255 16

/* Windows-1256, Arabic. */
#define U8X_CHARSET_CP1256 17

/* Windows-1257, Baltic. */
#define U8X_CHARSET_CP1257 18

/* Windows-1258, Vietnamese. */
#define U8X_CHARSET_CP1258 19

/* KOI8-R, Russian. */
#define U8X_CHARSET_KOI8R 20

/* KOI8-U, Ukrainian. */
#define U8X_CHARSET_KOI8U 21

/* CP866, Cyrillic under DOS. */
#define U8X_CHARSET_CP866 22

/* MacCyrillic, with the Ukrainian letters and no euro sign. */
#define U8X_CHARSET_MAC_CYRILLIC 23

/* KZ-1048, Kazakh; also known as RK1048. */
#define U8X_CHARSET_KZ1048 24

/* PT154, Kazakh and other languages of Central Asia. */
#define U8X_CHARSET_PT154 25

/* ISO-8859-1, true Latin-1: 80 to 9F are controls. */
#define U8X_CHARSET_ISO8859_1 26

/* ISO-8859-2, Latin-2. */
#define U8X_CHARSET_ISO8859_2 27

/* ISO-8859-3, Latin-3. */
#define U8X_CHARSET_ISO8859_3 28

/* ISO-8859-4, Latin-4. */
#define U8X_CHARSET_ISO8859_4 29

/* ISO-8859-5, Cyrillic. */
#define U8X_CHARSET_ISO8859_5 30

/* ISO-8859-6, Arabic. */
#define U8X_CHARSET_ISO8859_6 31

/* ISO-8859-7, Greek. */
#define U8X_CHARSET_ISO8859_7 32

/* ISO-8859-8, Hebrew. */
#define U8X_CHARSET_ISO8859_8 33

/* ISO-8859-9, Latin-5. */
#define U8X_CHARSET_ISO8859_9 34

/* ISO-8859-10, Latin-6. */
#define U8X_CHARSET_ISO8859_10 35

/* ISO-8859-11, Thai. */
#define U8X_CHARSET_ISO8859_11 36

/* ISO-8859-13, Latin-7. */
#define U8X_CHARSET_ISO8859_13 37

/* ISO-8859-14, Latin-8. */
#define U8X_CHARSET_ISO8859_14 38

/* ISO-8859-15, Latin-9. */
#define U8X_CHARSET_ISO8859_15 39

/* ISO-8859-16, Latin-10. */
#define U8X_CHARSET_ISO8859_16 40

/* CP437, the IBM PC's own: DOS in the United States, and file names in ZIP archives. */
#define U8X_CHARSET_CP437 41

/* CP850, Western European under DOS. */
#define U8X_CHARSET_CP850 42

/* CP852, Central European under DOS. */
#define U8X_CHARSET_CP852 43

/* CP855, IBM's Cyrillic under DOS. */
#define U8X_CHARSET_CP855 44

/* Windows-874, Thai. */
#define U8X_CHARSET_CP874 45

/* TIS-620, Thai: ISO-8859-11 without the no-break space. */
#define U8X_CHARSET_TIS620 46

/* MacRoman, Western European, with the euro sign. */
#define U8X_CHARSET_MAC_ROMAN 47

/* UCS-2 in the byte order that its mark gives, big-endian without one. It ends at U+FFFF. */
#define U8X_CHARSET_UCS2 48

/* Little-endian UCS-2. */
#define U8X_CHARSET_UCS2LE 49

/* Big-endian UCS-2. */
#define U8X_CHARSET_UCS2BE 50

/* Shift_JIS as Windows has it, CP932: Japanese. */
#define U8X_CHARSET_SHIFT_JIS 51

/* EUC-JP, Japanese under Unix. */
#define U8X_CHARSET_EUC_JP 52

/* ISO-2022-JP, Japanese in mail: seven bits, with escape sequences. */
#define U8X_CHARSET_ISO2022_JP 53

/* GBK or CP936, Simplified Chinese; it includes GB2312. */
#define U8X_CHARSET_GBK 54

/* GB18030: GBK, and the rest of Unicode in four bytes a character. */
#define U8X_CHARSET_GB18030 55

/* Big5, Traditional Chinese. */
#define U8X_CHARSET_BIG5 56

/* EUC-KR as Windows has it, CP949: Korean. */
#define U8X_CHARSET_EUC_KR 57

/* The scheme that spells each character in one way, whatever its language. */
#define U8X_SCHEME_GENERAL 0

/* Kind: a graphic, format or control character. */
#define U8X_KIND_ASSIGNED 0

/* Kind: reserved for a later version of Unicode. */
#define U8X_KIND_UNASSIGNED 1

/* Kind: U+D800-DFFF, which UTF-8 cannot hold. */
#define U8X_KIND_SURROGATE 2

/* Kind: one of the 66 code points reserved for a program's internal use. */
#define U8X_KIND_NONCHARACTER 3

/* Kind: private use. */
#define U8X_KIND_PRIVATE_USE 4

/* CLDR's root order, which is also that of English, German, French and many more languages. */
#define U8X_LOCALE_ROOT 0

/*
 * Under U8X_CANONICAL, U8X_COMPATIBLE or U8X_IGNORE_ACCENTS, the most bytes that the key of a
 * needle may have. Other searches, and those at the start or end of a text, have no limit.
 */
#define U8X_NEEDLE_MAX 16384

/* A wrong decoding that u8x_repair undoes: UTF-8 read as ISO-8859-1. */
#define U8X_STEP_UTF8_AS_LATIN1 1

/* UTF-8 read as Windows-1252, where the text shows that it was not ISO-8859-1. */
#define U8X_STEP_UTF8_AS_CP1252 2

/* UTF-8 read as Windows-1251. */
#define U8X_STEP_UTF8_AS_CP1251 3

/* UTF-8 read as KOI8-R. */
#define U8X_STEP_UTF8_AS_KOI8R 4

/* UTF-8 read as CP866. */
#define U8X_STEP_UTF8_AS_CP866 5

/* Windows-1251 read as ISO-8859-1. */
#define U8X_STEP_CP1251_AS_LATIN1 6

/* Windows-1251 read as Windows-1252, where the text shows that it was not ISO-8859-1. */
#define U8X_STEP_CP1251_AS_CP1252 7

/* KOI8-R read as Windows-1251. */
#define U8X_STEP_KOI8R_AS_CP1251 8

/* Windows-1251 read as KOI8-R. */
#define U8X_STEP_CP1251_AS_KOI8R 9

/* Characters above U+FFFF written as surrogate pairs. */
#define U8X_STEP_CESU8 10

/*
 * The most steps that u8x_repair_steps reports. Any step without a constant above is
 * 256 * the U8X_CHARSET_* that the text was in + the one that it was taken for.
 */
#define U8X_REPAIR_MAX_STEPS 32

/* A judgement of u8x_column_judge: no value has a byte beyond ASCII. */
#define U8X_COLUMN_ASCII 1

/* The values prove the declared charset right. */
#define U8X_COLUMN_DECLARED 2

/* They prove nothing, and nothing speaks against the declared charset. */
#define U8X_COLUMN_ASSUMED 3

/* They prove that the column holds something else. */
#define U8X_COLUMN_OTHER 4

/* They speak against the declared charset, but the reading is a guess. */
#define U8X_COLUMN_DOUBTFUL 5

/* They are of several kinds, which no rule tells apart for certain. */
#define U8X_COLUMN_MIXED 6

/* Room for any reading of a column, with its terminator. */
#define U8X_COLUMN_READING_CAP 128

/* A few words of English for a status code. The string is static and never NULL. */
const char *u8x_strerror(int code);

/* The version of the library that is running, such as "1.0.0". */
const char *u8x_version(void);

/* The version of Unicode behind every function, such as "18.0.0". */
const char *u8x_unicode_version(void);

/* The instruction set in use: "scalar", "avx2", "avx512" or "neon". */
const char *u8x_backend(void);

/*
 * Switches the whole process to the named backend, or with "auto" to the
 * fastest, for tests and benchmarks. Results do not depend on the backend.
 * Returns U8X_OK, U8X_ERR_UNSUPPORTED, or U8X_ERR_ARGUMENT for an unknown name.
 */
int u8x_use_backend(const char *name);

/*
 * Decodes the character at byte *index, and moves *index past it. Returns its
 * code point or, having moved past an ill-formed subpart, why that is not one.
 * At or past the end it returns U8X_ERR_END and leaves *index alone.
 * A NULL index decodes the first character.
 */
int32_t u8x_get_code_point(const char *s, size_t len, size_t *index);

/*
 * Decodes the character that ends before byte *index, and moves *index to its
 * start. Returns what u8x_get_code_point would there, and U8X_ERR_END if *index
 * is 0 or greater than len. A NULL index decodes the last character.
 */
int32_t u8x_prev_code_point(const char *s, size_t len, size_t *index);

/*
 * Encodes one code point, in at most U8X_CHAR_SIZE bytes with the terminator.
 * Returns its length, U8X_ERR_SURROGATE or U8X_ERR_TOO_LARGE.
 */
ptrdiff_t u8x_get_char(uint32_t code_point, char *dst, size_t cap);

/*
 * 1 for a scalar value other than U+E000-F8FF, U+FEFF and those from U+F0000 up:
 * the filter that U8x\StringMultibyte::getCodePoint applies in PHP.
 */
int u8x_is_plain_code_point(uint32_t code_point);

/*
 * Decodes the whole text. Works like snprintf, with cap and the result counted in
 * code points and a 0 as terminator; U8X_CODE_POINTS_SIZE(len) is always enough.
 * Takes a bad-byte policy other than U8X_KEEP.
 */
ptrdiff_t u8x_code_points(const char *s, size_t len, uint32_t *dst, size_t cap, uint32_t flags);

/*
 * Encodes count code points; U8X_FROM_CODE_POINTS_SIZE(count) is always enough.
 * The policy, which cannot be U8X_KEEP, applies to surrogates and to values above
 * U+10FFFF. A strict failure sets *error_index.
 */
ptrdiff_t u8x_from_code_points(const uint32_t *code_points,
                               size_t count,
                               char *dst,
                               size_t cap,
                               uint32_t flags,
                               size_t *error_index);

/*
 * Returns U8X_OK for well-formed UTF-8. Otherwise sets *error_offset to the first
 * ill-formed subpart and returns why: U8X_ERR_INCOMPLETE to U8X_ERR_INVALID_BYTE.
 */
int u8x_validate(const char *s, size_t len, size_t *error_offset);

/* 1 if every byte is below 0x80. */
int u8x_is_ascii(const char *s, size_t len);

/*
 * Copies the text, applying a bad-byte policy: by default U8X_REPLACE.
 * U8X_SCRUB_SIZE(len) is always enough.
 */
ptrdiff_t u8x_scrub(const char *s, size_t len, char *dst, size_t cap, uint32_t flags);

/* The number of characters. Each ill-formed subpart counts as one. */
ptrdiff_t u8x_length(const char *s, size_t len);

/* The number of characters, or the error that u8x_validate would return, in one pass. */
ptrdiff_t u8x_strict_length(const char *s, size_t len);

/*
 * The number of characters of text that is known to be valid, without checking it.
 * Other text is safe to pass, but gives some number between 0 and len.
 */
ptrdiff_t u8x_trusted_length(const char *s, size_t len);

/*
 * Finds count characters from character start, copying nothing: returns their
 * length in bytes and sets *offset. As in PHP's mb_substr, a negative start
 * counts from the end, a negative count leaves that many off the end, and the
 * slice is cut to the text. A count of U8X_TO_END takes the rest.
 */
ptrdiff_t u8x_substr(const char *s, size_t len, ptrdiff_t start, ptrdiff_t count, size_t *offset);

/*
 * Writes the text with replacement in place of what u8x_substr finds. Bad bytes are copied
 * as they are; where they would fuse into a character, that is U8X_ERR_CUT_SHORT.
 * U8X_SUBSTR_REPLACE_SIZE(len, replacement_len) is always enough.
 */
ptrdiff_t u8x_substr_replace(const char *s,
                             size_t len,
                             ptrdiff_t start,
                             ptrdiff_t count,
                             const char *replacement,
                             size_t replacement_len,
                             char *dst,
                             size_t cap);

/*
 * The byte offset of a character, counted from the end if index is negative.
 * The index after the last character gives len; one outside that, U8X_ERR_END.
 */
ptrdiff_t u8x_index_to_offset(const char *s, size_t len, ptrdiff_t index);

/*
 * The index of the character that holds the byte at offset.
 * An offset of len gives the number of characters; a greater one, U8X_ERR_END.
 */
ptrdiff_t u8x_offset_to_index(const char *s, size_t len, size_t offset);

/*
 * The start of the character that holds the byte at offset, in constant time:
 * the last place up to offset where the text can be cut. Gives len from len on.
 */
ptrdiff_t u8x_char_start(const char *s, size_t len, size_t offset);

/*
 * Lower case, with final sigma. Like all the case functions it takes a bad-byte
 * policy, one U8X_LANG_* and U8X_SIMPLE, and U8X_CASE_SIZE(len) is always enough.
 */
ptrdiff_t u8x_lower(const char *s, size_t len, char *dst, size_t cap, uint32_t flags);

/* Upper case. One character may become several: sharp s gives "SS". */
ptrdiff_t u8x_upper(const char *s, size_t len, char *dst, size_t cap, uint32_t flags);

/*
 * Title case at the start of each word, and lower case in the rest. A word is a run
 * of cased characters with any case-ignorable ones, such as apostrophes, among them.
 */
ptrdiff_t u8x_title(const char *s, size_t len, char *dst, size_t cap, uint32_t flags);

/*
 * Case folding: texts that differ only in case fold to the same bytes.
 * Of the languages, only U8X_LANG_TR makes a difference.
 */
ptrdiff_t u8x_fold(const char *s, size_t len, char *dst, size_t cap, uint32_t flags);

/* Applies the mapping that mode, a U8X_CASE_*, names. */
ptrdiff_t u8x_convert_case(int mode,
                           const char *s,
                           size_t len,
                           char *dst,
                           size_t cap,
                           uint32_t flags);

/* Puts the first character in title case, and copies the rest. */
ptrdiff_t u8x_ucfirst(const char *s, size_t len, char *dst, size_t cap, uint32_t flags);

/*
 * Puts the first character, and each that follows white space, in title case, and copies
 * the rest. U8X_CASE_SIZE(len) is always enough.
 */
ptrdiff_t u8x_ucwords(const char *s, size_t len, char *dst, size_t cap, uint32_t flags);

/* Puts the first character in lower case, and copies the rest. */
ptrdiff_t u8x_lcfirst(const char *s, size_t len, char *dst, size_t cap, uint32_t flags);

/* 1 if u8x_convert_case would succeed and change nothing. Stops soon after the first change. */
int u8x_is_case(int mode, const char *s, size_t len, uint32_t flags);

/*
 * The simple case folding of one code point, as u8x_fold gives it with U8X_SIMPLE: for a matcher
 * that goes a character at a time. Flags as for u8x_fold, of which only U8X_LANG_TR has an effect.
 * Returns a code point, U8X_ERR_SURROGATE or U8X_ERR_TOO_LARGE.
 */
int32_t u8x_fold_code_point(uint32_t code_point, uint32_t flags);

/*
 * The bytes of memory that a stream needs. A later version may need more.
 *
 * A stream converts text that comes in chunks. However the text is cut, the
 * output is that of the one-shot function on all of it. Set one up with a
 * u8x_stream_init_* function, call u8x_stream_feed on each chunk, and end with
 * u8x_stream_finish. The memory needs no alignment and no clean-up. It must stay
 * in place, and serve one thread at a time.
 */
size_t u8x_stream_size(void);

/*
 * Sets up a stream for u8x_validate in size bytes at stream. flags must be 0.
 * It writes no output, so dst may be NULL with cap 0. Like every init function,
 * returns U8X_OK, or U8X_ERR_ARGUMENT for bad flags or too small a size.
 */
int u8x_stream_init_validate(void *stream, size_t size, uint32_t flags);

/* Sets up a stream for u8x_scrub. With U8X_STRICT it validates and passes the text on. */
int u8x_stream_init_scrub(void *stream, size_t size, uint32_t flags);

/* Sets up a stream for u8x_convert_case. */
int u8x_stream_init_case(void *stream, size_t size, int mode, uint32_t flags);

/* Sets up a stream for u8x_normalize. */
int u8x_stream_init_normalize(void *stream, size_t size, int form, uint32_t flags);

/*
 * Sets up a stream for u8x_to_utf8. U8X_CHARSET_AUTO, U8X_BY_LINE and
 * U8X_UNLESS_UTF8 need the whole text, and give U8X_ERR_UNSUPPORTED.
 */
int u8x_stream_init_to_utf8(void *stream, size_t size, int charset, uint32_t flags);

/*
 * Sets up a stream for u8x_from_utf8. U8X_BOM_MARKED needs the whole text, and
 * gives U8X_ERR_UNSUPPORTED.
 */
int u8x_stream_init_from_utf8(void *stream, size_t size, int charset, uint32_t flags);

/* Sets up a stream for u8x_sanitize. */
int u8x_stream_init_sanitize(void *stream, size_t size, uint32_t flags);

/*
 * Converts the chunk s from byte *index on, and moves *index past what it took.
 * Returns the number of bytes written to dst, which is not terminated. Call it
 * until it returns 0: then the chunk is used up, and its memory may be reused.
 * UTF-8 output is never cut inside a character.
 *
 * On bad text it first delivers the result of all that came before. From then on
 * it returns the error, and sets *error_offset to its place in the whole stream.
 * A NULL index, an *index above len, a cap below U8X_STREAM_MIN_OUTPUT or a
 * finished stream gives U8X_ERR_ARGUMENT and changes nothing.
 */
ptrdiff_t u8x_stream_feed(void *stream,
                          const char *s,
                          size_t len,
                          size_t *index,
                          char *dst,
                          size_t cap,
                          uint64_t *error_offset);

/*
 * Writes the whole characters that were held back, as if the text ended after them,
 * for a program that must answer before more input comes. Returns as u8x_stream_feed
 * does: call it until it returns 0. More text may follow, but cannot change what is
 * out: a mark that comes next stays apart from its letter.
 */
ptrdiff_t u8x_stream_flush(void *stream, char *dst, size_t cap, uint64_t *error_offset);

/*
 * The number of input bytes whose result waits for more input, or U8X_ERR_ARGUMENT
 * if no stream was set up. After a flush they are at most a part of one character.
 */
ptrdiff_t u8x_stream_held(void *stream);

/*
 * Ends the text, and writes what was held back. Returns as u8x_stream_feed does:
 * call it until it returns 0.
 */
ptrdiff_t u8x_stream_finish(void *stream, char *dst, size_t cap, uint64_t *error_offset);

/*
 * Starts a new text with the same operation, forgetting any error and all that
 * was held back. Returns U8X_OK, or U8X_ERR_ARGUMENT if no stream was set up.
 */
int u8x_stream_reset(void *stream);

/*
 * Writes the text in a normalization form, U8X_NFC to U8X_NFKC_CASEFOLD.
 * Flags: a bad-byte policy and, with U8X_NFKC and U8X_NFKD, U8X_KEEP_SUPER_SUB.
 * U8X_NORMALIZE_SIZE(len) is always enough; for U8X_NFC and U8X_NFD, so is U8X_NFC_SIZE(len).
 */
ptrdiff_t u8x_normalize(int form, const char *s, size_t len, char *dst, size_t cap, uint32_t flags);

/* 1 if the text is well-formed and u8x_normalize would not change it. */
int u8x_is_normalized(int form, const char *s, size_t len, uint32_t flags);

/*
 * The length of a prefix that is well-formed and normal whatever is done to the rest:
 * u8x_normalize gives this prefix, then the rest normalized. It is len if nothing changes.
 */
ptrdiff_t u8x_normalized_prefix(int form, const char *s, size_t len, uint32_t flags);

/*
 * Joins two texts that are in the given form into one that is too, redoing only the seam.
 * Flags as for u8x_normalize. Each text must be well-formed by itself; *error_offset counts
 * through both. Even U8X_KEEP gives U8X_ERR_INCOMPLETE if right would continue an unfinished
 * character of left. U8X_CONCAT_NORMALIZED_SIZE(left_len, right_len) is always enough.
 */
ptrdiff_t u8x_concat_normalized(int form,
                                const char *left,
                                size_t left_len,
                                const char *right,
                                size_t right_len,
                                char *dst,
                                size_t cap,
                                uint32_t flags,
                                size_t *error_offset);

/*
 * The number of extended grapheme clusters (UAX #29): what a reader takes for
 * characters. An ill-formed subpart is treated as U+FFFD would be.
 */
ptrdiff_t u8x_grapheme_length(const char *s, size_t len);

/* Like u8x_substr, with start and count in grapheme clusters. */
ptrdiff_t u8x_grapheme_substr(const char *s,
                              size_t len,
                              ptrdiff_t start,
                              ptrdiff_t count,
                              size_t *offset);

/*
 * The cluster boundary after the one at offset; U8X_ERR_END from len on.
 * If offset is not a boundary, the result is past it but may not be one either.
 */
ptrdiff_t u8x_grapheme_next(const char *s, size_t len, size_t offset);

/*
 * The cluster boundary before the one at offset; U8X_ERR_END at 0 and past len.
 * If offset is not a boundary, the result is before it but may not be one either.
 * Pass the same len at each step: the text after offset keeps a walk over flags linear.
 */
ptrdiff_t u8x_grapheme_prev(const char *s, size_t len, size_t offset);

/*
 * 1 if offset is 0, len or between two clusters. A call may read back to the start
 * of a run of flags, so visit all boundaries with u8x_grapheme_next instead.
 */
int u8x_is_grapheme_boundary(const char *s, size_t len, size_t offset);

/*
 * Writes the clusters in reverse order. Refuses U8X_KEEP, since bad bytes in a new
 * order could form a character. U8X_GRAPHEME_REVERSE_SIZE(len) is always enough.
 */
ptrdiff_t u8x_grapheme_reverse(const char *s, size_t len, char *dst, size_t cap, uint32_t flags);

/*
 * Cuts the text into pieces of piece_length characters, as PHP's mb_str_split does.
 * Stores the offset at which each ends, up to cap of them, and returns how many it
 * stored. If the last is not len, call again on the text from there.
 * A piece_length of 0 gives U8X_ERR_ARGUMENT.
 */
ptrdiff_t u8x_split(const char *s, size_t len, size_t piece_length, size_t *ends, size_t cap);

/* Like u8x_split, with piece_length in grapheme clusters. */
ptrdiff_t u8x_grapheme_split(const char *s,
                             size_t len,
                             size_t piece_length,
                             size_t *ends,
                             size_t cap);

/*
 * Terminal columns, summed over clusters: 2 for an East Asian wide character, a flag
 * or a joined emoji; 0 for controls and non-spacing marks; 1 for an ill-formed subpart.
 */
ptrdiff_t u8x_width(const char *s, size_t len);

/*
 * The width that PHP's mb_strwidth gives: 2 for each East Asian wide or fullwidth
 * character, and 1 for every other, marks and controls included.
 */
ptrdiff_t u8x_east_asian_width(const char *s, size_t len);

/*
 * Writes as many whole clusters as keep the result within all four limits; give
 * U8X_NO_LIMIT for those that do not apply. Width is as in u8x_width. If anything is
 * cut off, the marker follows and counts against the limits; it is left out if it does
 * not fit or would join the last cluster. Bad bytes are copied as they are.
 * For a fixed buffer, pass cap - 1 as bytes: cap alone may cut inside a cluster.
 * U8X_TRUNCATE_SIZE(len, marker_len) is always enough.
 */
ptrdiff_t u8x_truncate(const char *s,
                       size_t len,
                       size_t bytes,
                       size_t chars,
                       size_t graphemes,
                       size_t width,
                       const char *marker,
                       size_t marker_len,
                       char *dst,
                       size_t cap);

/*
 * The number of bytes of s that u8x_truncate keeps, copying nothing.
 * Sets *marked to 1 if the marker follows them, and otherwise to 0.
 */
ptrdiff_t u8x_truncate_offset(const char *s,
                              size_t len,
                              size_t bytes,
                              size_t chars,
                              size_t graphemes,
                              size_t width,
                              const char *marker,
                              size_t marker_len,
                              int *marked);

/*
 * Like u8x_truncate, but ends after a word, or after the punctuation that comes before a
 * space. If not even the first word fits, it is cut between clusters.
 */
ptrdiff_t u8x_truncate_at_word(const char *s,
                               size_t len,
                               size_t bytes,
                               size_t chars,
                               size_t graphemes,
                               size_t width,
                               const char *marker,
                               size_t marker_len,
                               char *dst,
                               size_t cap);

/* Like u8x_truncate_offset, for u8x_truncate_at_word. */
ptrdiff_t u8x_truncate_at_word_offset(const char *s,
                                      size_t len,
                                      size_t bytes,
                                      size_t chars,
                                      size_t graphemes,
                                      size_t width,
                                      const char *marker,
                                      size_t marker_len,
                                      int *marked);

/*
 * Cuts between characters to a width as in u8x_east_asian_width, as PHP's mb_strimwidth
 * does. Text that does not fit ends in the marker, even if that alone is too wide.
 * U8X_TRUNCATE_SIZE(len, marker_len) is always enough.
 */
ptrdiff_t u8x_strimwidth(const char *s,
                         size_t len,
                         size_t width,
                         const char *marker,
                         size_t marker_len,
                         char *dst,
                         size_t cap);

/* Like u8x_truncate_offset, for u8x_strimwidth. */
ptrdiff_t u8x_strimwidth_offset(const char *s,
                                size_t len,
                                size_t width,
                                const char *marker,
                                size_t marker_len,
                                int *marked);

/*
 * Like u8x_substr with start and count in bytes, as PHP's mb_strcut: the slice begins
 * with the character that holds byte start, and has whole characters of at most count bytes.
 */
ptrdiff_t u8x_strcut(const char *s, size_t len, ptrdiff_t start, ptrdiff_t count, size_t *offset);

/* Copies the whole characters that fit, bad bytes included, and returns len. */
ptrdiff_t u8x_copy(const char *s, size_t len, char *dst, size_t cap);

/*
 * BSD's strlcpy, except that it never cuts a character: u8x_copy for a NUL-terminated
 * src. Returns strlen(src), which is cap or more if the copy is short, or
 * U8X_ERR_ARGUMENT if src is NULL.
 */
ptrdiff_t u8x_strlcpy(char *dst, const char *src, size_t cap);

/*
 * The number of words: the segments of UAX #29 that hold a letter or a digit. There are
 * no dictionaries, so in Chinese, Japanese and Thai nearly each letter is a word.
 * An ill-formed subpart is treated as U+FFFD would be.
 */
ptrdiff_t u8x_word_count(const char *s, size_t len);

/*
 * Stores the offsets at which each word starts and ends, for up to cap words, and returns
 * how many it stored. If that is cap, call again on the text from the last end. Any cap
 * keeps a whole pass linear; some hundreds are fastest. Entries past those stored are
 * unspecified.
 */
ptrdiff_t u8x_words(const char *s, size_t len, size_t *starts, size_t *ends, size_t cap);

/*
 * Cuts the text at every word boundary, so spaces and punctuation are segments too.
 * Stores the offset at which each ends, up to cap of them, and returns how many it stored.
 * If the last is not len, call again on the text from there, as with u8x_words.
 */
ptrdiff_t u8x_word_breaks(const char *s, size_t len, size_t *ends, size_t cap);

/*
 * Like u8x_word_breaks, for the places where a line may end (UAX #14). Spaces come before
 * a break. Unless forced is NULL, it has cap entries too, and gets a 1 for each break that
 * follows a line end of the text, and a 0 for each other.
 */
ptrdiff_t u8x_line_breaks(const char *s,
                          size_t len,
                          size_t *ends,
                          unsigned char *forced,
                          size_t cap);

/*
 * Fills lines of up to width columns, as u8x_width counts them, and writes line_end in
 * place of the spaces at each new break. Breaks are those of u8x_line_breaks that split no
 * cluster. Line ends, the spaces before them and bad bytes are copied as they are. What has
 * no break sticks out, unless cut_long_words is not 0. A width of 0, or a line_end that is
 * empty or ill-formed, gives U8X_ERR_ARGUMENT.
 * U8X_WRAP_SIZE(len, line_end_len) is always enough.
 */
ptrdiff_t u8x_wrap(const char *s,
                   size_t len,
                   size_t width,
                   const char *line_end,
                   size_t line_end_len,
                   int cut_long_words,
                   char *dst,
                   size_t cap);

/*
 * Finds the text without the white space and NULs at its sides, as PHP's mb_trim
 * does, copying nothing: returns its length in bytes and sets *offset.
 */
ptrdiff_t u8x_trim(const char *s, size_t len, int sides, size_t *offset);

/* Like u8x_trim, but takes off any of the characters in chars. */
ptrdiff_t u8x_trim_chars(const char *s,
                         size_t len,
                         const char *chars,
                         size_t chars_len,
                         int sides,
                         size_t *offset);

/*
 * Repeats padding at the sides of the text until it has length characters, as PHP's
 * mb_str_pad does. The text is copied as it is; bad bytes in padding become U+FFFD.
 * Empty padding gives U8X_ERR_ARGUMENT, and a result too long to count U8X_ERR_OVERFLOW.
 * Padding beyond cap takes no time. U8X_PAD_SIZE(len, length) is always enough.
 */
ptrdiff_t u8x_pad(const char *s,
                  size_t len,
                  size_t length,
                  const char *padding,
                  size_t padding_len,
                  int sides,
                  char *dst,
                  size_t cap);

/*
 * The U8X_CHARSET_* that a NUL-terminated label names, or U8X_ERR_UNKNOWN_CHARSET.
 * Any usual spelling will do: "CP1251", "windows-1251", "win1251"; also "auto".
 */
int u8x_charset(const char *label);

/*
 * The usual name of a U8X_CHARSET_*, as a static string that u8x_charset takes;
 * NULL for any other number.
 */
const char *u8x_charset_name(int charset);

/*
 * Converts text from a charset to UTF-8, composing nothing. UTF-16 and UTF-32 lose their
 * byte order mark. Takes a bad-byte policy, U8X_UNLESS_UTF8, U8X_BOM_MARKED and U8X_BY_LINE.
 * Fails with U8X_ERR_UNDEFINED_BYTE, U8X_ERR_BINARY or the fault in a Unicode form, and
 * sets *error_offset. U8X_TO_UTF8_SIZE(len) is always enough.
 */
ptrdiff_t u8x_to_utf8(int charset,
                      const char *s,
                      size_t len,
                      char *dst,
                      size_t cap,
                      uint32_t flags,
                      size_t *error_offset);

/*
 * Converts UTF-8 to a charset, composing or decomposing only what the charset lacks.
 * A character that it lacks in every spelling is U8X_ERR_UNMAPPABLE at *error_offset, "?"
 * with U8X_REPLACE, or nothing with U8X_DROP; U8X_KEEP is refused. With U8X_BOM_MARKED,
 * text that the charset cannot hold exactly is written as a byte order mark and UTF-8.
 * U8X_FROM_UTF8_SIZE(len) is always enough; for a single-byte charset without
 * U8X_BOM_MARKED, so is len + 1.
 *
 * With U8X_TRANSLIT, a character that the charset lacks is first approximated: by its bare
 * letter, or as by u8x_to_ascii. That excludes U8X_BOM_MARKED, and it is
 * U8X_TRANSLIT_SIZE(len) that is always enough.
 */
ptrdiff_t u8x_from_utf8(int charset,
                        const char *s,
                        size_t len,
                        char *dst,
                        size_t cap,
                        uint32_t flags,
                        size_t *error_offset);

/*
 * Converts the strings, keys and names in the output of PHP's serialize(), or in a session
 * file, to UTF-8 and mends their lengths, in nested serialized strings too. Line ends may
 * follow the data. Binary strings and "C:" payloads stay as they are.
 * The flags of u8x_to_utf8 apply to each string; UTF-16 and UTF-32 are
 * refused. Fails with U8X_ERR_SYNTAX, with U8X_ERR_TOO_DEEP past 4096 arrays and objects
 * or 32 serialized strings within each other, or as u8x_to_utf8 does, and sets
 * *error_offset. U8X_CONVERT_SERIALIZED_SIZE(len) is always enough.
 */
ptrdiff_t u8x_convert_serialized(int charset,
                                 const char *s,
                                 size_t len,
                                 char *dst,
                                 size_t cap,
                                 uint32_t flags,
                                 size_t *error_offset);

/*
 * Recounts the lengths in serialized data or a session file that a conversion or a
 * search-and-replace left stale, in nested serialized strings too, and changes nothing
 * else. Fails with U8X_ERR_AMBIGUOUS where the end of a string is in doubt, with
 * U8X_ERR_SYNTAX where more than lengths is broken, or with U8X_ERR_TOO_DEEP, and sets
 * *error_offset. U8X_MEND_SERIALIZED_SIZE(len) is always enough.
 */
ptrdiff_t u8x_mend_serialized(const char *s,
                              size_t len,
                              char *dst,
                              size_t cap,
                              size_t *error_offset);

/*
 * Rewrites JavaScript source in ASCII: other characters become Unicode escapes, and white
 * space between tokens becomes a space or a newline. Takes a bad-byte policy. Gives
 * U8X_ERR_AMBIGUOUS where only a parser could tell which of the two is right, and
 * U8X_ERR_TOO_DEEP for template literals nested past 64 levels.
 * U8X_ESCAPE_JS_SIZE(len) is always enough.
 */
ptrdiff_t u8x_escape_js(const char *s, size_t len, char *dst, size_t cap, uint32_t flags);

/*
 * Turns the numeric entities above U+007F, such as "&#1241;" and "&#x4D9;", into characters.
 * All others stay as they are, named ones too, so no "<" or "&" is ever made. As in HTML,
 * the ";" may be missing, 128 to 159 are read as Windows-1252, and a surrogate or a number
 * past U+10FFFF is U+FFFD; with U8X_KEEP those two stay as they are.
 * U8X_DECODE_ENTITIES_SIZE(len) is always enough.
 */
ptrdiff_t u8x_decode_entities(const char *s, size_t len, char *dst, size_t cap, uint32_t flags);

/*
 * Writes each character that the charset lacks as a decimal entity. The result is still
 * UTF-8, ready for u8x_from_utf8. ASCII stays as it is, "&" too. The policy is for bad bytes,
 * and for the controls from U+0080 to U+009F whose entities HTML would read as other
 * characters: those are U8X_ERR_UNMAPPABLE. A failure sets *error_offset.
 * U8X_ENCODE_ENTITIES_SIZE(len) is always enough.
 */
ptrdiff_t u8x_encode_entities(int charset,
                              const char *s,
                              size_t len,
                              char *dst,
                              size_t cap,
                              uint32_t flags,
                              size_t *error_offset);

/*
 * The scheme that a NUL-terminated name stands for, or U8X_ERR_UNKNOWN_SCHEME. That is
 * "ru-icao", "ru-gost", "ru-bgn", "uk-2010", "uk-bgn", "bg-2009", "bg-bgn", "be-bgn",
 * "kk-bgn", "sr-latin", "sr-bgn", "mk-bgn", "el-bgn" or "de-din"; or a language tag, such
 * as "uk" or "de_AT.UTF-8", for that language's first. "", "general" and languages that
 * need no scheme, such as "fr", give U8X_SCHEME_GENERAL.
 */
int u8x_scheme(const char *name);

/* The name of a scheme, as a static string. Their numbers run from 0; others give NULL. */
const char *u8x_scheme_name(int scheme);

/*
 * Spells the text in ASCII. The policy is for bad bytes and for characters with no spelling,
 * such as emoji: U8X_ERR_UNMAPPABLE at *error_offset, or "?" with U8X_REPLACE. A spelling
 * may hold quotes or "<", so escape afterwards. A build without the feature "transliterate"
 * gives U8X_ERR_UNSUPPORTED. U8X_TO_ASCII_SIZE(len) is always enough.
 */
ptrdiff_t u8x_to_ascii(int scheme,
                       const char *s,
                       size_t len,
                       char *dst,
                       size_t cap,
                       uint32_t flags,
                       size_t *error_offset);

/*
 * Writes the letters and digits in lower-case ASCII, with one separator for whatever stands
 * between them; an apostrophe after a letter is left out. The result may be empty. It is safe
 * to store: a character that has a spelling keeps it in later versions. The policy is for bad
 * bytes; U8X_KEEP and an ill-formed separator are refused. It needs the same feature as
 * u8x_to_ascii. U8X_SLUG_SIZE(len, separator_len) is always enough.
 */
ptrdiff_t u8x_slug(int scheme,
                   const char *s,
                   size_t len,
                   const char *separator,
                   size_t separator_len,
                   char *dst,
                   size_t cap,
                   uint32_t flags);

/*
 * Makes untrusted text fit to store and show: valid, in NFC, allowed by XML 1.0,
 * and unchanged by a second pass. Removes controls other than tab, LF and CR, byte
 * order marks, noncharacters, private use and unassigned code points, bidi
 * overrides, unbalanced embeddings and isolates, invisible characters that serve
 * nothing where they stand, and marks past the eighth on one base.
 *
 * This is not HTML or SQL escaping: sanitize, then truncate, then escape.
 *
 * Flags: U8X_NAME, U8X_BMP_ONLY, U8X_ALLOW_PRIVATE_USE, U8X_ALLOW_UNASSIGNED, and
 * a bad-byte policy other than U8X_KEEP: by default U8X_REPLACE.
 * U8X_SANITIZE_SIZE(len) is always enough.
 */
ptrdiff_t u8x_sanitize(const char *s, size_t len, char *dst, size_t cap, uint32_t flags);

/*
 * 1 if nothing is visible: the text is empty, or holds only white space,
 * default-ignorable code points such as U+3164, and empty glyphs such as U+2800.
 * Bad bytes and other controls count as visible, so sanitize first.
 */
int u8x_is_blank(const char *s, size_t len);

/*
 * Writes a string that is equal for texts that look alike (UTS #39), for an index
 * and never for display. It is case-sensitive and changes with the Unicode version.
 * Flags: a bad-byte policy other than U8X_KEEP.
 * U8X_SKELETON_SIZE(len) is always enough.
 */
ptrdiff_t u8x_skeleton(const char *s, size_t len, char *dst, size_t cap, uint32_t flags);

/*
 * 1 if no one writing system covers the whole text (UTS #39). Digits, punctuation,
 * emoji and bad bytes fit any. Han counts as one with kana, Hangul or Bopomofo.
 */
int u8x_is_mixed_script(const char *s, size_t len);

/*
 * A U8X_KIND_* value. Like the functions that follow, it takes surrogates, and above
 * U+10FFFF returns U8X_ERR_TOO_LARGE, or NULL in place of a static string.
 */
int u8x_char_kind(uint32_t code_point);

/* "assigned", "unassigned", "surrogate", "noncharacter" or "private use"; else NULL. */
const char *u8x_kind_name(int kind);

/* The general category's short name, such as "Lu". */
const char *u8x_char_category(uint32_t code_point);

/* The script's long name, such as "Cyrillic", "Old_Italic", "Common" or "Unknown". */
const char *u8x_char_script(uint32_t code_point);

/* The script's ISO 15924 code, such as "Cyrl". */
const char *u8x_char_script_code(uint32_t code_point);

/* The plane, from 0 (the Basic Multilingual Plane) to 16. */
int u8x_char_plane(uint32_t code_point);

/* The canonical combining class, from 0 to 254. */
int u8x_char_combining_class(uint32_t code_point);

/*
 * Writes the decomposition mapping as UTF-8, or the empty string if there is none.
 * It is one step, as in UnicodeData.txt: U+1EBF gives U+00EA U+0301.
 * U8X_DECOMPOSITION_SIZE is always enough.
 */
ptrdiff_t u8x_char_decomposition(uint32_t code_point, char *dst, size_t cap);

/*
 * "canonical", or a compatibility decomposition's tag without its angle brackets,
 * such as "super" or "noBreak". NULL if there is no decomposition.
 */
const char *u8x_char_decomposition_tag(uint32_t code_point);

/*
 * 1 if the two texts are equal. With no flags, that means the same bytes.
 * Flags: U8X_IGNORE_CASE (and U8X_SIMPLE), U8X_CANONICAL, U8X_COMPATIBLE, a language, and
 * U8X_IGNORE_ACCENTS, which implies U8X_CANONICAL.
 * An ill-formed subpart equals only the same bytes; a bad-byte policy is accepted and ignored.
 */
int u8x_equals(const char *a, size_t a_len, const char *b, size_t b_len, uint32_t flags);

/*
 * Returns U8X_OK and sets *order to -1, 0 or 1 as a sorts before, with or after b.
 * Flags as for u8x_equals. The order is that of the keys, by code point: it is not alphabetical.
 */
int u8x_compare(const char *a,
                size_t a_len,
                const char *b,
                size_t b_len,
                uint32_t flags,
                int *order);

/*
 * Writes a key for hashing or a unique index: two valid texts have the same key exactly when
 * u8x_equals says so under the same flags. Also takes a bad-byte policy. Keys can change with
 * the Unicode version, so store u8x_unicode_version() beside them.
 * U8X_KEY_SIZE(len) is always enough.
 */
ptrdiff_t u8x_key(const char *s, size_t len, char *dst, size_t cap, uint32_t flags);

/*
 * The number of a locale's alphabetical order, for a name such as "uk", "sv_SE.UTF-8" or
 * "de-u-co-phonebk". "", "C" and any language that CLDR does not tailor give U8X_LOCALE_ROOT.
 * A malformed name gives U8X_ERR_ARGUMENT, and a tailoring that this library lacks, such as
 * Chinese, U8X_ERR_UNSUPPORTED. Other numbers may change between releases: store the name.
 */
int u8x_locale(const char *tag);

/*
 * Returns U8X_OK and sets *order to -1, 0 or 1 as a sorts before, with or after b in a locale
 * from u8x_locale. Base letters decide first, then accents, then case. Flags: U8X_IGNORE_CASE,
 * U8X_IGNORE_ACCENTS, U8X_NUMERIC and U8X_IGNORE_PUNCTUATION. Canonically equivalent texts are
 * always equal. Ill-formed bytes sort after U+FFFD, by value, under any bad-byte policy.
 */
int u8x_collate(int locale,
                const char *a,
                size_t a_len,
                const char *b,
                size_t b_len,
                uint32_t flags,
                int *order);

/*
 * Writes a sort key: bytes, not UTF-8, that hold no NUL and order by strcmp as their texts do by
 * u8x_collate with the same locale and flags. A short buffer holds the start of the key. Store
 * u8x_collation_version() beside stored keys. U8X_SORT_KEY_SIZE(len) is always enough.
 */
ptrdiff_t u8x_sort_key(int locale,
                       const char *s,
                       size_t len,
                       char *dst,
                       size_t cap,
                       uint32_t flags);

/*
 * Sorts count texts as u8x_collate orders them, and returns U8X_OK. The texts stay where they
 * are: order[0] gets the index of the first, order[1] of the second, and so on. Equal texts keep
 * their order. scratch is U8X_SORT_SCRATCH_SIZE(count) bytes or more, of any alignment.
 */
int u8x_sort(int locale,
             const char *const *strings,
             const size_t *lengths,
             size_t count,
             size_t *order,
             void *scratch,
             size_t scratch_size,
             uint32_t flags);

/*
 * The version of the order and of its keys, such as "49.0.0-1": CLDR's release, and a revision of
 * the keys' format. Stored keys and indexes hold for as long as it stays the same. It is "" in a
 * build without collation.
 */
const char *u8x_collation_version(void);

/*
 * The byte offset of the first match that starts at or after byte `from`, or U8X_ERR_NOT_FOUND.
 * Sets *length to the match's length in s, which need not be the needle's.
 * Flags as for u8x_equals, U8X_WHOLE_GRAPHEMES, and U8X_BACKWARDS for the last such match.
 * A match is whole characters of the text's key, widened to whole characters of the text; under
 * an equivalence, no combining mark of a non-zero class may follow it, and a needle over
 * U8X_NEEDLE_MAX gives U8X_ERR_NEEDLE_TOO_LONG. An empty needle matches where the search begins.
 * A call may look far back from `from`: to go through all matches, use u8x_find_all.
 */
ptrdiff_t u8x_find(const char *s,
                   size_t len,
                   const char *needle,
                   size_t needle_len,
                   size_t from,
                   uint32_t flags,
                   size_t *length);

/*
 * u8x_find for the same bytes, so a match has the needle's length. The only flag with an effect
 * is U8X_BACKWARDS, and those of u8x_equals are refused: a static program links no table for it.
 */
ptrdiff_t u8x_find_exact(const char *s,
                         size_t len,
                         const char *needle,
                         size_t needle_len,
                         size_t from,
                         uint32_t flags);

/*
 * The number of matches that do not overlap, taken from the start. Flags as for u8x_find,
 * without U8X_BACKWARDS. An empty needle gives U8X_ERR_ARGUMENT.
 */
ptrdiff_t u8x_count(const char *s,
                    size_t len,
                    const char *needle,
                    size_t needle_len,
                    uint32_t flags);

/*
 * Steps through the matches that u8x_count counts, reading the text as if it began at byte
 * `from`. Stores up to cap of them in spans, which has 2 * cap elements: the offset in s of each,
 * then its length. Returns how many it stored; if that is cap, call again from the end of the
 * last. A whole pass takes linear time. Flags and errors as for u8x_count.
 */
ptrdiff_t u8x_find_all(const char *s,
                       size_t len,
                       const char *needle,
                       size_t needle_len,
                       size_t from,
                       uint32_t flags,
                       size_t *spans,
                       size_t cap);

/*
 * The length in s of the match that the text starts with, or U8X_ERR_NOT_FOUND. It reads no
 * further than it must, so a matcher can call it at any character. Flags as for u8x_find.
 */
ptrdiff_t u8x_match_prefix(const char *s,
                           size_t len,
                           const char *needle,
                           size_t needle_len,
                           uint32_t flags);

/*
 * 1 if the key of the text starts with a match, as it does with an empty needle.
 * Flags as for u8x_find.
 */
int u8x_starts_with(const char *s,
                    size_t len,
                    const char *needle,
                    size_t needle_len,
                    uint32_t flags);

/* Like u8x_starts_with, at the end of the text. */
int u8x_ends_with(const char *s, size_t len, const char *needle, size_t needle_len, uint32_t flags);

/*
 * Writes the text with `replacement` in place of each match that u8x_count counts, and sets
 * *count to their number. An empty needle replaces nothing. Flags as for u8x_count; the bad-byte
 * policy applies to the replacement and to the text between the matches. Even U8X_KEEP gives
 * U8X_ERR_INCOMPLETE if kept bytes would join into a character. *error_offset counts through the
 * text, then the replacement.
 * U8X_REPLACE_SIZE(len, replacement_len) is always enough, and mostly far too much: measure.
 */
ptrdiff_t u8x_replace(const char *s,
                      size_t len,
                      const char *needle,
                      size_t needle_len,
                      const char *replacement,
                      size_t replacement_len,
                      char *dst,
                      size_t cap,
                      uint32_t flags,
                      size_t *count,
                      size_t *error_offset);

/*
 * Returns the likeliest charset of the text among count candidates, in any order.
 * NULL, 0 stands for all charsets. Of those that give the same text, the commonest is named.
 * Whatever the candidates, the answer may be U8X_CHARSET_BINARY, or UTF-16 or UTF-32 for
 * text that starts with its byte order mark.
 *
 * Valid UTF-8 wins if it is a candidate, unless it is ISO-2022-JP, or UTF-16 or UTF-32
 * without a mark. *confidence, from 0 to 1, estimates the chance that converting by the
 * answer gives the right text, whatever charset it is in; below 0.9, have a look.
 * U8X_CHARSET_AUTO and U8X_CHARSET_BINARY as candidates are U8X_ERR_ARGUMENT.
 */
int u8x_detect(const char *s, size_t len, const int *candidates, size_t count, double *confidence);

/*
 * Undoes wrong decodings, line by line, and leaves alone what is not clearly damaged.
 * The lengths in serialized PHP stay right. Takes a bad-byte policy; surrogate pairs
 * (CESU-8) are mended under any. U8X_REPAIR_SIZE(len) is always enough.
 */
ptrdiff_t u8x_repair(const char *s, size_t len, char *dst, size_t cap, uint32_t flags);

/*
 * Returns how many U8X_STEP_* u8x_repair undoes, and stores the first cap of them, the
 * latest mistake first. A mistake made twice over is there twice; one that many lines
 * share, once. On a strict failure *error_offset is the first bad byte that is no
 * part of a surrogate pair.
 */
ptrdiff_t u8x_repair_steps(const char *s,
                           size_t len,
                           int *steps,
                           size_t cap,
                           uint32_t flags,
                           size_t *error_offset);

/* A step in words, such as "UTF-8 read as windows-1251"; NULL for an unknown one. */
const char *u8x_repair_step_name(int step);

/*
 * The bytes of memory that judging a column needs, about 25 KB. A later version may need more.
 *
 * A value in MySQL or MariaDB is often too short to show its charset, but the values
 * of a column together are not. Call u8x_column_init, then u8x_column_add for each
 * value, then u8x_column_judge. The memory needs no alignment and no clean-up.
 */
size_t u8x_column_size(void);

/*
 * Starts on a column in size bytes at column. declared is the server's name for its
 * charset, such as "latin1", or "binary" for a BLOB. Returns U8X_OK, or
 * U8X_ERR_UNKNOWN_CHARSET for a charset that the server or this library lacks.
 */
int u8x_column_init(void *column, size_t size, const char *declared);

/* Takes in a value as it is stored, which is what CAST(column AS BINARY) gives. */
int u8x_column_add(void *column, const char *s, size_t len);

/*
 * Returns a U8X_COLUMN_* judgement on the values so far, and writes how to read them:
 * "windows-1251", "UTF-8 or windows-1251", "UTF-8 read as windows-1252", "binary" and
 * so on. cap must be U8X_COLUMN_READING_CAP or more. After U8X_COLUMN_DOUBTFUL and
 * U8X_COLUMN_MIXED, a person should look at the values.
 *
 * neighbour is a charset that columns with the same declaration were proved to hold
 * instead, or U8X_CHARSET_AUTO for none. It casts doubt on a column of a few letters.
 */
int u8x_column_judge(const void *column, int neighbour, char *reading, size_t cap);

/*
 * Converts a stored value to UTF-8 by a reading, as u8x_column_judge words them. The
 * declared charset is read by the server's own table. Serialized PHP keeps its lengths
 * right, and binary values stay as they are. Takes a bad-byte policy; on a strict
 * failure sets *error_offset. U8X_COLUMN_CONVERT_SIZE(len) is always enough.
 */
ptrdiff_t u8x_column_convert(const char *declared,
                             const char *reading,
                             const char *s,
                             size_t len,
                             char *dst,
                             size_t cap,
                             uint32_t flags,
                             size_t *error_offset);

#ifdef __cplusplus
}
#endif

#endif
