/* This is a generated file, edit the .stub.php file instead.
 * Stub hash: 803bad2ea8bcaf0ee73b86bd8d2c1a6804e469ac */

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_u8x_version, 0, 0, IS_STRING, 0)
ZEND_END_ARG_INFO()

#define arginfo_u8x_unicode_version arginfo_u8x_version

#define arginfo_u8x_backend arginfo_u8x_version

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_u8x_check_encoding, 0, 0, _IS_BOOL, 0)
	ZEND_ARG_TYPE_MASK(0, value, MAY_BE_ARRAY|MAY_BE_STRING|MAY_BE_NULL, "null")
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, encoding, IS_STRING, 1, "null")
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_u8x_scrub, 0, 1, IS_STRING, 0)
	ZEND_ARG_TYPE_INFO(0, string, IS_STRING, 0)
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, encoding, IS_STRING, 1, "null")
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_u8x_diagnose, 0, 1, IS_ARRAY, 1)
	ZEND_ARG_TYPE_INFO(0, string, IS_STRING, 0)
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_MASK_EX(arginfo_u8x_ord, 0, 1, MAY_BE_LONG|MAY_BE_FALSE)
	ZEND_ARG_TYPE_INFO(0, string, IS_STRING, 0)
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, encoding, IS_STRING, 1, "null")
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_MASK_EX(arginfo_u8x_chr, 0, 1, MAY_BE_STRING|MAY_BE_FALSE)
	ZEND_ARG_TYPE_INFO(0, codepoint, IS_LONG, 0)
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, encoding, IS_STRING, 1, "null")
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_u8x_code_points, 0, 1, IS_ARRAY, 0)
	ZEND_ARG_TYPE_INFO(0, string, IS_STRING, 0)
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, flags, IS_LONG, 0, "0")
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_u8x_from_code_points, 0, 1, IS_STRING, 0)
	ZEND_ARG_TYPE_INFO(0, code_points, IS_ARRAY, 0)
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, flags, IS_LONG, 0, "0")
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_u8x_strlen, 0, 1, IS_LONG, 0)
	ZEND_ARG_TYPE_INFO(0, string, IS_STRING, 0)
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, encoding, IS_STRING, 1, "null")
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_u8x_substr, 0, 2, IS_STRING, 0)
	ZEND_ARG_TYPE_INFO(0, string, IS_STRING, 0)
	ZEND_ARG_TYPE_INFO(0, start, IS_LONG, 0)
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, length, IS_LONG, 1, "null")
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, encoding, IS_STRING, 1, "null")
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_u8x_strtolower, 0, 1, IS_STRING, 0)
	ZEND_ARG_TYPE_INFO(0, string, IS_STRING, 0)
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, encoding, IS_STRING, 1, "null")
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, flags, IS_LONG, 0, "0")
ZEND_END_ARG_INFO()

#define arginfo_u8x_strtoupper arginfo_u8x_strtolower

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_u8x_convert_case, 0, 2, IS_STRING, 0)
	ZEND_ARG_TYPE_INFO(0, string, IS_STRING, 0)
	ZEND_ARG_TYPE_INFO(0, mode, IS_LONG, 0)
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, encoding, IS_STRING, 1, "null")
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, flags, IS_LONG, 0, "0")
ZEND_END_ARG_INFO()

#define arginfo_u8x_ucfirst arginfo_u8x_strtolower

#define arginfo_u8x_lcfirst arginfo_u8x_strtolower

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_u8x_ucwords, 0, 1, IS_STRING, 0)
	ZEND_ARG_TYPE_INFO(0, string, IS_STRING, 0)
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, flags, IS_LONG, 0, "0")
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_u8x_substr_replace, 0, 3, IS_STRING, 0)
	ZEND_ARG_TYPE_INFO(0, string, IS_STRING, 0)
	ZEND_ARG_TYPE_INFO(0, replace, IS_STRING, 0)
	ZEND_ARG_TYPE_INFO(0, offset, IS_LONG, 0)
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, length, IS_LONG, 1, "null")
ZEND_END_ARG_INFO()

#define arginfo_u8x_strcut arginfo_u8x_substr

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_u8x_str_split, 0, 1, IS_ARRAY, 0)
	ZEND_ARG_TYPE_INFO(0, string, IS_STRING, 0)
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, length, IS_LONG, 0, "1")
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, encoding, IS_STRING, 1, "null")
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_u8x_trim, 0, 1, IS_STRING, 0)
	ZEND_ARG_TYPE_INFO(0, string, IS_STRING, 0)
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, characters, IS_STRING, 1, "null")
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, encoding, IS_STRING, 1, "null")
ZEND_END_ARG_INFO()

#define arginfo_u8x_ltrim arginfo_u8x_trim

#define arginfo_u8x_rtrim arginfo_u8x_trim

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_u8x_str_pad, 0, 2, IS_STRING, 0)
	ZEND_ARG_TYPE_INFO(0, string, IS_STRING, 0)
	ZEND_ARG_TYPE_INFO(0, length, IS_LONG, 0)
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, pad_string, IS_STRING, 0, "\" \"")
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, pad_type, IS_LONG, 0, "STR_PAD_RIGHT")
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, encoding, IS_STRING, 1, "null")
ZEND_END_ARG_INFO()

