/* Makes PHP strings of the library's results: slices of an argument, and rewritten text. */
#ifndef PHP_U8X_RESULT_H
#define PHP_U8X_RESULT_H

#include "allocate.h"
#include "short_bytes.h"
#include "valid_flag.h"

/* Sets `result` to some bytes. Like PHP itself, it allocates nothing for fewer than two. */
static zend_always_inline void php_u8x_set_bytes(zval *result, const char *bytes, size_t length,
                                                 bool valid)
{
    if (length <= 1) {
        ZVAL_INTERNED_STR(result, length ? ZSTR_CHAR((unsigned char)*bytes) : ZSTR_EMPTY_ALLOC());
        return;
    }
    if (length <= PHP_U8X_SHORT_BYTES) {
        ZVAL_NEW_STR(result, php_u8x_new_short_string(bytes, length, length, valid));
    } else if (php_u8x_try_result(result, length)) {
        memcpy(Z_STRVAL_P(result), bytes, length);
        Z_STRVAL_P(result)[length] = '\0';
        GC_ADD_FLAGS(Z_STR_P(result), valid ? IS_STR_VALID_UTF8 : 0);
    }
}

/* Sets `result` to a part of `string` that starts and ends between characters. */
static zend_always_inline void php_u8x_set_slice(zval *result, zend_string *string, size_t offset,
                                                 size_t length)
{
    if (length == ZSTR_LEN(string)) {
        ZVAL_STR_COPY(result, string);
    } else {
        php_u8x_set_bytes(result, ZSTR_VAL(string) + offset, length, php_u8x_known_valid(string));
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

enum { PHP_U8X_STACK_BUFFER = 1024, PHP_U8X_SHORT_INPUT = 256 };

#define PHP_U8X_UNMEASURED PTRDIFF_MAX

/* Has a long result written straight into a PHP string, or throws. `needed` is what `write`
 * returned, or PHP_U8X_UNMEASURED. */
void php_u8x_finish_rewrite(zval *result, php_u8x_rewrite *call, ptrdiff_t needed);

ZEND_COLD void php_u8x_throw_rewrite_error(const php_u8x_rewrite *call, int error);

static zend_always_inline bool php_u8x_writes_valid(const php_u8x_rewrite *call)
{
    return !call->writes_other_bytes && !(call->flags & U8X_KEEP);
}

/* Sets `result` to the input itself if that is what was written. */
static zend_always_inline bool php_u8x_reuse_input(zval *result, const php_u8x_rewrite *call,
                                                   const char *written, size_t length)
{
    if (length != ZSTR_LEN(call->input) ||
        !php_u8x_same_bytes(written, ZSTR_VAL(call->input), length)) {
        return false;
    }
    if (php_u8x_writes_valid(call)) {
        php_u8x_mark_valid(call->input);
    }
    ZVAL_STR_COPY(result, call->input);
    return true;
}

/* Sets `result` to the rewritten text, or throws. Short text goes by way of the stack, so that it
 * takes one pass and one allocation of the exact size. */
static zend_always_inline void php_u8x_set_rewritten(zval *result, php_u8x_rewrite *call)
{
    char buffer[PHP_U8X_STACK_BUFFER];
    ptrdiff_t length = PHP_U8X_UNMEASURED;
    php_u8x_rewrite copy;

    if (EXPECTED(ZSTR_LEN(call->input) <= PHP_U8X_SHORT_INPUT)) {
        length = call->write(call, buffer, sizeof buffer);
        if (EXPECTED((size_t)length < sizeof buffer)) {
            if (!php_u8x_reuse_input(result, call, buffer, (size_t)length)) {
                php_u8x_set_bytes(result, buffer, (size_t)length, php_u8x_writes_valid(call));
            }
            return;
        }
    }
    /* Only a copy leaves this function, so the path above can keep the call in registers. */
    copy = *call;
    php_u8x_finish_rewrite(result, &copy, length);
}

/* A function shaped like u8x_lower. */
typedef ptrdiff_t (*php_u8x_plain_writer)(const char *, size_t, char *, size_t, uint32_t);

/* The whole of a PHP function (string $string, int $flags = 0): string. */
void php_u8x_rewrite_with_flags(INTERNAL_FUNCTION_PARAMETERS, php_u8x_plain_writer writer);

#endif
