/* The attempts at searching, in mbstring and in intl. The variant holds the flags of u8x_find. */
#include <ctype.h>

#include "agreement.h"
#include "attempts.h"

/* A negative offset and an empty needle mean different things in different versions. */
static bool is_plain_search(const zend_string *needle, zend_long offset)
{
    return ZSTR_LEN(needle) > 0 && offset >= 0;
}

static bool may_search(const zend_string *haystack, const zend_string *needle, uint32_t flags)
{
    return !(flags & U8X_IGNORE_CASE) || (php_u8x_host_agrees(PHP_U8X_ON_CASE, PHP_U8X_TEXT(needle)) &&
                                          php_u8x_host_agrees(PHP_U8X_ON_CASE, PHP_U8X_TEXT(haystack)));
}

/* The offset of the match, or a negative number. The originals' exact search compares bytes with
 * PHP's own, which no other beats on a short text. The gain is in what they do with the match. */
static ptrdiff_t find(const zend_string *haystack, const zend_string *needle, size_t from,
                      uint32_t flags)
{
    const char *text = ZSTR_VAL(haystack), *end = text + ZSTR_LEN(haystack), *match;

    if (flags & U8X_IGNORE_CASE) {
        return u8x_find(PHP_U8X_TEXT(haystack), PHP_U8X_TEXT(needle), from, flags, NULL);
    }
    match = flags & U8X_BACKWARDS ? zend_memnrstr(text + from, PHP_U8X_TEXT(needle), end)
                                  : zend_memnstr(text + from, PHP_U8X_TEXT(needle), end);
    return match ? match - text : U8X_ERR_NOT_FOUND;
}

/* Answers with the character index of the match, unless bad bytes come before it. */
static bool answer_position(zval *result, const zend_string *haystack, const zend_string *needle,
                            zend_long offset, uint32_t flags)
{
    ptrdiff_t from = offset ? u8x_index_to_offset(PHP_U8X_TEXT(haystack), offset) : 0, match, index;

    if (from < 0 || (offset && !php_u8x_is_utf8(ZSTR_VAL(haystack), (size_t)from))) {
        return false;
    }
    match = find(haystack, needle, (size_t)from, flags);
    if (match < 0) {
        return php_u8x_answer_bool(result, false);
    }
    index = u8x_strict_length(ZSTR_VAL(haystack), (size_t)match);
    return index >= 0 && php_u8x_answer_long(result, index);
}

static bool answer_part(zval *result, const zend_string *haystack, const zend_string *needle,
                        bool before, uint32_t flags)
{
    ptrdiff_t match = find(haystack, needle, 0, flags);
    size_t start = before ? 0 : (size_t)match, end = before ? (size_t)match : ZSTR_LEN(haystack);

    if (match < 0) {
        return php_u8x_answer_bool(result, false);
    }
    /* A needle of bad bytes can match inside a character. */
    return (ZSTR_VAL(haystack)[match] & 0xC0) != 0x80 && php_u8x_is_utf8(ZSTR_VAL(haystack), end) &&
           php_u8x_answer_part(result, haystack, start, end - start);
}

PHP_U8X_ATTEMPT(position)
{
    php_u8x_arguments given = php_u8x_arguments_of(execute_data, 2);
    const zend_string *haystack = php_u8x_take_string(&given), *needle = php_u8x_take_string(&given);
    zend_long offset = php_u8x_take_long(&given, 0);

    return php_u8x_ends_in_utf8(&given) && is_plain_search(needle, offset) &&
           may_search(haystack, needle, variant) &&
           answer_position(return_value, haystack, needle, offset, variant);
}

PHP_U8X_ATTEMPT(part)
{
    php_u8x_arguments given = php_u8x_arguments_of(execute_data, 2);
    const zend_string *haystack = php_u8x_take_string(&given), *needle = php_u8x_take_string(&given);
    bool before = php_u8x_take_bool(&given);

    return php_u8x_ends_in_utf8(&given) && is_plain_search(needle, 0) &&
           may_search(haystack, needle, variant) &&
           answer_part(return_value, haystack, needle, before, variant);
}

/* Before 8.3, mbstring can overlook a match that starts inside a near miss: it finds no "abab" in
 * "abaabab". That takes a needle whose first character comes again. */