#define arginfo_u8x_strwidth arginfo_u8x_strlen

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_u8x_strimwidth, 0, 3, IS_STRING, 0)
	ZEND_ARG_TYPE_INFO(0, string, IS_STRING, 0)
	ZEND_ARG_TYPE_INFO(0, start, IS_LONG, 0)
	ZEND_ARG_TYPE_INFO(0, width, IS_LONG, 0)
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, trim_marker, IS_STRING, 0, "\"\"")
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, encoding, IS_STRING, 1, "null")
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_u8x_grapheme_strlen, 0, 1, IS_LONG, 0)
	ZEND_ARG_TYPE_INFO(0, string, IS_STRING, 0)
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_u8x_grapheme_substr, 0, 2, IS_STRING, 0)
	ZEND_ARG_TYPE_INFO(0, string, IS_STRING, 0)
	ZEND_ARG_TYPE_INFO(0, offset, IS_LONG, 0)
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, length, IS_LONG, 1, "null")
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_u8x_grapheme_str_split, 0, 1, IS_ARRAY, 0)
	ZEND_ARG_TYPE_INFO(0, string, IS_STRING, 0)
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, length, IS_LONG, 0, "1")
ZEND_END_ARG_INFO()

#define arginfo_u8x_grapheme_strrev arginfo_u8x_ucwords

#define arginfo_u8x_width arginfo_u8x_grapheme_strlen

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_u8x_truncate, 0, 1, IS_STRING, 0)
	ZEND_ARG_TYPE_INFO(0, string, IS_STRING, 0)
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, bytes, IS_LONG, 1, "null")
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, chars, IS_LONG, 1, "null")
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, graphemes, IS_LONG, 1, "null")
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, width, IS_LONG, 1, "null")
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, marker, IS_STRING, 0, "\"\"")
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, at_word, _IS_BOOL, 0, "false")
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_u8x_words, 0, 1, IS_ARRAY, 0)
	ZEND_ARG_TYPE_INFO(0, string, IS_STRING, 0)
ZEND_END_ARG_INFO()

#define arginfo_u8x_word_count arginfo_u8x_grapheme_strlen

#define arginfo_u8x_word_breaks arginfo_u8x_words

#define arginfo_u8x_line_breaks arginfo_u8x_words

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_u8x_wrap, 0, 1, IS_STRING, 0)
	ZEND_ARG_TYPE_INFO(0, string, IS_STRING, 0)
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, width, IS_LONG, 0, "75")
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, break, IS_STRING, 0, "\"\\n\"")
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, cut_long_words, _IS_BOOL, 0, "false")
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_u8x_to_ascii, 0, 1, IS_STRING, 0)
	ZEND_ARG_TYPE_INFO(0, string, IS_STRING, 0)
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, scheme, IS_STRING, 0, "\"\"")
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, flags, IS_LONG, 0, "0")
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_u8x_slug, 0, 1, IS_STRING, 0)
	ZEND_ARG_TYPE_INFO(0, string, IS_STRING, 0)
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, scheme, IS_STRING, 0, "\"\"")
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, separator, IS_STRING, 0, "\"-\"")
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_u8x_normalize, 0, 1, IS_STRING, 0)
	ZEND_ARG_TYPE_INFO(0, string, IS_STRING, 0)
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, form, IS_LONG, 0, "U8X_NFC")
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, flags, IS_LONG, 0, "0")
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_u8x_is_normalized, 0, 1, _IS_BOOL, 0)
	ZEND_ARG_TYPE_INFO(0, string, IS_STRING, 0)
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, form, IS_LONG, 0, "U8X_NFC")
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_u8x_concat_normalized, 0, 2, IS_STRING, 0)
	ZEND_ARG_TYPE_INFO(0, left, IS_STRING, 0)
	ZEND_ARG_TYPE_INFO(0, right, IS_STRING, 0)
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, form, IS_LONG, 0, "U8X_NFC")
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, flags, IS_LONG, 0, "0")
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_u8x_equals, 0, 2, _IS_BOOL, 0)
	ZEND_ARG_TYPE_INFO(0, a, IS_STRING, 0)
	ZEND_ARG_TYPE_INFO(0, b, IS_STRING, 0)
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, flags, IS_LONG, 0, "0")
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_u8x_compare, 0, 2, IS_LONG, 0)
	ZEND_ARG_TYPE_INFO(0, a, IS_STRING, 0)
	ZEND_ARG_TYPE_INFO(0, b, IS_STRING, 0)
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, flags, IS_LONG, 0, "0")
ZEND_END_ARG_INFO()

