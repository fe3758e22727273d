/* The names that the mirrors of mbstring take as $encoding. */
#include "arguments.h"

static const struct {
    const char *name;
    php_u8x_encoding encoding;
} encodings[] = {
    {"UTF-8", PHP_U8X_UTF8},  {"UTF8", PHP_U8X_UTF8},   {"8bit", PHP_U8X_8BIT},
    {"binary", PHP_U8X_8BIT}, {"ASCII", PHP_U8X_ASCII}, {"US-ASCII", PHP_U8X_ASCII},
};

php_u8x_encoding php_u8x_named_encoding(const zend_string *name, uint32_t number,
                                        php_u8x_encoding alternative)
{
    for (size_t i = 0; i < sizeof encodings / sizeof *encodings; i++) {
        php_u8x_encoding encoding = encodings[i].encoding;
        const char *known = encodings[i].name;

        if ((encoding == PHP_U8X_UTF8 || encoding == alternative) &&
            zend_binary_strcasecmp(PHP_U8X_TEXT(name), known, strlen(known)) == 0) {
            return encoding;
        }
    }
    php_u8x_throw_value_error(
        number, "must be \"UTF-8\"%s, \"%s\" given; convert the text with u8x_to_utf8() first",
        alternative == PHP_U8X_8BIT    ? " or \"8bit\""
        : alternative == PHP_U8X_ASCII ? " or \"ASCII\""
                                       : "",
        ZSTR_VAL(name));
    return PHP_U8X_REFUSED;
}
