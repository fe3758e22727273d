/* The position cache, which makes loops over character indexes linear.
 *
 * A cached string has a known length and a few marks, each an index with its byte offset. A
 * look-up walks from the nearest mark and leaves a mark where it ends.
 *
 * Caching a string keeps it alive and makes its next change a copy. So a string must earn its
 * place: several calls, which together walked as many bytes as that copy would move. One-off
 * calls never qualify, nor does a buffer that grows between calls.
 *
 * A full table drops its entry of least worth, which becomes the table's floor. A use sets an
 * entry's worth to the floor plus the bytes at stake (GreedyDual). So the short strings in a loop's
 * body cannot push out the long one that it walks, and a long one that lies idle goes in the end. */
#include "positions.h"

enum {
    CALLS_BEFORE_CACHING = 8,
    /* A walk this short continues a mark's loop; a longer one starts another. */
    SAME_LOOP_DISTANCE = 1024,
};

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

static void evict(php_u8x_cached_string *entry)
{
    if (entry->string) {
        zend_string_release(entry->string);
    }
    entry->string = NULL;
    entry->worth = 0;
}

void php_u8x_positions_begin_request(void)
{
    U8X_G(in_request) = true;
}

void php_u8x_positions_end_request(void)
{
    /* Session handlers and stream wrappers can still run after this; they go uncached. */
    U8X_G(in_request) = false;
    for (size_t i = 0; i < PHP_U8X_CACHED_STRINGS; i++) {
        evict(&U8X_G(cached)[i]);
    }
}

/* Finds the string's entry, and frees the strings that the script has let go of. */
static php_u8x_cached_string *look_up(const zend_string *string)
{
    php_u8x_cached_string *found = NULL;

    for (size_t i = 0; i < PHP_U8X_CACHED_STRINGS; i++) {
        php_u8x_cached_string *entry = &U8X_G(cached)[i];

        if (entry->string == string) {
            entry->worth = U8X_G(cached_floor) + ZSTR_LEN(string);
            found = entry;
        } else if (entry->string && !ZSTR_IS_INTERNED(entry->string) &&
                   GC_REFCOUNT(entry->string) == 1) {
            evict(entry);
        }
    }
    return found;
}

static void admit(zend_string *string)
{
    php_u8x_cached_string *least = U8X_G(cached);

    for (size_t i = 1; i < PHP_U8X_CACHED_STRINGS; i++) {
        if (U8X_G(cached)[i].worth < least->worth) {
            least = &U8X_G(cached)[i];
        }
    }
    U8X_G(cached_floor) = MAX(U8X_G(cached_floor), least->worth);
    evict(least);
    *least = (php_u8x_cached_string){
        .string = zend_string_copy(string),
        .length = php_u8x_count_all(string),
        .worth = U8X_G(cached_floor) + ZSTR_LEN(string),
    };
}

static php_u8x_candidate *candidate_for(const zend_string *string)
{
    php_u8x_candidate *least = U8X_G(candidates);

    for (size_t i = 0; i < COUNT_OF(U8X_G(candidates)); i++) {
        php_u8x_candidate *candidate = &U8X_G(candidates)[i];

        if (candidate->address == (uintptr_t)string && candidate->size == ZSTR_LEN(string)) {
            return candidate;
        }
        if (candidate->worth < least->worth) {
            least = candidate;
        }
    }
    U8X_G(candidate_floor) = MAX(U8X_G(candidate_floor), least->worth);
    *least = (php_u8x_candidate){.address = (uintptr_t)string, .size = ZSTR_LEN(string)};
    return least;
}

/* Records an uncached walk, and caches the string once it has earned that. */
static void charge(zend_string *string, size_t bytes_walked)
{
    php_u8x_candidate *candidate = candidate_for(string);

    candidate->calls++;
    candidate->bytes_walked += bytes_walked;
    candidate->worth = U8X_G(candidate_floor) + candidate->bytes_walked;
    if (candidate->calls >= CALLS_BEFORE_CACHING && candidate->bytes_walked >= candidate->size &&
        U8X_G(in_request)) {
        *candidate = (php_u8x_candidate){0};
        admit(string);
    }
}