#define arginfo_u8x_key arginfo_u8x_ucwords

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_u8x_collate, 0, 2, IS_LONG, 0)
	ZEND_ARG_TYPE_INFO(0, a, IS_STRING, 0)
	ZEND_ARG_TYPE_INFO(0, b, IS_STRING, 0)
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, locale, IS_STRING, 0, "\'\'")
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, flags, IS_LONG, 0, "0")
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_u8x_sort_key, 0, 1, IS_STRING, 0)
	ZEND_ARG_TYPE_INFO(0, string, IS_STRING, 0)
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, locale, IS_STRING, 0, "\'\'")
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, flags, IS_LONG, 0, "0")
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_u8x_sort, 0, 1, _IS_BOOL, 0)
	ZEND_ARG_TYPE_INFO(1, array, IS_ARRAY, 0)
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, locale, IS_STRING, 0, "\'\'")
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, flags, IS_LONG, 0, "0")
ZEND_END_ARG_INFO()

#define arginfo_u8x_asort arginfo_u8x_sort

#define arginfo_u8x_collation_version arginfo_u8x_version

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_u8x_find, 0, 2, IS_ARRAY, 1)
	ZEND_ARG_TYPE_INFO(0, haystack, IS_STRING, 0)
	ZEND_ARG_TYPE_INFO(0, needle, IS_STRING, 0)
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, flags, IS_LONG, 0, "0")
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, offset, IS_LONG, 0, "0")
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_u8x_find_all, 0, 2, IS_ARRAY, 0)
	ZEND_ARG_TYPE_INFO(0, haystack, IS_STRING, 0)
	ZEND_ARG_TYPE_INFO(0, needle, IS_STRING, 0)
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, flags, IS_LONG, 0, "0")
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_u8x_starts_with, 0, 2, _IS_BOOL, 0)
	ZEND_ARG_TYPE_INFO(0, haystack, IS_STRING, 0)
	ZEND_ARG_TYPE_INFO(0, needle, IS_STRING, 0)
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, flags, IS_LONG, 0, "0")
ZEND_END_ARG_INFO()

#define arginfo_u8x_ends_with arginfo_u8x_starts_with

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_u8x_replace, 0, 3, IS_STRING, 0)
	ZEND_ARG_TYPE_INFO(0, subject, IS_STRING, 0)
	ZEND_ARG_TYPE_INFO(0, search, IS_STRING, 0)
	ZEND_ARG_TYPE_INFO(0, replace, IS_STRING, 0)
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, flags, IS_LONG, 0, "0")
	ZEND_ARG_INFO_WITH_DEFAULT_VALUE(1, count, "null")
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_MASK_EX(arginfo_u8x_strpos, 0, 2, MAY_BE_LONG|MAY_BE_FALSE)
	ZEND_ARG_TYPE_INFO(0, haystack, IS_STRING, 0)
	ZEND_ARG_TYPE_INFO(0, needle, IS_STRING, 0)
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, offset, IS_LONG, 0, "0")
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, encoding, IS_STRING, 1, "null")
ZEND_END_ARG_INFO()

#define arginfo_u8x_strrpos arginfo_u8x_strpos

#define arginfo_u8x_stripos arginfo_u8x_strpos

#define arginfo_u8x_strripos arginfo_u8x_strpos

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_MASK_EX(arginfo_u8x_strstr, 0, 2, MAY_BE_STRING|MAY_BE_FALSE)
	ZEND_ARG_TYPE_INFO(0, haystack, IS_STRING, 0)
	ZEND_ARG_TYPE_INFO(0, needle, IS_STRING, 0)
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, before_needle, _IS_BOOL, 0, "false")
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, encoding, IS_STRING, 1, "null")
ZEND_END_ARG_INFO()

#define arginfo_u8x_strrchr arginfo_u8x_strstr

#define arginfo_u8x_stristr arginfo_u8x_strstr

#define arginfo_u8x_strrichr arginfo_u8x_strstr

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_u8x_substr_count, 0, 2, IS_LONG, 0)
	ZEND_ARG_TYPE_INFO(0, haystack, IS_STRING, 0)
	ZEND_ARG_TYPE_INFO(0, needle, IS_STRING, 0)
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, encoding, IS_STRING, 1, "null")
ZEND_END_ARG_INFO()

#define arginfo_u8x_sanitize arginfo_u8x_ucwords

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_u8x_is_blank, 0, 1, _IS_BOOL, 0)
	ZEND_ARG_TYPE_INFO(0, string, IS_STRING, 0)
ZEND_END_ARG_INFO()

#define arginfo_u8x_skeleton arginfo_u8x_ucwords

#define arginfo_u8x_is_mixed_script arginfo_u8x_is_blank

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_u8x_char_info, 0, 1, IS_ARRAY, 0)
	ZEND_ARG_TYPE_INFO(0, code_point, IS_LONG, 0)
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_u8x_to_utf8, 0, 1, IS_STRING, 0)
	ZEND_ARG_TYPE_INFO(0, string, IS_STRING, 0)
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, from, IS_STRING, 0, "\"auto\"")
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, flags, IS_LONG, 0, "0")
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_u8x_from_utf8, 0, 2, IS_STRING, 0)
	ZEND_ARG_TYPE_INFO(0, string, IS_STRING, 0)
	ZEND_ARG_TYPE_INFO(0, to, IS_STRING, 0)
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, flags, IS_LONG, 0, "0")
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_u8x_encode_entities, 0, 1, IS_STRING, 0)
	ZEND_ARG_TYPE_INFO(0, string, IS_STRING, 0)
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, charset, IS_STRING, 0, "\"ASCII\"")
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, flags, IS_LONG, 0, "0")
ZEND_END_ARG_INFO()

