/* In "8bit" and "ASCII" each byte is a character. As in mbstring, "8bit" has the letters of Latin-1,
 * and a character that no byte stands for is written as "?". */
#include "encoding.h"

#include "result.h"

enum {
    /* Added to a byte that is no ASCII, this gives a private use character: one column wide, and
     * neither a letter nor a space. */
    STAND_IN = 0xF700,
    NEVER_IN_UTF8 = 0xFF,
    MOST_BYTES_FOR_ONE = 3,
    MOST_ARGUMENTS = 5,
};

php_u8x_encoding php_u8x_read_other_encoding(const zend_string *name, uint32_t number)
{
    if (zend_string_equals_literal_ci(name, "8bit") || zend_string_equals_literal_ci(name, "binary")) {
        return PHP_U8X_8BIT;
    }
    if (zend_string_equals_literal_ci(name, "ASCII") || zend_string_equals_literal_ci(name, "US-ASCII")) {
        return PHP_U8X_ASCII;
    }
    php_u8x_throw_value_error(
        number, "must be \"UTF-8\", \"8bit\" or \"ASCII\", \"%s\" given; convert the text with u8x_to_utf8() first",
        ZSTR_VAL(name));
    return PHP_U8X_REFUSED;
}

static void widen(zval *result, const zend_string *bytes, php_u8x_encoding encoding,
                  php_u8x_habit habit)
{
    size_t length = 0;

    for (size_t i = 0; i < ZSTR_LEN(bytes); i++) {
        length += ZSTR_VAL(bytes)[i] & 0x80 ? MOST_BYTES_FOR_ONE : 1;
    }
    if (!php_u8x_try_result(result, length)) {
        return;
    }
    length = 0;
    for (size_t i = 0; i < ZSTR_LEN(bytes); i++) {
        uint32_t byte = (unsigned char)ZSTR_VAL(bytes)[i];
        char *end = Z_STRVAL_P(result) + length;

        if (byte < 0x80 || (encoding == PHP_U8X_ASCII && habit == PHP_U8X_ACTS_ON_BAD_BYTES)) {
            *end = (char)(byte < 0x80 ? byte : NEVER_IN_UTF8);
            length++;
        } else {
            length += (size_t)u8x_get_char(encoding == PHP_U8X_8BIT ? byte : STAND_IN + byte, end,
                                           MOST_BYTES_FOR_ONE + 1);
        }
    }
    Z_STRVAL_P(result)[length] = '\0';
    Z_STRLEN_P(result) = length;
}

/* Turns a string, or a list of them, back into bytes. */
static void narrow(zval *value, php_u8x_encoding encoding)
{
    int32_t first_missing = encoding == PHP_U8X_8BIT ? 0x100 : 0x80;
    zend_string *text;
    zval *piece;
    char *byte;

    if (Z_TYPE_P(value) == IS_ARRAY) {
        ZEND_HASH_FOREACH_VAL(Z_ARRVAL_P(value), piece) {
            narrow(piece, encoding);
        } ZEND_HASH_FOREACH_END();
    }
    if (Z_TYPE_P(value) != IS_STRING) {
        return;
    }
    text = Z_STR_P(value);
    byte = php_u8x_try_result(value, (size_t)u8x_length(PHP_U8X_TEXT(text)));
    if (byte) {
        for (size_t at = 0; at < ZSTR_LEN(text);) {
            int32_t code_point = u8x_get_code_point(PHP_U8X_TEXT(text), &at);
            bool is_byte = code_point < first_missing || (code_point & ~0xFF) == STAND_IN;

            *byte++ = is_byte ? (char)code_point : '?';
        }
        *byte = '\0';
    }
    zend_string_release(text);
}

void php_u8x_answer_for_bytes(INTERNAL_FUNCTION_PARAMETERS, php_u8x_encoding encoding,
                              uint32_t number, php_u8x_habit habit)
{
    zval arguments[MOST_ARGUMENTS];

    ZEND_ASSERT(ZEND_NUM_ARGS() <= MOST_ARGUMENTS);
    for (uint32_t i = 0; i < ZEND_NUM_ARGS(); i++) {
        const zval *given = ZEND_CALL_ARG(execute_data, i + 1);

        if (i + 1 == number) {
            ZVAL_NULL(&arguments[i]);
        } else if (Z_TYPE_P(given) == IS_STRING) {
            widen(&arguments[i], Z_STR_P(given), encoding, habit);
        } else {
            ZVAL_COPY(&arguments[i], given);
        }
    }
    php_u8x_call_handler(EX(func)->internal_function.handler, return_value, ZEND_NUM_ARGS(), arguments);
    narrow(return_value, encoding);
}