static size_t distance(size_t a, size_t b)
{
    return a > b ? a - b : b - a;
}

typedef enum { BY_INDEX, BY_OFFSET } coordinate;

static size_t distance_to(php_u8x_mark mark, coordinate by, size_t target)
{
    return distance(by == BY_INDEX ? mark.index : mark.offset, target);
}

/* The mark to walk from, which the caller then moves to the target. */
static php_u8x_mark *starting_mark(php_u8x_cached_string *entry, coordinate by,
                                                      size_t target)
{
    const php_u8x_mark ends[] = {{0, 0}, {entry->length, ZSTR_LEN(entry->string)}};
    php_u8x_mark *nearest = entry->marks;
    php_u8x_mark *fresh;

    for (size_t i = 1; i < PHP_U8X_MARKS; i++) {
        if (distance_to(entry->marks[i], by, target) < distance_to(*nearest, by, target)) {
            nearest = &entry->marks[i];
        }
    }
    if (distance_to(*nearest, by, target) <= SAME_LOOP_DISTANCE) {
        return nearest;
    }
    fresh = &entry->marks[entry->next_mark++ % PHP_U8X_MARKS];
    *fresh = *nearest;
    for (size_t i = 0; i < COUNT_OF(ends); i++) {
        if (distance_to(ends[i], by, target) < distance_to(*fresh, by, target)) {
            *fresh = ends[i];
        }
    }
    return fresh;
}

size_t php_u8x_long_length(zend_string *string)
{
    const php_u8x_cached_string *entry = look_up(string);
    size_t length;

    if (entry) {
        return entry->length;
    }
    length = php_u8x_count_all(string);
    charge(string, ZSTR_LEN(string));
    return length;
}

static size_t cached_offset_of(php_u8x_cached_string *entry, size_t index)
{
    const char *text = ZSTR_VAL(entry->string);
    size_t size = ZSTR_LEN(entry->string);
    php_u8x_mark *mark;
    ptrdiff_t steps;

    if (entry->length == size) {
        return index;
    }
    mark = starting_mark(entry, BY_INDEX, index);
    steps = (ptrdiff_t)index - (ptrdiff_t)mark->index;
    if (steps > 0) {
        mark->offset +=
            (size_t)u8x_index_to_offset(text + mark->offset, size - mark->offset, steps);
    } else if (steps < 0) {
        mark->offset = (size_t)u8x_index_to_offset(text, mark->offset, steps);
    }
    mark->index = index;
    return mark->offset;
}

ptrdiff_t php_u8x_long_offset_of(zend_string *string, zend_long index)
{
    php_u8x_cached_string *entry = look_up(string);
    size_t size = ZSTR_LEN(string);
    ptrdiff_t offset;

    if (entry) {
        /* An index before the start wraps around to a huge one. */
        size_t from_start = (size_t)index + (index < 0 ? entry->length : 0);

        return from_start > entry->length ? U8X_ERR_END
                                          : (ptrdiff_t)cached_offset_of(entry, from_start);
    }
    offset = u8x_index_to_offset(ZSTR_VAL(string), size, index);
    charge(string, offset < 0 ? size : distance((size_t)offset, index < 0 ? size : 0));
    return offset;
}

size_t php_u8x_index_of(zend_string *string, size_t offset)
{
    php_u8x_cached_string *entry;
    php_u8x_mark *mark;

    if (ZSTR_LEN(string) < PHP_U8X_LONG_STRING) {
        return php_u8x_count_between(string, 0, offset);
    }
    entry = look_up(string);
    if (!entry) {
        charge(string, offset);
        return php_u8x_count_between(string, 0, offset);
    }
    mark = starting_mark(entry, BY_OFFSET, offset);
    if (offset >= mark->offset) {
        mark->index += php_u8x_count_between(string, mark->offset, offset);
    } else {
        mark->index -= php_u8x_count_between(string, offset, mark->offset);
    }
    mark->offset = offset;
    return mark->index;
}