#define arginfo_u8x_decode_entities arginfo_u8x_ucwords

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_u8x_convert_serialized, 0, 2, IS_STRING, 0)
	ZEND_ARG_TYPE_INFO(0, data, IS_STRING, 0)
	ZEND_ARG_TYPE_INFO(0, from, IS_STRING, 0)
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, flags, IS_LONG, 0, "0")
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_u8x_mend_serialized, 0, 1, IS_STRING, 0)
	ZEND_ARG_TYPE_INFO(0, data, IS_STRING, 0)
ZEND_END_ARG_INFO()

#define arginfo_u8x_escape_js arginfo_u8x_ucwords

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_u8x_detect, 0, 1, IS_STRING, 0)
	ZEND_ARG_TYPE_INFO(0, string, IS_STRING, 0)
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, candidates, IS_ARRAY, 1, "null")
	ZEND_ARG_INFO_WITH_DEFAULT_VALUE(1, confidence, "null")
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_u8x_repair, 0, 1, IS_STRING, 0)
	ZEND_ARG_TYPE_INFO(0, string, IS_STRING, 0)
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, flags, IS_LONG, 0, "0")
	ZEND_ARG_INFO_WITH_DEFAULT_VALUE(1, steps, "null")
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_u8x_column_judge, 0, 2, IS_LONG, 0)
	ZEND_ARG_OBJ_TYPE_MASK(0, values, Traversable, MAY_BE_ARRAY, NULL)
	ZEND_ARG_TYPE_INFO(0, declared, IS_STRING, 0)
	ZEND_ARG_INFO_WITH_DEFAULT_VALUE(1, reading, "null")
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, neighbour, IS_STRING, 1, "null")
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_u8x_column_convert, 0, 3, IS_STRING, 0)
	ZEND_ARG_TYPE_INFO(0, value, IS_STRING, 0)
	ZEND_ARG_TYPE_INFO(0, declared, IS_STRING, 0)
	ZEND_ARG_TYPE_INFO(0, reading, IS_STRING, 0)
	ZEND_ARG_TYPE_INFO_WITH_DEFAULT_VALUE(0, flags, IS_LONG, 0, "0")
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_WITH_RETURN_TYPE_INFO_EX(arginfo_class_U8x_TextException_getOffset, 0, 0, IS_LONG, 0)
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_INFO_EX(arginfo_class_U8x_StringMultibyte_getCodePoint, 0, 0, 1)
	ZEND_ARG_INFO(0, char)
	ZEND_ARG_INFO_WITH_DEFAULT_VALUE(1, index, "0")
ZEND_END_ARG_INFO()

ZEND_BEGIN_ARG_INFO_EX(arginfo_class_U8x_StringMultibyte_getChar, 0, 0, 1)
	ZEND_ARG_INFO(0, codePoint)
ZEND_END_ARG_INFO()


