/* Copying and comparing, with short lengths done in line by pieces that may overlap.
 *
 * The C library branches on the length, which in real text is hard to predict. It also reads whole
 * vectors, which have to wait for the separate stores of a fresh result and of its terminator. */
#ifndef PHP_U8X_SHORT_BYTES_H
#define PHP_U8X_SHORT_BYTES_H

#include "php_u8x.h"

enum { PHP_U8X_SHORT_BYTES = 16 };

/* Like zend_string_init, for a length from 2 to PHP_U8X_SHORT_BYTES, in a block that holds `room`
 * bytes, no fewer. A `valid` string is flagged as UTF-8. */
static zend_always_inline zend_string *php_u8x_new_short_string(const char *bytes, size_t length,
                                                                size_t room, bool valid)
{
    zend_string *string = zend_string_alloc(room, 0);
    char *copy = ZSTR_VAL(string);

    ZSTR_LEN(string) = length;
    GC_ADD_FLAGS(string, valid ? IS_STR_VALID_UTF8 : 0);
    if (length <= 8) {
        size_t last = length - 2, second = MIN(2, last), third = MIN(4, last);

        memcpy(copy, bytes, 2);
        memcpy(copy + second, bytes + second, 2);
        memcpy(copy + third, bytes + third, 2);
        memcpy(copy + last, bytes + last, 2);
    } else {
        memcpy(copy, bytes, 8);
        memcpy(copy + length - 8, bytes + length - 8, 8);
    }
    copy[length] = '\0';
    return string;
}

static zend_always_inline uint64_t php_u8x_word_at(const char *bytes)
{
    uint64_t word;

    memcpy(&word, bytes, sizeof word);
    return word;
}

static zend_always_inline bool php_u8x_same_bytes(const char *a, const char *b, size_t length)
{
    if (length >= 8 && length <= PHP_U8X_SHORT_BYTES) {
        return ((php_u8x_word_at(a) ^ php_u8x_word_at(b)) |
                (php_u8x_word_at(a + length - 8) ^ php_u8x_word_at(b + length - 8))) == 0;
    }
    return memcmp(a, b, length) == 0;
}

#endif
