/* PHP's "known to be valid UTF-8" bit on strings, which spares PCRE and mbstring a check.
 *
 * It is set here on text that the library has checked or written, and never believed: mbstring puts
 * it on encoded surrogates, and sodium_increment() changes bytes under it. */
#ifndef PHP_U8X_VALID_FLAG_H
#define PHP_U8X_VALID_FLAG_H

#include "arguments.h"

static inline void php_u8x_mark_valid(zend_string *string)
{
    /* Interned and persistent strings may be read-only, or shared with other threads. */
    if (!(GC_FLAGS(string) & (IS_STR_INTERNED | IS_STR_PERSISTENT))) {
        GC_ADD_FLAGS(string, IS_STR_VALID_UTF8);
    }
}

/* Validates the string, and flags it if it passes. */
static inline bool php_u8x_is_valid(zend_string *string)
{
    if (u8x_validate(PHP_U8X_TEXT(string), NULL) != U8X_OK) {
        return false;
    }
    php_u8x_mark_valid(string);
    return true;
}

#endif