ZEND_FUNCTION(u8x_version);
ZEND_FUNCTION(u8x_unicode_version);
ZEND_FUNCTION(u8x_backend);
ZEND_FUNCTION(u8x_check_encoding);
ZEND_FUNCTION(u8x_scrub);
ZEND_FUNCTION(u8x_diagnose);
ZEND_FUNCTION(u8x_ord);
ZEND_FUNCTION(u8x_chr);
ZEND_FUNCTION(u8x_code_points);
ZEND_FUNCTION(u8x_from_code_points);
ZEND_FUNCTION(u8x_strlen);
ZEND_FUNCTION(u8x_substr);
ZEND_FUNCTION(u8x_strtolower);
ZEND_FUNCTION(u8x_strtoupper);
ZEND_FUNCTION(u8x_convert_case);
ZEND_FUNCTION(u8x_ucfirst);
ZEND_FUNCTION(u8x_lcfirst);
ZEND_FUNCTION(u8x_ucwords);
ZEND_FUNCTION(u8x_substr_replace);
ZEND_FUNCTION(u8x_strcut);
ZEND_FUNCTION(u8x_str_split);
ZEND_FUNCTION(u8x_trim);
ZEND_FUNCTION(u8x_ltrim);
ZEND_FUNCTION(u8x_rtrim);
ZEND_FUNCTION(u8x_str_pad);
ZEND_FUNCTION(u8x_strwidth);
ZEND_FUNCTION(u8x_strimwidth);
ZEND_FUNCTION(u8x_grapheme_strlen);
ZEND_FUNCTION(u8x_grapheme_substr);
ZEND_FUNCTION(u8x_grapheme_str_split);
ZEND_FUNCTION(u8x_grapheme_strrev);
ZEND_FUNCTION(u8x_width);
ZEND_FUNCTION(u8x_truncate);
ZEND_FUNCTION(u8x_words);
ZEND_FUNCTION(u8x_word_count);
ZEND_FUNCTION(u8x_word_breaks);
ZEND_FUNCTION(u8x_line_breaks);
ZEND_FUNCTION(u8x_wrap);
ZEND_FUNCTION(u8x_to_ascii);
ZEND_FUNCTION(u8x_slug);
ZEND_FUNCTION(u8x_normalize);
ZEND_FUNCTION(u8x_is_normalized);
ZEND_FUNCTION(u8x_concat_normalized);
ZEND_FUNCTION(u8x_equals);
ZEND_FUNCTION(u8x_compare);
ZEND_FUNCTION(u8x_key);
ZEND_FUNCTION(u8x_collate);
ZEND_FUNCTION(u8x_sort_key);
ZEND_FUNCTION(u8x_sort);
ZEND_FUNCTION(u8x_asort);
ZEND_FUNCTION(u8x_collation_version);
ZEND_FUNCTION(u8x_find);
ZEND_FUNCTION(u8x_find_all);
ZEND_FUNCTION(u8x_starts_with);
ZEND_FUNCTION(u8x_ends_with);
ZEND_FUNCTION(u8x_replace);
ZEND_FUNCTION(u8x_strpos);
ZEND_FUNCTION(u8x_strrpos);
ZEND_FUNCTION(u8x_stripos);
ZEND_FUNCTION(u8x_strripos);
ZEND_FUNCTION(u8x_strstr);
ZEND_FUNCTION(u8x_strrchr);
ZEND_FUNCTION(u8x_stristr);
ZEND_FUNCTION(u8x_strrichr);
ZEND_FUNCTION(u8x_substr_count);
ZEND_FUNCTION(u8x_sanitize);
ZEND_FUNCTION(u8x_is_blank);
ZEND_FUNCTION(u8x_skeleton);
ZEND_FUNCTION(u8x_is_mixed_script);
ZEND_FUNCTION(u8x_char_info);
ZEND_FUNCTION(u8x_to_utf8);
ZEND_FUNCTION(u8x_from_utf8);
ZEND_FUNCTION(u8x_encode_entities);
ZEND_FUNCTION(u8x_decode_entities);
ZEND_FUNCTION(u8x_convert_serialized);
ZEND_FUNCTION(u8x_mend_serialized);
ZEND_FUNCTION(u8x_escape_js);
ZEND_FUNCTION(u8x_detect);
ZEND_FUNCTION(u8x_repair);
ZEND_FUNCTION(u8x_column_judge);
ZEND_FUNCTION(u8x_column_convert);
ZEND_METHOD(U8x_TextException, getOffset);
ZEND_METHOD(U8x_StringMultibyte, getCodePoint);
ZEND_METHOD(U8x_StringMultibyte, getChar);


