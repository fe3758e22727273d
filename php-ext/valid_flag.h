/* PHP's "known to be valid UTF-8" bit on strings, shared with PCRE and mbstring.
 * The engine clears it whenever it changes a string in place. */
#ifndef PHP_U8X_VALID_FLAG_H
#define PHP_U8X_VALID_FLAG_H

#include "arguments.h"

static zend_always_inline bool php_u8x_known_valid(const zend_string *string)
{
    return (GC_FLAGS(string) & IS_STR_VALID_UTF8) != 0;
}

static zend_always_inline void php_u8x_mark_valid(zend_string *string)
{
    /* Interned and persistent strings may be read-only, or shared with other threads. */
    if (!(GC_FLAGS(string) & (IS_STR_INTERNED | IS_STR_PERSISTENT))) {
        GC_ADD_FLAGS(string, IS_STR_VALID_UTF8);
    }
}

/* Validates the string unless that has been done. */
static zend_always_inline bool php_u8x_is_valid(zend_string *string)
{
    if (php_u8x_known_valid(string)) {
        return true;
    }
    if (u8x_validate(PHP_U8X_TEXT(string), NULL) != U8X_OK) {
        return false;
    }
    php_u8x_mark_valid(string);
    return true;
}

#endif
