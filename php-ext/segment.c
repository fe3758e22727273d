/* Words, line breaks and wrapping. */
#include "arguments.h"
#include "result.h"

enum { SEGMENTS_PER_CALL = 256 };

PHP_FUNCTION(u8x_word_count)
{
    const zend_string *string = php_u8x_read_string(execute_data);

    if (string) {
        RETURN_LONG(u8x_word_count(PHP_U8X_TEXT(string)));
    }
}

PHP_FUNCTION(u8x_words)
{
    zend_string *string = php_u8x_read_string(execute_data);
    size_t starts[SEGMENTS_PER_CALL], ends[SEGMENTS_PER_CALL];
    size_t remaining, base = 0;

    if (!string) {
        RETURN_THROWS();
    }
    remaining = (size_t)u8x_word_count(PHP_U8X_TEXT(string));
    if (!php_u8x_try_list(return_value, remaining)) {
        return;
    }
    ZEND_HASH_FILL_PACKED(Z_ARRVAL_P(return_value)) {
        while (remaining > 0 && !php_u8x_out_of_memory()) {
            ptrdiff_t count = u8x_words(ZSTR_VAL(string) + base, ZSTR_LEN(string) - base, starts,
                                        ends, SEGMENTS_PER_CALL);

            ZEND_ASSERT(count > 0 && (size_t)count <= remaining);
            for (ptrdiff_t i = 0; i < count; i++) {
                zval word;

                php_u8x_set_slice(&word, string, base + starts[i], ends[i] - starts[i]);
                ZEND_HASH_FILL_ADD(&word);
            }
            base += ends[count - 1];
            remaining -= (size_t)count;
        }
    } ZEND_HASH_FILL_END();
}

/* A function shaped like u8x_word_breaks. */
typedef ptrdiff_t (*breaker)(const char *, size_t, size_t *, size_t);

static ptrdiff_t line_breaks(const char *s, size_t len, size_t *ends, size_t cap)
{
    return u8x_line_breaks(s, len, ends, NULL, cap);
}

/* Stores the breaks that follow the one at *base, moves *base to the last, and counts them. */
static size_t next_breaks(breaker find, const zend_string *string, size_t *base, size_t *ends)
{
    size_t start = *base;
    size_t count =
        (size_t)find(ZSTR_VAL(string) + start, ZSTR_LEN(string) - start, ends, SEGMENTS_PER_CALL);

    for (size_t i = 0; i < count; i++) {
        *base = ends[i] += start;
    }
    return count;
}

/* The whole of a function (string $string): array. */
static void return_breaks(INTERNAL_FUNCTION_PARAMETERS, breaker find)
{
    const zend_string *string = php_u8x_read_string(execute_data);
    size_t ends[SEGMENTS_PER_CALL];
    size_t total = 0;

    if (!string) {
        RETURN_THROWS();
    }
    for (size_t base = 0; base < ZSTR_LEN(string);) {
        total += next_breaks(find, string, &base, ends);
    }
    if (!php_u8x_try_list(return_value, total)) {
        return;
    }
    ZEND_HASH_FILL_PACKED(Z_ARRVAL_P(return_value)) {
        for (size_t base = 0; base < ZSTR_LEN(string);) {
            for (size_t i = 0, count = next_breaks(find, string, &base, ends); i < count; i++) {
                zval end;

                ZVAL_LONG(&end, (zend_long)ends[i]);
                ZEND_HASH_FILL_ADD(&end);
            }
        }
    } ZEND_HASH_FILL_END();
}

PHP_FUNCTION(u8x_word_breaks)
{
    return_breaks(INTERNAL_FUNCTION_PARAM_PASSTHRU, u8x_word_breaks);
}

PHP_FUNCTION(u8x_line_breaks)
{
    return_breaks(INTERNAL_FUNCTION_PARAM_PASSTHRU, line_breaks);
}

typedef struct {
    zend_long width;
    zend_string *line_end;
    zend_bool cuts;
} wrapping;

static ptrdiff_t write_wrapped(php_u8x_rewrite *call, char *dst, size_t cap)
{
    const wrapping *how = call->context;

    return u8x_wrap(PHP_U8X_TEXT(call->input), (size_t)how->width, PHP_U8X_TEXT(how->line_end),
                    how->cuts, dst, cap);
}

PHP_FUNCTION(u8x_wrap)
{
    wrapping how = {.width = 75, .line_end = ZSTR_CHAR('\n')};
    php_u8x_rewrite call = {.write = write_wrapped, .context = &how, .writes_other_bytes = true};

    ZEND_PARSE_PARAMETERS_START(1, 4)
        Z_PARAM_STR(call.input)
        Z_PARAM_OPTIONAL
        Z_PARAM_LONG(how.width)
        Z_PARAM_STR(how.line_end)
        Z_PARAM_BOOL(how.cuts)
    ZEND_PARSE_PARAMETERS_END();

    if (how.width <= 0) {
        php_u8x_throw_value_error(2, "must be greater than 0");
        RETURN_THROWS();
    }
    if (ZSTR_LEN(how.line_end) == 0 || u8x_validate(PHP_U8X_TEXT(how.line_end), NULL) != U8X_OK) {
        php_u8x_throw_value_error(3, "must be valid UTF-8, and not empty");
        RETURN_THROWS();
    }
    call.expected_growth = ZSTR_LEN(call.input) / 8;
    php_u8x_set_rewritten(return_value, &call);
}