static const zend_function_entry ext_functions[] = {
	ZEND_FE(u8x_version, arginfo_u8x_version)
	ZEND_FE(u8x_unicode_version, arginfo_u8x_unicode_version)
	ZEND_FE(u8x_backend, arginfo_u8x_backend)
	ZEND_FE(u8x_check_encoding, arginfo_u8x_check_encoding)
	ZEND_FE(u8x_scrub, arginfo_u8x_scrub)
	ZEND_FE(u8x_diagnose, arginfo_u8x_diagnose)
	ZEND_FE(u8x_ord, arginfo_u8x_ord)
	ZEND_FE(u8x_chr, arginfo_u8x_chr)
	ZEND_FE(u8x_code_points, arginfo_u8x_code_points)
	ZEND_FE(u8x_from_code_points, arginfo_u8x_from_code_points)
	ZEND_FE(u8x_strlen, arginfo_u8x_strlen)
	ZEND_FE(u8x_substr, arginfo_u8x_substr)
	ZEND_FE(u8x_strtolower, arginfo_u8x_strtolower)
	ZEND_FE(u8x_strtoupper, arginfo_u8x_strtoupper)
	ZEND_FE(u8x_convert_case, arginfo_u8x_convert_case)
	ZEND_FE(u8x_ucfirst, arginfo_u8x_ucfirst)
	ZEND_FE(u8x_lcfirst, arginfo_u8x_lcfirst)
	ZEND_FE(u8x_ucwords, arginfo_u8x_ucwords)
	ZEND_FE(u8x_substr_replace, arginfo_u8x_substr_replace)
	ZEND_FE(u8x_strcut, arginfo_u8x_strcut)
	ZEND_FE(u8x_str_split, arginfo_u8x_str_split)
	ZEND_FE(u8x_trim, arginfo_u8x_trim)
	ZEND_FE(u8x_ltrim, arginfo_u8x_ltrim)
	ZEND_FE(u8x_rtrim, arginfo_u8x_rtrim)
	ZEND_FE(u8x_str_pad, arginfo_u8x_str_pad)
	ZEND_FE(u8x_strwidth, arginfo_u8x_strwidth)
	ZEND_FE(u8x_strimwidth, arginfo_u8x_strimwidth)
	ZEND_FE(u8x_grapheme_strlen, arginfo_u8x_grapheme_strlen)
	ZEND_FE(u8x_grapheme_substr, arginfo_u8x_grapheme_substr)
	ZEND_FE(u8x_grapheme_str_split, arginfo_u8x_grapheme_str_split)
	ZEND_FE(u8x_grapheme_strrev, arginfo_u8x_grapheme_strrev)
	ZEND_FE(u8x_width, arginfo_u8x_width)
	ZEND_FE(u8x_truncate, arginfo_u8x_truncate)
	ZEND_FE(u8x_words, arginfo_u8x_words)
	ZEND_FE(u8x_word_count, arginfo_u8x_word_count)
	ZEND_FE(u8x_word_breaks, arginfo_u8x_word_breaks)
	ZEND_FE(u8x_line_breaks, arginfo_u8x_line_breaks)
	ZEND_FE(u8x_wrap, arginfo_u8x_wrap)
	ZEND_FE(u8x_to_ascii, arginfo_u8x_to_ascii)
	ZEND_FE(u8x_slug, arginfo_u8x_slug)
	ZEND_FE(u8x_normalize, arginfo_u8x_normalize)
	ZEND_FE(u8x_is_normalized, arginfo_u8x_is_normalized)
	ZEND_FE(u8x_concat_normalized, arginfo_u8x_concat_normalized)
	ZEND_FE(u8x_equals, arginfo_u8x_equals)
	ZEND_FE(u8x_compare, arginfo_u8x_compare)
	ZEND_FE(u8x_key, arginfo_u8x_key)
	ZEND_FE(u8x_collate, arginfo_u8x_collate)
	ZEND_FE(u8x_sort_key, arginfo_u8x_sort_key)
	ZEND_FE(u8x_sort, arginfo_u8x_sort)
	ZEND_FE(u8x_asort, arginfo_u8x_asort)
	ZEND_FE(u8x_collation_version, arginfo_u8x_collation_version)
	ZEND_FE(u8x_find, arginfo_u8x_find)
	ZEND_FE(u8x_find_all, arginfo_u8x_find_all)
	ZEND_FE(u8x_starts_with, arginfo_u8x_starts_with)
	ZEND_FE(u8x_ends_with, arginfo_u8x_ends_with)
	ZEND_FE(u8x_replace, arginfo_u8x_replace)
	ZEND_FE(u8x_strpos, arginfo_u8x_strpos)
	ZEND_FE(u8x_strrpos, arginfo_u8x_strrpos)
	ZEND_FE(u8x_stripos, arginfo_u8x_stripos)
	ZEND_FE(u8x_strripos, arginfo_u8x_strripos)
	ZEND_FE(u8x_strstr, arginfo_u8x_strstr)
	ZEND_FE(u8x_strrchr, arginfo_u8x_strrchr)
	ZEND_FE(u8x_stristr, arginfo_u8x_stristr)
	ZEND_FE(u8x_strrichr, arginfo_u8x_strrichr)
	ZEND_FE(u8x_substr_count, arginfo_u8x_substr_count)
	ZEND_FE(u8x_sanitize, arginfo_u8x_sanitize)
	ZEND_FE(u8x_is_blank, arginfo_u8x_is_blank)
	ZEND_FE(u8x_skeleton, arginfo_u8x_skeleton)
	ZEND_FE(u8x_is_mixed_script, arginfo_u8x_is_mixed_script)
	ZEND_FE(u8x_char_info, arginfo_u8x_char_info)
	ZEND_FE(u8x_to_utf8, arginfo_u8x_to_utf8)
	ZEND_FE(u8x_from_utf8, arginfo_u8x_from_utf8)
	ZEND_FE(u8x_encode_entities, arginfo_u8x_encode_entities)
	ZEND_FE(u8x_decode_entities, arginfo_u8x_decode_entities)
	ZEND_FE(u8x_convert_serialized, arginfo_u8x_convert_serialized)
	ZEND_FE(u8x_mend_serialized, arginfo_u8x_mend_serialized)
	ZEND_FE(u8x_escape_js, arginfo_u8x_escape_js)
	ZEND_FE(u8x_detect, arginfo_u8x_detect)
	ZEND_FE(u8x_repair, arginfo_u8x_repair)
	ZEND_FE(u8x_column_judge, arginfo_u8x_column_judge)
	ZEND_FE(u8x_column_convert, arginfo_u8x_column_convert)
	ZEND_FE_END
};


static const zend_function_entry class_U8x_TextException_methods[] = {
	ZEND_ME(U8x_TextException, getOffset, arginfo_class_U8x_TextException_getOffset, ZEND_ACC_PUBLIC)
	ZEND_FE_END
};


static const zend_function_entry class_U8x_StringMultibyte_methods[] = {
	ZEND_ME(U8x_StringMultibyte, getCodePoint, arginfo_class_U8x_StringMultibyte_getCodePoint, ZEND_ACC_PUBLIC)
	ZEND_ME(U8x_StringMultibyte, getChar, arginfo_class_U8x_StringMultibyte_getChar, ZEND_ACC_PUBLIC)
	ZEND_FE_END
};