static bool may_be_overlooked(const zend_string *needle)
{
    const char *text = ZSTR_VAL(needle);
    size_t first = 0;

    u8x_get_code_point(PHP_U8X_TEXT(needle), &first);
    return PHP_VERSION_ID < 80300 && zend_memnstr(text + first, text, first, text + ZSTR_LEN(needle));
}

PHP_U8X_ATTEMPT(count)
{
    php_u8x_arguments given = php_u8x_arguments_of(execute_data, 2);
    const zend_string *haystack = php_u8x_take_string(&given), *needle = php_u8x_take_string(&given);

    return php_u8x_ends_in_utf8(&given) && is_plain_search(needle, 0) &&
           php_u8x_is_utf8(PHP_U8X_TEXT(needle)) && !may_be_overlooked(needle) &&
           php_u8x_is_utf8(PHP_U8X_TEXT(haystack)) &&
           php_u8x_answer_long(return_value,
                               u8x_count(PHP_U8X_TEXT(haystack), PHP_U8X_TEXT(needle), 0));
}

/* How much of the haystack decides a search. Past the first match and the character after it, intl
 * asks only that the text be valid. */
static size_t deciding_length(const zend_string *haystack, const zend_string *needle,
                              zend_long offset, uint32_t flags)
{
    enum { SHORTEST_WORTH_IT = 512 };
    size_t length, end;
    ptrdiff_t match;

    if (ZSTR_LEN(haystack) < SHORTEST_WORTH_IT || offset != 0 || (flags & U8X_BACKWARDS) ||
        (match = u8x_find(PHP_U8X_TEXT(haystack), PHP_U8X_TEXT(needle), 0, flags, &length)) < 0 ||
        !php_u8x_is_utf8(PHP_U8X_TEXT(haystack))) {
        return ZSTR_LEN(haystack);
    }
    end = (size_t)match + length;
    u8x_get_code_point(PHP_U8X_TEXT(haystack), &end);
    return end;
}

static bool may_search_graphemes(const zend_string *haystack, const zend_string *needle,
                                 zend_long offset, uint32_t flags)
{
    /* Backwards and without case, intl has a way of its own through ASCII that is quicker. */
    if ((flags & U8X_BACKWARDS) && (flags & U8X_IGNORE_CASE) && u8x_is_ascii(PHP_U8X_TEXT(haystack))) {
        return false;
    }
    /* Before 8.2, intl puts ASCII in lower case by the locale, which may be Turkish. */
    return ZSTR_LEN(haystack) > 0 && (PHP_VERSION_ID >= 80200 || tolower('I') == 'i') &&
           php_u8x_host_agrees(PHP_U8X_ON_SEARCH, PHP_U8X_TEXT(needle)) &&
           php_u8x_host_agrees(PHP_U8X_ON_SEARCH, ZSTR_VAL(haystack),
                               deciding_length(haystack, needle, offset, flags));
}

PHP_U8X_ATTEMPT(grapheme_position)
{
    php_u8x_arguments given = php_u8x_arguments_of(execute_data, 2);
    const zend_string *haystack = php_u8x_take_string(&given), *needle = php_u8x_take_string(&given);
    zend_long offset = php_u8x_take_long(&given, 0);
    /* Going backwards in ASCII, intl adds the offset twice. Some versions refuse one at the end. */
    bool is_plain_offset = offset == 0 || (!(variant & U8X_BACKWARDS) &&
                                           offset < u8x_length(PHP_U8X_TEXT(haystack)));

    return php_u8x_ends_plainly(&given) && is_plain_search(needle, offset) && is_plain_offset &&
           may_search_graphemes(haystack, needle, offset, variant) &&
           answer_position(return_value, haystack, needle, offset, variant);
}

PHP_U8X_ATTEMPT(grapheme_part)
{
    php_u8x_arguments given = php_u8x_arguments_of(execute_data, 2);
    const zend_string *haystack = php_u8x_take_string(&given), *needle = php_u8x_take_string(&given);
    bool before = php_u8x_take_bool(&given);

    return php_u8x_ends_plainly(&given) && is_plain_search(needle, 0) &&
           may_search_graphemes(haystack, needle, 0, variant) &&
           answer_part(return_value, haystack, needle, before, variant);
}
