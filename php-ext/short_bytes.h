/* Copying and comparing, with short lengths done in line by pieces that may overlap.
 *
 * The C library branches on the length, which in real text is hard to predict. It also reads whole
 * vectors, which have to wait for the separate stores of a fresh result and of its terminator. */
#ifndef PHP_U8X_SHORT_BYTES_H
#define PHP_U8X_SHORT_BYTES_H

#include "php_u8x.h"

enum { PHP_U8X_SHORT_BYTES = 16 };

/* Like zend_string_init, for a length from 2 to PHP_U8X_SHORT_BYTES. */
static zend_always_inline zend_string *php_u8x_new_short_string(const char *bytes, size_t length)
{
    zend_string *string;

    if (length < 4) {
        /* A constant size lets PHP's allocator skip its choice of a size class. */
        string = zend_string_alloc(3, 0);
        ZSTR_LEN(string) = length;
        memcpy(ZSTR_VAL(string), bytes, 2);
        ZSTR_VAL(string)[length - 1] = bytes[length - 1];
    } else {
        size_t last = length - 4, second = MIN(4, last), third = MIN(8, last);

        string = zend_string_alloc(length, 0);
        memcpy(ZSTR_VAL(string), bytes, 4);
        memcpy(ZSTR_VAL(string) + second, bytes + second, 4);
        memcpy(ZSTR_VAL(string) + third, bytes + third, 4);
        memcpy(ZSTR_VAL(string) + last, bytes + last, 4);
    }
    ZSTR_VAL(string)[length] = '\0';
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
