/* Rewriting. Short text goes by way of the stack, and takes one allocation of the exact size. For
 * long text: guess the size, write, and go round again only if the guess was low. */
#include "result.h"

enum {
    SHORT_INPUT = 256,
    STACK_BUFFER = 1024,
    /* Past this much room on speculation, measuring first is kinder to memory_limit. */
    LARGEST_GUESSED_GROWTH = 8 << 20,
};

void php_u8x_throw_rewrite_error(const php_u8x_rewrite *call, int error)
{
    size_t offset = call->error_offset;

    if (error == U8X_ERR_ARGUMENT) {
        if (!call->blames_selector || !call->blames_selector(call)) {
            php_u8x_throw_flags_error(call->flags_argument);
        }
        return;
    }
    if (!call->reports_offset) {
        u8x_validate(PHP_U8X_TEXT(call->input), &offset);
    }
    php_u8x_throw_error_at("byte", offset, error);
}

static bool writes_valid(const php_u8x_rewrite *call)
{
    return !call->writes_other_bytes && !(call->flags & U8X_KEEP);
}

/* Sets `result` to the input itself if that is what was written. */
static bool reuse_input(zval *result, const php_u8x_rewrite *call, const char *written,
                        size_t length)
{
    if (length != ZSTR_LEN(call->input) || memcmp(written, ZSTR_VAL(call->input), length) != 0) {
        return false;
    }
    if (writes_valid(call)) {
        php_u8x_mark_valid(call->input);
    }
    ZVAL_STR_COPY(result, call->input);
    return true;
}

static ptrdiff_t first_capacity(php_u8x_rewrite *call)
{
    size_t length = ZSTR_LEN(call->input);
    size_t growth = call->expected_growth + length / 64 + 128;

    return growth > LARGEST_GUESSED_GROWTH ? call->write(call, NULL, 0)
                                           : (ptrdiff_t)(length + growth);
}

/* A large one starts as a bare block, since the advice counts only for pages that are untouched. */
static zend_string *allocate_output(size_t capacity)
{
    zend_string *output;

    if (capacity < PHP_U8X_HUGE_PAGE) {
        return php_u8x_try_string(capacity);
    }
    if ((output = php_u8x_try_block(_ZSTR_STRUCT_SIZE(capacity)))) {
        *output = (zend_string){.gc = {.refcount = 1, .u = {GC_STRING}}, .len = capacity};
    }
    return output;
}

/* Writes straight into a PHP string. `needed` is the size to try first, or an error. */
static int write_long(zval *result, php_u8x_rewrite *call, ptrdiff_t needed)
{
    while (needed >= 0) {
        size_t capacity = (size_t)needed;
        zend_string *output = allocate_output(capacity);

        if (!output) {
            return U8X_OK;
        }
        needed = call->write(call, ZSTR_VAL(output), capacity + 1);
        if (needed < 0 || (size_t)needed > capacity) {
            zend_string_efree(output);
            continue;
        }
        if (reuse_input(result, call, ZSTR_VAL(output), (size_t)needed)) {
            zend_string_efree(output);
            return U8X_OK;
        }
        ZVAL_NEW_STR(result, zend_string_truncate(output, (size_t)needed, 0));
        if (writes_valid(call)) {
            php_u8x_mark_valid(Z_STR_P(result));
        }
        return U8X_OK;
    }
    return (int)needed;
}

int php_u8x_try_rewriting(zval *result, php_u8x_rewrite *call)
{
    char buffer[STACK_BUFFER];
    ptrdiff_t length;

    if (ZSTR_LEN(call->input) > SHORT_INPUT) {
        if (call->changes_nothing && call->changes_nothing(call)) {
            ZVAL_STR_COPY(result, call->input);
            return U8X_OK;
        }
        return write_long(result, call, first_capacity(call));
    }
    length = call->write(call, buffer, sizeof buffer);
    if (length < 0 || length >= STACK_BUFFER) {
        return write_long(result, call, length);
    }
    if (!reuse_input(result, call, buffer, (size_t)length)) {
        php_u8x_set_bytes(result, buffer, (size_t)length, writes_valid(call));
    }
    return U8X_OK;
}

void php_u8x_set_rewritten(zval *result, php_u8x_rewrite *call)
{
    int error = php_u8x_try_rewriting(result, call);

    if (error != U8X_OK) {
        php_u8x_throw_rewrite_error(call, error);
    }
}

static ptrdiff_t write_plain(php_u8x_rewrite *call, char *dst, size_t cap)
{
    const php_u8x_plain_writer *writer = call->context;

    return (*writer)(PHP_U8X_TEXT(call->input), dst, cap, call->flags);
}

void php_u8x_rewrite_with_flags(INTERNAL_FUNCTION_PARAMETERS, php_u8x_plain_writer writer)
{
    php_u8x_rewrite call = {.write = write_plain, .flags_argument = 2, .context = &writer};

    if (php_u8x_read_string_and_flags(execute_data, &call.input, &call.flags)) {
        php_u8x_set_rewritten(return_value, &call);
    }
}
