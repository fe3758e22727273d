/* Text as it is shown: grapheme clusters, width, and cutting to fit. */
#include "encoding.h"
#include "positions.h"
#include "result.h"

PHP_FUNCTION(u8x_grapheme_strlen)
{
    const zend_string *string = php_u8x_read_string(execute_data);

    if (string) {
        RETURN_LONG(u8x_grapheme_length(PHP_U8X_TEXT(string)));
    }
}

PHP_FUNCTION(u8x_grapheme_strrev)
{
    php_u8x_rewrite_with_flags(INTERNAL_FUNCTION_PARAM_PASSTHRU, u8x_grapheme_reverse);
}

PHP_FUNCTION(u8x_width)
{
    const zend_string *string = php_u8x_read_string(execute_data);

    if (string) {
        RETURN_LONG(u8x_width(PHP_U8X_TEXT(string)));
    }
}

PHP_FUNCTION(u8x_strwidth)
{
    zend_string *string;
    php_u8x_encoding encoding = php_u8x_read_string_and_encoding(execute_data, &string);

    if (encoding) {
        RETURN_LONG(encoding == PHP_U8X_UTF8 ? u8x_east_asian_width(PHP_U8X_TEXT(string))
                                             : (zend_long)ZSTR_LEN(string));
    }
}

/* Returns a slice of the string, followed by the marker if `marked`. */
static void return_cut(zval *return_value, zend_string *string, size_t offset, size_t length,
                       const zend_string *marker, bool marked)
{
    if (!marked || ZSTR_LEN(marker) == 0) {
        php_u8x_set_slice(return_value, string, offset, length);
    } else if (php_u8x_try_result(return_value, length + ZSTR_LEN(marker))) {
        memcpy(Z_STRVAL_P(return_value), ZSTR_VAL(string) + offset, length);
        memcpy(Z_STRVAL_P(return_value) + length, ZSTR_VAL(marker), ZSTR_LEN(marker) + 1);
    }
}

PHP_FUNCTION(u8x_strimwidth)
{
    zend_string *string, *marker = ZSTR_EMPTY_ALLOC(), *encoding = NULL;
    zend_long start, width;
    ptrdiff_t offset, kept;
    const char *rest;
    size_t rest_size;
    int marked;

    ZEND_PARSE_PARAMETERS_START(3, 5)
        Z_PARAM_STR(string)
        Z_PARAM_LONG(start)
        Z_PARAM_LONG(width)
        Z_PARAM_OPTIONAL
        Z_PARAM_STR(marker)
        Z_PARAM_STR_OR_NULL(encoding)
    ZEND_PARSE_PARAMETERS_END();

    if (!PHP_U8X_IN_UTF8(encoding, 5)) {
        return;
    }
    offset = php_u8x_offset_of(string, start);
    if (offset < 0) {
        php_u8x_throw_value_error(2, "is out of range");
        RETURN_THROWS();
    }
    rest = ZSTR_VAL(string) + offset;
    rest_size = ZSTR_LEN(string) - (size_t)offset;
    if (width < 0) {
        php_error_docref(NULL, E_DEPRECATED,
                         "passing a negative integer to argument #3 ($width) is deprecated");
        width += u8x_east_asian_width(rest, rest_size);
    }
    if (width < 0) {
        php_u8x_throw_value_error(3, "is out of range");
        RETURN_THROWS();
    }
    kept = u8x_strimwidth_offset(rest, rest_size, (size_t)width, PHP_U8X_TEXT(marker), &marked);
    return_cut(return_value, string, (size_t)offset, (size_t)kept, marker, marked);
}

/* In the order of u8x_truncate's parameters. */
enum { BYTES, CHARS, GRAPHEMES, WIDTH, LIMITS };

PHP_FUNCTION(u8x_truncate)
{
    zend_string *string, *marker = ZSTR_EMPTY_ALLOC();
    zend_long given[LIMITS] = {0};
    zend_bool absent[LIMITS] = {true, true, true, true}, at_word = false;
    size_t most[LIMITS];
    ptrdiff_t kept;
    int marked;

    ZEND_PARSE_PARAMETERS_START(1, 7)
        Z_PARAM_STR(string)
        Z_PARAM_OPTIONAL
        Z_PARAM_LONG_OR_NULL(given[BYTES], absent[BYTES])
        Z_PARAM_LONG_OR_NULL(given[CHARS], absent[CHARS])
        Z_PARAM_LONG_OR_NULL(given[GRAPHEMES], absent[GRAPHEMES])
        Z_PARAM_LONG_OR_NULL(given[WIDTH], absent[WIDTH])
        Z_PARAM_STR(marker)
        Z_PARAM_BOOL(at_word)
    ZEND_PARSE_PARAMETERS_END();

    for (uint32_t limit = BYTES; limit < LIMITS; limit++) {
        if (given[limit] < 0) {
            php_u8x_throw_value_error(limit + 2, "must be greater than or equal to 0");
            RETURN_THROWS();
        }
        most[limit] = absent[limit] ? U8X_NO_LIMIT : (size_t)given[limit];
    }
    kept = (at_word ? u8x_truncate_at_word_offset : u8x_truncate_offset)(
        PHP_U8X_TEXT(string), most[BYTES], most[CHARS], most[GRAPHEMES], most[WIDTH],
        PHP_U8X_TEXT(marker), &marked);
    return_cut(return_value, string, 0, (size_t)kept, marker, marked);
}
