/* Searching: the strpos and strstr families, and substr_count. */
#include "encoding.h"
#include "positions.h"
#include "result.h"

static void return_byte_position(zval *return_value, const zend_string *haystack,
                                                   const zend_string *needle, zend_long offset,
                                                   bool backwards)
{
    const char *text = ZSTR_VAL(haystack), *end = text + ZSTR_LEN(haystack), *match;
    ptrdiff_t from = php_u8x_byte_offset(haystack, offset, 3);

    if (from < 0) {
        RETURN_THROWS();
    }
    if (backwards && offset < 0) {
        end = text + MIN((size_t)from + ZSTR_LEN(needle), ZSTR_LEN(haystack));
        from = 0;
    }
    if (ZSTR_LEN(needle) == 0) {
        match = backwards ? end : text + from;
    } else if (backwards) {
        match = zend_memnrstr(text + from, PHP_U8X_TEXT(needle), end);
    } else {
        match = zend_memnstr(text + from, PHP_U8X_TEXT(needle), end);
    }
    if (!match) {
        RETURN_FALSE;
    }
    RETURN_LONG(match - text);
}

/* u8x_find in the first `size` bytes. */
static ptrdiff_t find(const char *text, size_t size, const zend_string *needle, size_t from,
                      uint32_t flags)
{
    return u8x_find(text, size, PHP_U8X_TEXT(needle), from, flags, NULL);
}

/* Where the text must end for a match to start no later than at `last_start`. */
static size_t end_of_last_match(const zend_string *haystack, zend_string *needle, size_t last_start)
{
    ptrdiff_t size = u8x_index_to_offset(ZSTR_VAL(haystack) + last_start,
                                         ZSTR_LEN(haystack) - last_start,
                                         (ptrdiff_t)php_u8x_count_all(needle));

    return size < 0 ? ZSTR_LEN(haystack) : last_start + (size_t)size;
}

static void return_position(zval *return_value, zend_string *haystack,
                                               zend_string *needle, zend_long offset,
                                               uint32_t flags)
{
    ptrdiff_t from = php_u8x_offset_of(haystack, offset), match;
    size_t end = ZSTR_LEN(haystack);

    if (from < 0) {
        php_u8x_throw_offset_error(3);
        RETURN_THROWS();
    }
    /* Searching backwards, a negative offset says where to begin rather than where to stop. */
    if ((flags & U8X_BACKWARDS) && offset < 0) {
        end = end_of_last_match(haystack, needle, (size_t)from);
        from = 0;
    }
    match = find(ZSTR_VAL(haystack), end, needle, (size_t)from, flags);
    if (match < 0) {
        RETURN_FALSE;
    }
    if (offset >= 0 && !(flags & U8X_BACKWARDS)) {
        size_t passed = php_u8x_count_between(haystack, (size_t)from, (size_t)match);

        RETURN_LONG(offset + (zend_long)passed);
    }
    RETURN_LONG((zend_long)php_u8x_index_of(haystack, (size_t)match));
}

static void find_position(INTERNAL_FUNCTION_PARAMETERS, uint32_t flags)
{
    zend_string *haystack, *needle, *name = NULL;
    zend_long offset = 0;
    php_u8x_encoding encoding;

    ZEND_PARSE_PARAMETERS_START(2, 4)
        Z_PARAM_STR(haystack)
        Z_PARAM_STR(needle)
        Z_PARAM_OPTIONAL
        Z_PARAM_LONG(offset)
        Z_PARAM_STR_OR_NULL(name)
    ZEND_PARSE_PARAMETERS_END();

    encoding = php_u8x_read_encoding(name, 4);
    if (!encoding) {
        RETURN_THROWS();
    }
    if (encoding == PHP_U8X_UTF8) {
        return_position(return_value, haystack, needle, offset, flags);
    } else if (flags & PHP_U8X_CASELESS) {
        php_u8x_answer_for_bytes(INTERNAL_FUNCTION_PARAM_PASSTHRU, encoding, 4, PHP_U8X_KEEPS_BAD_BYTES);
    } else {
        return_byte_position(return_value, haystack, needle, offset, flags & U8X_BACKWARDS);
    }
}

static void find_part(INTERNAL_FUNCTION_PARAMETERS, uint32_t flags)
{
    zend_string *haystack, *needle, *encoding = NULL;
    zend_bool before = false;
    ptrdiff_t match;

    ZEND_PARSE_PARAMETERS_START(2, 4)
        Z_PARAM_STR(haystack)
        Z_PARAM_STR(needle)
        Z_PARAM_OPTIONAL
        Z_PARAM_BOOL(before)
        Z_PARAM_STR_OR_NULL(encoding)
    ZEND_PARSE_PARAMETERS_END();

    if (!PHP_U8X_IN_UTF8(encoding, 4)) {
        return;
    }
    match = find(PHP_U8X_TEXT(haystack), needle, 0, flags);
    if (match < 0) {
        RETVAL_FALSE;
    } else if (before) {
        php_u8x_set_slice(return_value, haystack, 0, (size_t)match);
    } else {
        php_u8x_set_slice(return_value, haystack, (size_t)match,
                          ZSTR_LEN(haystack) - (size_t)match);
    }
}

#define SEARCH_FUNCTION(name, family, flags)             \
    PHP_FUNCTION(name)                                   \
    {                                                    \
        family(INTERNAL_FUNCTION_PARAM_PASSTHRU, flags); \
    }

SEARCH_FUNCTION(u8x_strpos, find_position, 0)
SEARCH_FUNCTION(u8x_strrpos, find_position, U8X_BACKWARDS)
SEARCH_FUNCTION(u8x_stripos, find_position, PHP_U8X_CASELESS)
SEARCH_FUNCTION(u8x_strripos, find_position, PHP_U8X_CASELESS | U8X_BACKWARDS)
SEARCH_FUNCTION(u8x_strstr, find_part, 0)
SEARCH_FUNCTION(u8x_strrchr, find_part, U8X_BACKWARDS)
SEARCH_FUNCTION(u8x_stristr, find_part, PHP_U8X_CASELESS)
SEARCH_FUNCTION(u8x_strrichr, find_part, PHP_U8X_CASELESS | U8X_BACKWARDS)

PHP_FUNCTION(u8x_substr_count)
{
    zend_string *haystack, *needle, *encoding = NULL;

    ZEND_PARSE_PARAMETERS_START(2, 3)
        Z_PARAM_STR(haystack)
        Z_PARAM_STR(needle)
        Z_PARAM_OPTIONAL
        Z_PARAM_STR_OR_NULL(encoding)
    ZEND_PARSE_PARAMETERS_END();

    if (ZSTR_LEN(needle) == 0) {
        php_u8x_throw_value_error(2, "must not be empty");
    } else if (PHP_U8X_IN_UTF8(encoding, 3)) {
        RETVAL_LONG(u8x_count(PHP_U8X_TEXT(haystack), PHP_U8X_TEXT(needle), 0));
    }
}
