/* Makes PHP strings of the library's results: slices of an argument, and rewritten text. */
#ifndef PHP_U8X_RESULT_H
#define PHP_U8X_RESULT_H

#include "allocate.h"
#include "valid_flag.h"

/* Sets `result` to some bytes, which are `valid` if the library has written them as UTF-8.
 * Like PHP itself, it allocates nothing for fewer than two. */
static inline void php_u8x_set_bytes(zval *result, const char *bytes, size_t length, bool valid)
{
    if (length <= 1) {
        ZVAL_INTERNED_STR(result, length ? ZSTR_CHAR((unsigned char)*bytes) : ZSTR_EMPTY_ALLOC());
    } else if (php_u8x_try_result(result, length)) {
        memcpy(Z_STRVAL_P(result), bytes, length);
        Z_STRVAL_P(result)[length] = '\0';
        if (valid) {
            php_u8x_mark_valid(Z_STR_P(result));
        }
    }
}

/* Sets `result` to one character, or gives false if `code_point` is none. It is written in place, as
 * copying so few bytes would cost as much as all the rest. */
static inline bool php_u8x_set_char(zval *result, uint32_t code_point)
{
    ptrdiff_t size;

    if (code_point < 0x80) {
        ZVAL_INTERNED_STR(result, ZSTR_CHAR(code_point));
    } else if (php_u8x_try_result(result, U8X_CHAR_SIZE)) {
        size = u8x_get_char(code_point, Z_STRVAL_P(result), U8X_CHAR_SIZE);
        if (size < 0) {
            zend_string_efree(Z_STR_P(result));
            ZVAL_NULL(result);
            return false;
        }
        Z_STRLEN_P(result) = (size_t)size;
    }
    return true;
}

/* Sets `result` to a part of `string`. */
static inline void php_u8x_set_slice(zval *result, zend_string *string, size_t offset,
                                     size_t length)
{
    if (length == ZSTR_LEN(string)) {
        ZVAL_STR_COPY(result, string);
    } else {
        php_u8x_set_bytes(result, ZSTR_VAL(string) + offset, length, false);
    }
}

typedef struct php_u8x_rewrite php_u8x_rewrite;

/* One call of a function that writes as snprintf does. */
struct php_u8x_rewrite {
    ptrdiff_t (*write)(php_u8x_rewrite *call, char *dst, size_t cap);
    /* Optional. Spares a long input that needs no change even a passing allocation. */
    bool (*changes_nothing)(const php_u8x_rewrite *call);
    /* Optional. After a refusal, throws and gives true if the flags were not the cause. */
    bool (*blames_selector)(const php_u8x_rewrite *call);

    zend_string *input;
    uint32_t flags;
    uint32_t flags_argument; /* Its number, for the error message. */
    int selector;            /* The mode, form or charset. */
    void *context;           /* Whatever else `write` needs. */

    size_t expected_growth;  /* In bytes. A low guess costs a second pass. */
    bool writes_other_bytes; /* The result need not be UTF-8, even without U8X_KEEP. */
    bool reports_offset;     /* `write` sets error_offset; else it fails at the first bad byte. */
    size_t error_offset;
};

/* Sets `result` to the rewritten text, or throws. */
void php_u8x_set_rewritten(zval *result, php_u8x_rewrite *call);

/* The same, but gives U8X_OK or the library's error instead of throwing. */
int php_u8x_try_rewriting(zval *result, php_u8x_rewrite *call);

ZEND_COLD void php_u8x_throw_rewrite_error(const php_u8x_rewrite *call, int error);

/* The writers that u8x.accelerate shares with the library's own functions. */
ptrdiff_t php_u8x_write_case(php_u8x_rewrite *call, char *dst, size_t cap);
ptrdiff_t php_u8x_write_normalized(php_u8x_rewrite *call, char *dst, size_t cap);

/* A function shaped like u8x_lower. */
typedef ptrdiff_t (*php_u8x_plain_writer)(const char *, size_t, char *, size_t, uint32_t);

/* The whole of a PHP function (string $string, int $flags = 0): string. */
void php_u8x_rewrite_with_flags(INTERNAL_FUNCTION_PARAMETERS, php_u8x_plain_writer writer);

#endif
