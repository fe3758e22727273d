/* Allocations whose size the script decides.
 *
 * Older PHPs end the script inside an allocation that passes memory_limit. Those that define
 * ZEND_HAS_OOM, as 8.2.37 does, raise that error once the function has returned, and kill the
 * process if it allocates far past the limit meanwhile. There these give NULL or false instead, and
 * the caller just returns. */
#ifndef PHP_U8X_ALLOCATE_H
#define PHP_U8X_ALLOCATE_H

#include "php_u8x.h"

#include <sys/mman.h>

#ifdef ZEND_HAS_OOM
#define php_u8x_try_string(length) zend_string_falloc(length, false, true)
#define php_u8x_try_items(count, size) safe_femalloc(count, size, 0, true)
#define php_u8x_out_of_memory() (EG(delayed_oom).state == ZEND_OOM_STATE_PENDING)
#else
#define php_u8x_try_string(length) zend_string_alloc(length, false)
#define php_u8x_try_items(count, size) safe_emalloc(count, size, 0)
#define php_u8x_out_of_memory() false
#endif

enum { PHP_U8X_HUGE_PAGE = 2 << 20 };

/* PHP maps each block of 2 MiB or more afresh, and faulting it in by small pages makes converting a
 * whole file three to five times slower. */
static inline void *php_u8x_try_block(size_t size)
{
#ifdef MADV_HUGEPAGE
    if (size >= PHP_U8X_HUGE_PAGE) {
        size_t pages = (size - 1) / PHP_U8X_HUGE_PAGE + 1;
        void *block = php_u8x_try_items(pages, PHP_U8X_HUGE_PAGE);

        if (block) {
            madvise(block, pages * PHP_U8X_HUGE_PAGE, MADV_HUGEPAGE);
        }
        return block;
    }
#endif
    return php_u8x_try_items(size, 1);
}

/* Sets `result` to an empty list with room for `count` values. */
static inline bool php_u8x_try_list(zval *result, size_t count)
{
    /* A count past 32 bits must end in PHP's own overflow error, not wrap around. */
    uint32_t size = (uint32_t)MIN(count, UINT32_MAX);

#ifdef ZEND_HAS_OOM
    return array_finit_size_packed(result, size);
#else
    array_init_size(result, size);
    zend_hash_real_init_packed(Z_ARRVAL_P(result));
    return true;
#endif
}

/* Sets `result` to a string of `length` bytes, and gives them to be written and terminated. */
static inline char *php_u8x_try_result(zval *result, size_t length)
{
    zend_string *string = php_u8x_try_string(length);

    if (UNEXPECTED(!string)) {
        ZVAL_EMPTY_STRING(result);
        return NULL;
    }
    ZVAL_NEW_STR(result, string);
    return ZSTR_VAL(string);
}

#endif
