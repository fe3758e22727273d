/* The $encoding of the mirrors of mbstring: UTF-8, "8bit" or "ASCII". */
#ifndef PHP_U8X_ENCODING_H
#define PHP_U8X_ENCODING_H

#include "arguments.h"

typedef enum { PHP_U8X_REFUSED, PHP_U8X_UTF8, PHP_U8X_8BIT, PHP_U8X_ASCII } php_u8x_encoding;

static inline bool php_u8x_names_utf8(const zend_string *name)
{
    /* The first byte turns other names away without a call. */
    return zend_string_equals_literal(name, "UTF-8") ||
           ((ZSTR_VAL(name)[0] | 0x20) == 'u' && (zend_string_equals_literal_ci(name, "utf-8") ||
                                                  zend_string_equals_literal_ci(name, "utf8")));
}

php_u8x_encoding php_u8x_read_other_encoding(const zend_string *name, uint32_t number);

/* Reads argument `number`, where null is UTF-8. Throws before it gives PHP_U8X_REFUSED. */
static inline php_u8x_encoding php_u8x_read_encoding(const zend_string *name, uint32_t number)
{
    return !name || php_u8x_names_utf8(name) ? PHP_U8X_UTF8 : php_u8x_read_other_encoding(name, number);
}

/* What the running function does with a byte above 0x7F in "ASCII". */
typedef enum { PHP_U8X_KEEPS_BAD_BYTES, PHP_U8X_ACTS_ON_BAD_BYTES } php_u8x_habit;

/* Answers a call in "8bit" or "ASCII" by running the function again on the same text as UTF-8. */
void php_u8x_answer_for_bytes(INTERNAL_FUNCTION_PARAMETERS, php_u8x_encoding encoding,
                              uint32_t number, php_u8x_habit habit);

/* Whether argument `number` is UTF-8. If not, the call is over: it has thrown or been answered. */
static inline bool php_u8x_goes_on_in_utf8(INTERNAL_FUNCTION_PARAMETERS, const zend_string *name,
                                           uint32_t number, php_u8x_habit habit)
{
    php_u8x_encoding encoding = php_u8x_read_encoding(name, number);

    if (encoding == PHP_U8X_8BIT || encoding == PHP_U8X_ASCII) {
        php_u8x_answer_for_bytes(INTERNAL_FUNCTION_PARAM_PASSTHRU, encoding, number, habit);
    }
    return encoding == PHP_U8X_UTF8;
}

/* The same, inside a function that only measures, searches or slices. */
#define PHP_U8X_IN_UTF8(name, number) \
    php_u8x_goes_on_in_utf8(INTERNAL_FUNCTION_PARAM_PASSTHRU, name, number, PHP_U8X_KEEPS_BAD_BYTES)

/* Reads the parameters (string $string, ?string $encoding = null). */
static inline php_u8x_encoding php_u8x_read_string_and_encoding(zend_execute_data *execute_data,
                                                                zend_string **string)
{
    zend_string *encoding = NULL;

    ZEND_PARSE_PARAMETERS_START(1, 2)
        Z_PARAM_STR(*string)
        Z_PARAM_OPTIONAL
        Z_PARAM_STR_OR_NULL(encoding)
    ZEND_PARSE_PARAMETERS_END_EX(return PHP_U8X_REFUSED);

    return php_u8x_read_encoding(encoding, 2);
}

#endif
