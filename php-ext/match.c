/* Searching under the flags of u8x_equals: one match, all of them, at either end, and replacing. */
#include "result.h"

enum { MATCHES_PER_CALL = 256 };

typedef struct {
    zend_string *haystack, *needle;
    uint32_t flags;
} search;

/* Reads the parameters (string $haystack, string $needle, int $flags = 0, int $offset = 0), or
 * only the first three if `offset` is NULL. */
static bool read_search(zend_execute_data *execute_data, search *search, zend_long *offset)
{
    zend_long flags = 0, given_offset = 0;

    ZEND_PARSE_PARAMETERS_START(2, offset ? 4 : 3)
        Z_PARAM_STR(search->haystack)
        Z_PARAM_STR(search->needle)
        Z_PARAM_OPTIONAL
        Z_PARAM_LONG(flags)
        Z_PARAM_LONG(given_offset)
    ZEND_PARSE_PARAMETERS_END_EX(return false);

    search->flags = php_u8x_flags(flags);
    if (offset) {
        *offset = given_offset;
    }
    return true;
}

static ZEND_COLD void throw_search_error(ptrdiff_t error, uint32_t flags_argument)
{
    if (error == U8X_ERR_NEEDLE_TOO_LONG) {
        php_u8x_throw_value_error(2, "must have a key of at most %d bytes under an equivalence",
                                  (int)U8X_NEEDLE_MAX);
    } else {
        php_u8x_throw_flags_error(flags_argument);
    }
}

static void set_match(zval *result, size_t offset, size_t length)
{
    array_init(result);
    add_assoc_long(result, "offset", (zend_long)offset);
    add_assoc_long(result, "length", (zend_long)length);
}

PHP_FUNCTION(u8x_find)
{
    search search;
    zend_long offset;
    ptrdiff_t from, match;
    size_t length;

    if (!read_search(execute_data, &search, &offset) ||
        (from = php_u8x_byte_offset(search.haystack, offset, 4)) < 0) {
        RETURN_THROWS();
    }
    match = u8x_find(PHP_U8X_TEXT(search.haystack), PHP_U8X_TEXT(search.needle), (size_t)from,
                     search.flags, &length);
    if (match >= 0) {
        set_match(return_value, (size_t)match, length);
    } else if (match != U8X_ERR_NOT_FOUND) {
        throw_search_error(match, 3);
    }
}

PHP_FUNCTION(u8x_find_all)
{
    search search;
    size_t spans[2 * MATCHES_PER_CALL], from = 0;
    ptrdiff_t count = MATCHES_PER_CALL;

    if (!read_search(execute_data, &search, NULL)) {
        RETURN_THROWS();
    }
    if (ZSTR_LEN(search.needle) == 0) {
        php_u8x_throw_value_error(2, "must not be empty");
        RETURN_THROWS();
    }
    array_init(return_value);
    while (count == MATCHES_PER_CALL && !php_u8x_out_of_memory()) {
        count = u8x_find_all(PHP_U8X_TEXT(search.haystack), PHP_U8X_TEXT(search.needle), from,
                             search.flags, spans, MATCHES_PER_CALL);
        for (ptrdiff_t i = 0; i < count; i++) {
            zval match;

            set_match(&match, spans[2 * i], spans[2 * i + 1]);
            add_next_index_zval(return_value, &match);
            from = spans[2 * i] + spans[2 * i + 1];
        }
    }
    if (count < 0) {
        throw_search_error(count, 3);
    }
}

/* A function shaped like u8x_starts_with. */
typedef int (*end_test)(const char *, size_t, const char *, size_t, uint32_t);

static void test_end(INTERNAL_FUNCTION_PARAMETERS, end_test test)
{
    search search;

    if (!read_search(execute_data, &search, NULL)) {
        RETURN_THROWS();
    }
    RETVAL_BOOL(test(PHP_U8X_TEXT(search.haystack), PHP_U8X_TEXT(search.needle), search.flags));
    /* A predicate says no to bad flags too, but with good ones it finds the empty needle. */
    if (Z_TYPE_P(return_value) == IS_FALSE && !test(NULL, 0, NULL, 0, search.flags)) {
        php_u8x_throw_flags_error(3);
    }
}

PHP_FUNCTION(u8x_starts_with)
{
    test_end(INTERNAL_FUNCTION_PARAM_PASSTHRU, u8x_starts_with);
}

PHP_FUNCTION(u8x_ends_with)
{
    test_end(INTERNAL_FUNCTION_PARAM_PASSTHRU, u8x_ends_with);
}

typedef struct {
    zend_string *needle, *replacement;
    size_t count;
} replacing;

static ptrdiff_t write_replaced(php_u8x_rewrite *call, char *dst, size_t cap)
{
    replacing *job = call->context;

    return u8x_replace(PHP_U8X_TEXT(call->input), PHP_U8X_TEXT(job->needle),
                       PHP_U8X_TEXT(job->replacement), dst, cap, call->flags, &job->count,
                       &call->error_offset);
}

static ZEND_COLD void throw_replace_error(const php_u8x_rewrite *call, int error)
{
    size_t offset = call->error_offset, subject_length = ZSTR_LEN(call->input);
    bool is_strict = !(call->flags & PHP_U8X_POLICIES & ~U8X_STRICT);

    if (error == U8X_ERR_ARGUMENT || error == U8X_ERR_NEEDLE_TOO_LONG) {
        throw_search_error(error, 4);
    } else if (is_strict && offset >= subject_length) {
        php_u8x_throw_error_at("replacement byte", offset - subject_length, error);
    } else {
        php_u8x_throw_error_at("byte", offset, error);
    }
}

PHP_FUNCTION(u8x_replace)
{
    replacing job = {0};
    php_u8x_rewrite call = {.write = write_replaced, .context = &job};
    zend_long flags = 0;
    zval *count = NULL;
    int error;

    ZEND_PARSE_PARAMETERS_START(3, 5)
        Z_PARAM_STR(call.input)
        Z_PARAM_STR(job.needle)
        Z_PARAM_STR(job.replacement)
        Z_PARAM_OPTIONAL
        Z_PARAM_LONG(flags)
        Z_PARAM_ZVAL(count)
    ZEND_PARSE_PARAMETERS_END();

    call.flags = php_u8x_flags(flags);
    if (ZSTR_LEN(job.replacement) > ZSTR_LEN(job.needle)) {
        call.expected_growth = ZSTR_LEN(call.input) / 4;
    }
    error = php_u8x_try_rewriting(return_value, &call);
    if (error != U8X_OK) {
        throw_replace_error(&call, error);
    } else if (count) {
        ZEND_TRY_ASSIGN_REF_LONG(count, (zend_long)job.count);
    }
}
