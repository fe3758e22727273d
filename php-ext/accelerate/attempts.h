/* The attempts, and how they read their arguments and hand over their results. */
#ifndef PHP_U8X_ATTEMPTS_H
#define PHP_U8X_ATTEMPTS_H

#include "../encoding.h"
#include "../result.h"
#include "host.h"

/* `variant` tells apart the functions that share an attempt. */
#define PHP_U8X_ATTEMPT(name) \
    bool php_u8x_attempt_##name(INTERNAL_FUNCTION_PARAMETERS, uint32_t variant)

/* The variant of the case attempt whose mode is an argument. */
#define PHP_U8X_ANY_CASE UINT32_MAX

PHP_U8X_ATTEMPT(length);
PHP_U8X_ATTEMPT(substr);
PHP_U8X_ATTEMPT(strcut);
PHP_U8X_ATTEMPT(check);
PHP_U8X_ATTEMPT(scrub);
PHP_U8X_ATTEMPT(ord);
PHP_U8X_ATTEMPT(chr);
PHP_U8X_ATTEMPT(split);
PHP_U8X_ATTEMPT(case);
PHP_U8X_ATTEMPT(initial);
PHP_U8X_ATTEMPT(trim);
PHP_U8X_ATTEMPT(pad);
PHP_U8X_ATTEMPT(width);
PHP_U8X_ATTEMPT(strimwidth);
PHP_U8X_ATTEMPT(position);
PHP_U8X_ATTEMPT(part);
PHP_U8X_ATTEMPT(count);
PHP_U8X_ATTEMPT(conversion);
PHP_U8X_ATTEMPT(normalize);
PHP_U8X_ATTEMPT(is_normalized);
PHP_U8X_ATTEMPT(grapheme_length);
PHP_U8X_ATTEMPT(grapheme_substr);
PHP_U8X_ATTEMPT(grapheme_split);
PHP_U8X_ATTEMPT(grapheme_extract);
PHP_U8X_ATTEMPT(grapheme_position);
PHP_U8X_ATTEMPT(grapheme_part);

/* The arguments that are still to be taken. PHP's own parsing would coerce and complain, which is
 * left to the original: here an argument of another type only makes the call odd. */
typedef struct {
    zval *next;
    const zval *end;
    bool is_odd;
} php_u8x_arguments;

static inline php_u8x_arguments php_u8x_arguments_of(zend_execute_data *execute_data,
                                                     uint32_t required)
{
    zval *first = ZEND_CALL_ARG(execute_data, 1);

    return (php_u8x_arguments){first, first + ZEND_NUM_ARGS(), ZEND_NUM_ARGS() < required};
}

/* The next argument if it has the type, or else NULL. */
static inline zval *php_u8x_take(php_u8x_arguments *given, uint8_t type)
{
    if (given->next == given->end) {
        return NULL;
    }
    if (Z_TYPE_P(given->next++) == type) {
        return given->next - 1;
    }
    given->is_odd = true;
    return NULL;
}

/* Takes the next argument only if it has the type. */
static inline bool php_u8x_skip(php_u8x_arguments *given, uint8_t type)
{
    bool is_there = given->next != given->end && Z_TYPE_P(given->next) == type;

    given->next += is_there;
    return is_there;
}

/* An absent string is empty. */
static inline zend_string *php_u8x_take_string(php_u8x_arguments *given)
{
    const zval *value = php_u8x_take(given, IS_STRING);

    return value ? Z_STR_P(value) : ZSTR_EMPTY_ALLOC();
}

static inline zend_long php_u8x_take_long(php_u8x_arguments *given, zend_long absent)
{
    const zval *value = php_u8x_take(given, IS_LONG);

    /* The versions differ in what they make of the least integer. */
    given->is_odd |= value && Z_LVAL_P(value) == ZEND_LONG_MIN;
    return value ? Z_LVAL_P(value) : absent;
}

/* A ?int $length. */
static inline zend_long php_u8x_take_length(php_u8x_arguments *given)
{
    return php_u8x_skip(given, IS_NULL) ? U8X_TO_END : php_u8x_take_long(given, U8X_TO_END);
}

static inline bool php_u8x_take_bool(php_u8x_arguments *given)
{
    return !php_u8x_skip(given, IS_FALSE) && php_u8x_take(given, IS_TRUE);
}

/* A ?string $encoding, which PHP 7 does not take as null. */
static inline const zend_string *php_u8x_take_encoding(php_u8x_arguments *given)
{
    const zval *value =
        PHP_VERSION_ID >= 80000 && php_u8x_skip(given, IS_NULL) ? NULL : php_u8x_take(given, IS_STRING);

    return value ? Z_STR_P(value) : NULL;
}

/* Whether every argument has been taken, and was as expected. */
static inline bool php_u8x_ends_plainly(const php_u8x_arguments *given)
{
    return !given->is_odd && given->next == given->end;
}

/* The same where an encoding is among them, which an odd argument may yet name. */
static inline bool php_u8x_names_plainly(const php_u8x_arguments *given)
{
    if (EXPECTED(php_u8x_ends_plainly(given))) {
        return true;
    }
    php_u8x_lookup_is_due = true;
    return false;
}

/* The same after a last argument $encoding, which must come to UTF-8. */
static inline bool php_u8x_ends_in_utf8(php_u8x_arguments *given)
{
    const zend_string *name = php_u8x_take_encoding(given);

    return php_u8x_names_plainly(given) && php_u8x_host_means_utf8(name);
}

/* The same for the idiom that counts bytes. The arguments are a copy, so none is taken. */
static inline bool php_u8x_ends_in_8bit(php_u8x_arguments given)
{
    const zend_string *name = php_u8x_take_encoding(&given);

    return name && zend_string_equals_literal(name, "8bit") && php_u8x_ends_plainly(&given) &&
           !php_u8x_lookup_is_due;
}

static inline bool php_u8x_is_utf8(const char *text, size_t length)
{
    return u8x_validate(text, length, NULL) == U8X_OK;
}

/* Gives true, for the attempt to return. Opcache's JIT takes the strings that most originals return
 * to have one reference, so where the result is an argument it becomes a copy. */
static inline bool php_u8x_unshare(zval *result)
{
    if (Z_TYPE_P(result) == IS_STRING && Z_REFCOUNTED_P(result) && Z_REFCOUNT_P(result) > 1) {
        const zend_string *shared = Z_STR_P(result);

        Z_DELREF_P(result);
        php_u8x_set_bytes(result, PHP_U8X_TEXT(shared), false);
    }
    return true;
}

/* Answers with a copy of a part of `string`. */
static inline bool php_u8x_answer_part(zval *result, const zend_string *string, size_t offset,
                                       size_t length)
{
    php_u8x_set_bytes(result, ZSTR_VAL(string) + offset, length, false);
    return true;
}

static inline bool php_u8x_answer_long(zval *result, zend_long number)
{
    ZVAL_LONG(result, number);
    return true;
}

static inline bool php_u8x_answer_bool(zval *result, bool truth)
{
    ZVAL_BOOL(result, truth);
    return true;
}

#endif
