/* Adding and removing characters at the ends of a string: padding and trimming. */
#include "encoding.h"
#include "positions.h"
#include "result.h"

/* The values of PHP's STR_PAD_* constants, which older headers do not export. */
enum { PAD_LEFT, PAD_RIGHT, PAD_BOTH };

static const int sides_to_pad[] = {
    [PAD_LEFT] = U8X_LEFT,
    [PAD_RIGHT] = U8X_RIGHT,
    [PAD_BOTH] = U8X_BOTH,
};

static void return_padded(zval *return_value, const zend_string *string, size_t length,
                          const zend_string *pad, int sides)
{
    char buffer[256];
    ptrdiff_t size =
        u8x_pad(PHP_U8X_TEXT(string), length, PHP_U8X_TEXT(pad), sides, buffer, sizeof buffer);

    if (size < 0) {
        zend_throw_error(NULL, "String size overflow");
    } else if ((size_t)size < sizeof buffer) {
        php_u8x_set_bytes(return_value, buffer, (size_t)size, false);
    } else if (php_u8x_try_result(return_value, (size_t)size)) {
        u8x_pad(PHP_U8X_TEXT(string), length, PHP_U8X_TEXT(pad), sides, Z_STRVAL_P(return_value),
                (size_t)size + 1);
    }
}

PHP_FUNCTION(u8x_str_pad)
{
    zend_string *string, *pad = ZSTR_CHAR(' '), *encoding = NULL;
    zend_long length, type = PAD_RIGHT;

    ZEND_PARSE_PARAMETERS_START(2, 5)
        Z_PARAM_STR(string)
        Z_PARAM_LONG(length)
        Z_PARAM_OPTIONAL
        Z_PARAM_STR(pad)
        Z_PARAM_LONG(type)
        Z_PARAM_STR_OR_NULL(encoding)
    ZEND_PARSE_PARAMETERS_END();

    if (!PHP_U8X_IN_UTF8(encoding, 5)) {
        return;
    }
    if (length <= (zend_long)php_u8x_count_all(string)) {
        RETVAL_STR_COPY(string);
    } else if (ZSTR_LEN(pad) == 0) {
        php_u8x_throw_value_error(3, "must not be empty");
    } else if (type < PAD_LEFT || type > PAD_BOTH) {
        php_u8x_throw_value_error(4, "must be STR_PAD_LEFT, STR_PAD_RIGHT, or STR_PAD_BOTH");
    } else {
        return_padded(return_value, string, (size_t)length, pad, sides_to_pad[type]);
    }
}

static void trim(INTERNAL_FUNCTION_PARAMETERS, int sides)
{
    zend_string *string, *characters = NULL, *encoding = NULL;
    size_t offset;
    ptrdiff_t length;

    ZEND_PARSE_PARAMETERS_START(1, 3)
        Z_PARAM_STR(string)
        Z_PARAM_OPTIONAL
        Z_PARAM_STR_OR_NULL(characters)
        Z_PARAM_STR_OR_NULL(encoding)
    ZEND_PARSE_PARAMETERS_END();

    if (!PHP_U8X_IN_UTF8(encoding, 3)) {
        return;
    }
    length = characters
                 ? u8x_trim_chars(PHP_U8X_TEXT(string), PHP_U8X_TEXT(characters), sides, &offset)
                 : u8x_trim(PHP_U8X_TEXT(string), sides, &offset);
    php_u8x_set_slice(return_value, string, offset, (size_t)length);
}

PHP_FUNCTION(u8x_trim)
{
    trim(INTERNAL_FUNCTION_PARAM_PASSTHRU, U8X_BOTH);
}

PHP_FUNCTION(u8x_ltrim)
{
    trim(INTERNAL_FUNCTION_PARAM_PASSTHRU, U8X_LEFT);
}

PHP_FUNCTION(u8x_rtrim)
{
    trim(INTERNAL_FUNCTION_PARAM_PASSTHRU, U8X_RIGHT);
}