static void register_u8x_symbols(int module_number)
{
	REGISTER_LONG_CONSTANT("U8X_STRICT", 16, CONST_PERSISTENT | CONST_CS);
	REGISTER_LONG_CONSTANT("U8X_REPLACE", 32, CONST_PERSISTENT | CONST_CS);
	REGISTER_LONG_CONSTANT("U8X_KEEP", 64, CONST_PERSISTENT | CONST_CS);
	REGISTER_LONG_CONSTANT("U8X_DROP", 128, CONST_PERSISTENT | CONST_CS);
	REGISTER_LONG_CONSTANT("U8X_LANG_TR", 256, CONST_PERSISTENT | CONST_CS);
	REGISTER_LONG_CONSTANT("U8X_LANG_LT", 512, CONST_PERSISTENT | CONST_CS);
	REGISTER_LONG_CONSTANT("U8X_LANG_EL", 1024, CONST_PERSISTENT | CONST_CS);
	REGISTER_LONG_CONSTANT("U8X_LANG_NL", 2048, CONST_PERSISTENT | CONST_CS);
	REGISTER_LONG_CONSTANT("U8X_LANG_RU", 4096, CONST_PERSISTENT | CONST_CS);
	REGISTER_LONG_CONSTANT("U8X_SIMPLE", 8192, CONST_PERSISTENT | CONST_CS);
	REGISTER_LONG_CONSTANT("U8X_CASE_UPPER", 0, CONST_PERSISTENT | CONST_CS);
	REGISTER_LONG_CONSTANT("U8X_CASE_LOWER", 1, CONST_PERSISTENT | CONST_CS);
	REGISTER_LONG_CONSTANT("U8X_CASE_TITLE", 2, CONST_PERSISTENT | CONST_CS);
	REGISTER_LONG_CONSTANT("U8X_CASE_FOLD", 3, CONST_PERSISTENT | CONST_CS);
	REGISTER_LONG_CONSTANT("U8X_CASE_UPPER_SIMPLE", 4, CONST_PERSISTENT | CONST_CS);
	REGISTER_LONG_CONSTANT("U8X_CASE_LOWER_SIMPLE", 5, CONST_PERSISTENT | CONST_CS);
	REGISTER_LONG_CONSTANT("U8X_CASE_TITLE_SIMPLE", 6, CONST_PERSISTENT | CONST_CS);
	REGISTER_LONG_CONSTANT("U8X_CASE_FOLD_SIMPLE", 7, CONST_PERSISTENT | CONST_CS);
	REGISTER_LONG_CONSTANT("U8X_ERR_INCOMPLETE", -4, CONST_PERSISTENT | CONST_CS);
	REGISTER_LONG_CONSTANT("U8X_ERR_STRAY_CONTINUATION", -5, CONST_PERSISTENT | CONST_CS);
	REGISTER_LONG_CONSTANT("U8X_ERR_CUT_SHORT", -6, CONST_PERSISTENT | CONST_CS);
	REGISTER_LONG_CONSTANT("U8X_ERR_OVERLONG", -7, CONST_PERSISTENT | CONST_CS);
	REGISTER_LONG_CONSTANT("U8X_ERR_SURROGATE", -8, CONST_PERSISTENT | CONST_CS);
	REGISTER_LONG_CONSTANT("U8X_ERR_TOO_LARGE", -9, CONST_PERSISTENT | CONST_CS);
	REGISTER_LONG_CONSTANT("U8X_ERR_OBSOLETE_FORM", -10, CONST_PERSISTENT | CONST_CS);
	REGISTER_LONG_CONSTANT("U8X_ERR_INVALID_BYTE", -11, CONST_PERSISTENT | CONST_CS);
	REGISTER_LONG_CONSTANT("U8X_ERR_UNMAPPABLE", -12, CONST_PERSISTENT | CONST_CS);
	REGISTER_LONG_CONSTANT("U8X_ERR_UNDEFINED_BYTE", -13, CONST_PERSISTENT | CONST_CS);
	REGISTER_LONG_CONSTANT("U8X_ERR_BINARY", -15, CONST_PERSISTENT | CONST_CS);
	REGISTER_LONG_CONSTANT("U8X_ERR_SYNTAX", -16, CONST_PERSISTENT | CONST_CS);
	REGISTER_LONG_CONSTANT("U8X_ERR_TOO_DEEP", -17, CONST_PERSISTENT | CONST_CS);
	REGISTER_LONG_CONSTANT("U8X_ERR_HOLD_BACK", -19, CONST_PERSISTENT | CONST_CS);
	REGISTER_LONG_CONSTANT("U8X_ERR_OVERFLOW", -20, CONST_PERSISTENT | CONST_CS);
	REGISTER_LONG_CONSTANT("U8X_ERR_AMBIGUOUS", -22, CONST_PERSISTENT | CONST_CS);
	REGISTER_LONG_CONSTANT("U8X_NFC", 1, CONST_PERSISTENT | CONST_CS);
	REGISTER_LONG_CONSTANT("U8X_NFD", 2, CONST_PERSISTENT | CONST_CS);
	REGISTER_LONG_CONSTANT("U8X_NFKC", 3, CONST_PERSISTENT | CONST_CS);
	REGISTER_LONG_CONSTANT("U8X_NFKD", 4, CONST_PERSISTENT | CONST_CS);
	REGISTER_LONG_CONSTANT("U8X_NFKC_CASEFOLD", 5, CONST_PERSISTENT | CONST_CS);
	REGISTER_LONG_CONSTANT("U8X_COLUMN_ASCII", 1, CONST_PERSISTENT | CONST_CS);
	REGISTER_LONG_CONSTANT("U8X_COLUMN_DECLARED", 2, CONST_PERSISTENT | CONST_CS);
	REGISTER_LONG_CONSTANT("U8X_COLUMN_ASSUMED", 3, CONST_PERSISTENT | CONST_CS);
	REGISTER_LONG_CONSTANT("U8X_COLUMN_OTHER", 4, CONST_PERSISTENT | CONST_CS);
	REGISTER_LONG_CONSTANT("U8X_COLUMN_DOUBTFUL", 5, CONST_PERSISTENT | CONST_CS);
	REGISTER_LONG_CONSTANT("U8X_COLUMN_MIXED", 6, CONST_PERSISTENT | CONST_CS);
	REGISTER_LONG_CONSTANT("U8X_KEEP_SUPER_SUB", 33554432, CONST_PERSISTENT | CONST_CS);
	REGISTER_LONG_CONSTANT("U8X_IGNORE_CASE", 16384, CONST_PERSISTENT | CONST_CS);
	REGISTER_LONG_CONSTANT("U8X_CANONICAL", 32768, CONST_PERSISTENT | CONST_CS);
	REGISTER_LONG_CONSTANT("U8X_COMPATIBLE", 65536, CONST_PERSISTENT | CONST_CS);
	REGISTER_LONG_CONSTANT("U8X_IGNORE_ACCENTS", 134217728, CONST_PERSISTENT | CONST_CS);
	REGISTER_LONG_CONSTANT("U8X_WHOLE_GRAPHEMES", 131072, CONST_PERSISTENT | CONST_CS);
	REGISTER_LONG_CONSTANT("U8X_BACKWARDS", 67108864, CONST_PERSISTENT | CONST_CS);
	REGISTER_LONG_CONSTANT("U8X_NUMERIC", 268435456, CONST_PERSISTENT | CONST_CS);
	REGISTER_LONG_CONSTANT("U8X_IGNORE_PUNCTUATION", 536870912, CONST_PERSISTENT | CONST_CS);
	REGISTER_LONG_CONSTANT("U8X_NAME", 262144, CONST_PERSISTENT | CONST_CS);
	REGISTER_LONG_CONSTANT("U8X_BMP_ONLY", 524288, CONST_PERSISTENT | CONST_CS);
	REGISTER_LONG_CONSTANT("U8X_ALLOW_PRIVATE_USE", 1048576, CONST_PERSISTENT | CONST_CS);
	REGISTER_LONG_CONSTANT("U8X_ALLOW_UNASSIGNED", 2097152, CONST_PERSISTENT | CONST_CS);
	REGISTER_LONG_CONSTANT("U8X_BY_LINE", 4194304, CONST_PERSISTENT | CONST_CS);
	REGISTER_LONG_CONSTANT("U8X_UNLESS_UTF8", 8388608, CONST_PERSISTENT | CONST_CS);
	REGISTER_LONG_CONSTANT("U8X_BOM_MARKED", 16777216, CONST_PERSISTENT | CONST_CS);
	REGISTER_LONG_CONSTANT("U8X_TRANSLIT", 1073741824, CONST_PERSISTENT | CONST_CS);
}

static zend_class_entry *register_class_U8x_TextException(zend_class_entry *class_entry_UnexpectedValueException)
{
	zend_class_entry ce, *class_entry;

	INIT_NS_CLASS_ENTRY(ce, "U8x", "TextException", class_U8x_TextException_methods);
	class_entry = zend_register_internal_class_ex(&ce, class_entry_UnexpectedValueException);

	zval property_offset_default_value;
	ZVAL_LONG(&property_offset_default_value, 0);
	zend_string *property_offset_name = zend_string_init("offset", sizeof("offset") - 1, 1);
	zend_declare_property_ex(class_entry, property_offset_name, &property_offset_default_value, ZEND_ACC_PRIVATE, NULL);
	zend_string_release(property_offset_name);

	return class_entry;
}

static zend_class_entry *register_class_U8x_StringMultibyte(void)
{
	zend_class_entry ce, *class_entry;

	INIT_NS_CLASS_ENTRY(ce, "U8x", "StringMultibyte", class_U8x_StringMultibyte_methods);
	class_entry = zend_register_internal_class_ex(&ce, NULL);

	return class_entry;
}
