/* Reads the arguments that many functions share. A check throws before it reports failure. */
#ifndef PHP_U8X_ARGUMENTS_H
#define PHP_U8X_ARGUMENTS_H

#include "errors.h"

#define PHP_U8X_POLICIES (U8X_STRICT | U8X_REPLACE | U8X_KEEP | U8X_DROP)

/* mbstring ignores case by simple folding, under which every character keeps its index. */
#define PHP_U8X_CASELESS (U8X_IGNORE_CASE | U8X_SIMPLE)

/* A string as the pointer and the length that the library takes. */
#define PHP_U8X_TEXT(string) ZSTR_VAL(string), ZSTR_LEN(string)

/* Runs a function's handler on other arguments, which it releases. Messages name the function that
 * the script has called. */
void php_u8x_call_handler(zif_handler handler, zval *result, uint32_t count, zval *arguments);

/* Narrows PHP's flags to the library's. What does not fit becomes a value that every function
 * refuses, so the library stays the only judge of flags. */
static inline uint32_t php_u8x_flags(zend_long flags)
{
    return (zend_ulong)flags > UINT32_MAX ? UINT32_MAX : (uint32_t)flags;
}

/* The same for a mode or a form. */
static inline int php_u8x_selector(zend_long value)
{
    return ZEND_LONG_EXCEEDS_INT(value) ? -1 : (int)value;
}

/* The same for a code point. */
static inline uint32_t php_u8x_code_point(zend_long value)
{
    return php_u8x_flags(value);
}

static inline void php_u8x_throw_offset_error(uint32_t number)
{
    php_u8x_throw_value_error(number, "must be contained in argument #1 ($haystack)");
}

/* The byte at which argument `number`, an offset in bytes from either end, points. Else -1. */
static inline ptrdiff_t php_u8x_byte_offset(const zend_string *haystack, zend_long offset,
                                            uint32_t number)
{
    size_t from_start = (size_t)offset + (offset < 0 ? ZSTR_LEN(haystack) : 0);

    if (from_start > ZSTR_LEN(haystack)) {
        php_u8x_throw_offset_error(number);
        return -1;
    }
    return (ptrdiff_t)from_start;
}

/* Reads the parameters (string $string). Gives NULL on failure. */
static inline zend_string *php_u8x_read_string(zend_execute_data *execute_data)
{
    zend_string *string;

    ZEND_PARSE_PARAMETERS_START(1, 1)
        Z_PARAM_STR(string)
    ZEND_PARSE_PARAMETERS_END_EX(return NULL);

    return string;
}

/* Reads the parameters (string $string, int $flags = 0). */
static inline bool php_u8x_read_string_and_flags(zend_execute_data *execute_data,
                                                             zend_string **string, uint32_t *flags)
{
    zend_long given = 0;

    ZEND_PARSE_PARAMETERS_START(1, 2)
        Z_PARAM_STR(*string)
        Z_PARAM_OPTIONAL
        Z_PARAM_LONG(given)
    ZEND_PARSE_PARAMETERS_END_EX(return false);

    *flags = php_u8x_flags(given);
    return true;
}

/* The library would read such a name only up to the NUL. */
static inline bool php_u8x_has_nul(const zend_string *name)
{
    return strlen(ZSTR_VAL(name)) != ZSTR_LEN(name);
}

#endif
