/* Rewriting of long text: guess the size, write, and go round again only if the guess was low. */
#include "result.h"

#include <sys/mman.h>

/* Past this much room on speculation, measuring first is kinder to memory_limit. */
#define LARGEST_GUESSED_GROWTH ((size_t)8 << 20)

#define HUGE_PAGE ((size_t)2 << 20)
#define STRING_OVERHEAD _ZSTR_STRUCT_SIZE(0)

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

static ptrdiff_t first_capacity(php_u8x_rewrite *call)
{
    size_t length = ZSTR_LEN(call->input);
    size_t growth = call->expected_growth + length / 64 + 128;
    size_t guess = length + growth;

    if (growth > LARGEST_GUESSED_GROWTH) {
        return call->write(call, NULL, 0);
    }
    if (guess > HUGE_PAGE) {
        guess = ZEND_MM_ALIGNED_SIZE_EX(guess + STRING_OVERHEAD, HUGE_PAGE) - STRING_OVERHEAD;
    }
    return (ptrdiff_t)guess;
}

/* PHP maps each block of 2 MiB or more afresh, and faulting it in by small pages takes longer than
 * any conversion. The advice covers only huge pages that lie wholly inside the block and are still
 * untouched, so the string's header is written after it. */
static zend_string *allocate_output(size_t capacity)
{
#ifdef MADV_HUGEPAGE
    if (capacity >= HUGE_PAGE) {
        size_t size = ZEND_MM_ALIGNED_SIZE(STRING_OVERHEAD + capacity);
        zend_string *output = php_u8x_try_items(size, 1);

        if (!output) {
            return NULL;
        }
        if ((uintptr_t)output % HUGE_PAGE == 0) {
            madvise(output, size / HUGE_PAGE * HUGE_PAGE, MADV_HUGEPAGE);
        }
        GC_SET_REFCOUNT(output, 1);
        GC_TYPE_INFO(output) = GC_STRING;
        ZSTR_H(output) = 0;
        ZSTR_LEN(output) = capacity;
        return output;
    }
#endif
    return php_u8x_try_string(capacity);
}

void php_u8x_finish_rewrite(zval *result, php_u8x_rewrite *call, ptrdiff_t needed)
{
    if (needed == PHP_U8X_UNMEASURED) {
        if (call->changes_nothing && call->changes_nothing(call)) {
            ZVAL_STR_COPY(result, call->input);
            return;
        }
        needed = first_capacity(call);
    }
    while (needed >= 0) {
        size_t capacity = (size_t)needed;
        zend_string *output = allocate_output(capacity);

        if (!output) {
            return;
        }
        needed = call->write(call, ZSTR_VAL(output), capacity + 1);
        if (needed < 0 || (size_t)needed > capacity) {
            zend_string_efree(output);
            continue;
        }
        if (php_u8x_reuse_input(result, call, ZSTR_VAL(output), (size_t)needed)) {
            zend_string_efree(output);
            return;
        }
        ZVAL_NEW_STR(result, zend_string_truncate(output, (size_t)needed, 0));
        if (php_u8x_writes_valid(call)) {
            php_u8x_mark_valid(Z_STR_P(result));
        }
        return;
    }
    php_u8x_throw_rewrite_error(call, (int)needed);
}

static inline ptrdiff_t write_plain(php_u8x_rewrite *call, char *dst, size_t cap)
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
