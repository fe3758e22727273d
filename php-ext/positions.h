/* Converts between character indexes and byte offsets, remembering where a loop has got to. */
#ifndef PHP_U8X_POSITIONS_H
#define PHP_U8X_POSITIONS_H

#include "arguments.h"

enum {
    /* Below this many bytes, walking from the start costs no more than looking a position up. */
    PHP_U8X_LONG_STRING = 256,
    PHP_U8X_CACHED_STRINGS = 4,
    PHP_U8X_MARKS = 4,
};

typedef struct {
    size_t index;
    size_t offset;
} php_u8x_mark;

/* A string that a loop is working on. The reference held here makes PHP copy the string rather
 * than change it, so the marks cannot go stale. */
typedef struct {
    zend_string *string;
    size_t length;
    uint64_t worth;
    php_u8x_mark marks[PHP_U8X_MARKS];
    unsigned next_mark;
} php_u8x_cached_string;

/* A string seen lately. It is not referenced and never read: a mix-up only costs time. */
typedef struct {
    uintptr_t address;
    size_t size;
    size_t calls;
    size_t bytes_walked;
    uint64_t worth;
} php_u8x_candidate;

ZEND_BEGIN_MODULE_GLOBALS(u8x)
    php_u8x_cached_string cached[PHP_U8X_CACHED_STRINGS];
    php_u8x_candidate candidates[2 * PHP_U8X_CACHED_STRINGS];
    uint64_t cached_floor;
    uint64_t candidate_floor;
    bool in_request;
ZEND_END_MODULE_GLOBALS(u8x)

ZEND_EXTERN_MODULE_GLOBALS(u8x)
#define U8X_G(field) ZEND_MODULE_GLOBALS_ACCESSOR(u8x, field)

void php_u8x_positions_begin_request(void);
void php_u8x_positions_end_request(void);

size_t php_u8x_long_length(zend_string *string);
ptrdiff_t php_u8x_long_offset_of(zend_string *string, zend_long index);

/* The index of the character that starts at `offset`. */
size_t php_u8x_index_of(zend_string *string, size_t offset);

/* The number of characters between two boundaries. */
static inline size_t php_u8x_count_between(const zend_string *string, size_t start,
                                                       size_t end)
{
    return (size_t)u8x_length(ZSTR_VAL(string) + start, end - start);
}

static inline size_t php_u8x_count_all(const zend_string *string)
{
    return php_u8x_count_between(string, 0, ZSTR_LEN(string));
}

static inline size_t php_u8x_length(zend_string *string)
{
    return ZSTR_LEN(string) < PHP_U8X_LONG_STRING ? php_u8x_count_all(string)
                                                  : php_u8x_long_length(string);
}

/* The byte offset of a character, or U8X_ERR_END. A negative index counts from the end. */
static inline ptrdiff_t php_u8x_offset_of(zend_string *string, zend_long index)
{
    if (index == 0) {
        return 0;
    }
    return ZSTR_LEN(string) < PHP_U8X_LONG_STRING ? u8x_index_to_offset(PHP_U8X_TEXT(string), index)
                                                  : php_u8x_long_offset_of(string, index);
}

#endif
