/* The attempts at intl's normalizing and at its functions on grapheme clusters. */
#include "../split.h"
#include "agreement.h"
#include "attempts.h"

/* ICU counts in 32 bits, and intl triples a length to make room. */
enum { LONGEST_TEXT = INT32_MAX / 4 };

/* Reads (string $string, int $form = Normalizer::FORM_C). The originals start by clearing the last
 * error, which only they can do. */
static bool read_normalizing(zend_execute_data *execute_data, zend_string **string, int *form)
{
    php_u8x_arguments given = php_u8x_arguments_of(execute_data, 1);

    *string = php_u8x_take_string(&given);
    *form = php_u8x_form_of_host(php_u8x_take_long(&given, PHP_U8X_HOST_NFC));
    return php_u8x_ends_plainly(&given) && *form && ZSTR_LEN(*string) <= LONGEST_TEXT &&
           php_u8x_intl_has_no_error() &&
           php_u8x_host_agrees(PHP_U8X_ON_NORMALIZATION, PHP_U8X_TEXT(*string));
}

PHP_U8X_ATTEMPT(normalize)
{
    php_u8x_rewrite call = {.write = php_u8x_write_normalized};

    if (!read_normalizing(execute_data, &call.input, &call.selector)) {
        return false;
    }
    if (call.selector == U8X_NFD || call.selector == U8X_NFKD) {
        call.expected_growth = ZSTR_LEN(call.input) / 2;
    }
    return php_u8x_try_rewriting(return_value, &call) == U8X_OK && php_u8x_unshare(return_value);
}

PHP_U8X_ATTEMPT(is_normalized)
{
    zend_string *string;
    int form;

    return read_normalizing(execute_data, &string, &form) &&
           php_u8x_answer_bool(return_value, u8x_is_normalized(form, PHP_U8X_TEXT(string), 0));
}

static bool agrees_on_clusters(const char *text, size_t length)
{
    return length <= LONGEST_TEXT && php_u8x_host_agrees(PHP_U8X_ON_GRAPHEMES, text, length);
}

/* Whether each byte is a cluster. intl has this short cut, so the attempts need it to keep up. */
static bool is_bytewise(const char *text, size_t length)
{
    return length <= LONGEST_TEXT && u8x_is_ascii(text, length) && !memchr(text, '\r', length);
}

PHP_U8X_ATTEMPT(grapheme_length)
{
    php_u8x_arguments given = php_u8x_arguments_of(execute_data, 1);
    const zend_string *string = php_u8x_take_string(&given);

    if (!php_u8x_ends_plainly(&given)) {
        return false;
    }
    if (is_bytewise(PHP_U8X_TEXT(string))) {
        return php_u8x_answer_long(return_value, (zend_long)ZSTR_LEN(string));
    }
    return agrees_on_clusters(PHP_U8X_TEXT(string)) &&
           php_u8x_answer_long(return_value, u8x_grapheme_length(PHP_U8X_TEXT(string)));
}

static bool is_small(zend_long number)
{
    return number >= -LONGEST_TEXT && number <= LONGEST_TEXT;
}

PHP_U8X_ATTEMPT(grapheme_substr)
{
    php_u8x_arguments given = php_u8x_arguments_of(execute_data, 2);
    const zend_string *string = php_u8x_take_string(&given);
    zend_long start = php_u8x_take_long(&given, 0);
    zend_long count = php_u8x_skip(&given, IS_NULL) ? LONGEST_TEXT : php_u8x_take_long(&given, LONGEST_TEXT);
    size_t offset, length;

    if (!php_u8x_ends_plainly(&given) || !is_small(start) || !is_small(count)) {
        return false;
    }
    if (is_bytewise(PHP_U8X_TEXT(string))) {
        length = (size_t)u8x_strcut(PHP_U8X_TEXT(string), start, count, &offset);
    } else if (agrees_on_clusters(PHP_U8X_TEXT(string))) {
        length = (size_t)u8x_grapheme_substr(PHP_U8X_TEXT(string), start, count, &offset);
    } else {
        return false;
    }
    /* PHP 7 gives false for what lies outside the string. */
    if (PHP_VERSION_ID < 80000 && (length == 0 || (start < 0 && offset == 0))) {
        return false;
    }
    return php_u8x_answer_part(return_value, string, offset, length);
}

PHP_U8X_ATTEMPT(grapheme_split)
{
    php_u8x_arguments given = php_u8x_arguments_of(execute_data, 1);
    zend_string *string = php_u8x_take_string(&given);
    zend_long length = php_u8x_take_long(&given, 1);

    if (!php_u8x_ends_plainly(&given) || length <= 0 || !is_small(length) ||
        !agrees_on_clusters(PHP_U8X_TEXT(string))) {
        return false;
    }
    php_u8x_set_pieces(return_value, string, (size_t)u8x_grapheme_length(PHP_U8X_TEXT(string)),
                       (size_t)length, u8x_grapheme_split);
    return true;
}

/* The values of GRAPHEME_EXTR_COUNT and GRAPHEME_EXTR_MAXBYTES. */
enum { BY_COUNT, BY_BYTES };

/* Finds the bytes in the first whole clusters, up to `size` clusters or bytes. */
static bool measure_extract(const char *text, size_t rest, zend_long type, size_t size, size_t *length)
{
    size_t read;

    *length = (size_t)(type == BY_COUNT ? u8x_grapheme_substr(text, rest, 0, (ptrdiff_t)size, NULL)
                                        : u8x_truncate_offset(text, rest, size, U8X_NO_LIMIT, U8X_NO_LIMIT,
                                                              U8X_NO_LIMIT, NULL, 0, NULL));
    /* The first character past the limit decides whether a cluster ends there. */
    read = type == BY_COUNT ? *length : (size_t)u8x_char_start(text, rest, size);
    u8x_get_code_point(text, rest, &read);
    return agrees_on_clusters(text, read);
}

/* grapheme_extract(string $haystack, int $size, int $type = 0, int $offset = 0, &$next = null) */
PHP_U8X_ATTEMPT(grapheme_extract)
{
    php_u8x_arguments given = php_u8x_arguments_of(execute_data, 2);
    const zend_string *string = php_u8x_take_string(&given);
    zend_long size = php_u8x_take_long(&given, 0), type = php_u8x_take_long(&given, BY_COUNT);
    size_t start = (size_t)php_u8x_take_long(&given, 0), rest, length;
    zval *next = php_u8x_take(&given, IS_REFERENCE);
    const char *text;

    if (!php_u8x_ends_plainly(&given) || size <= 0 || !is_small(size) || start >= ZSTR_LEN(string) ||
        (type != BY_COUNT && type != BY_BYTES) || ZSTR_LEN(string) > LONGEST_TEXT ||
        (next && (ZEND_REF_HAS_TYPE_SOURCES(Z_REF_P(next)) || Z_REFCOUNTED_P(Z_REFVAL_P(next))))) {
        return false;
    }
    text = ZSTR_VAL(string) + start;
    rest = ZSTR_LEN(string) - start;
    length = MIN((size_t)size, rest);
    if (!is_bytewise(text, MIN(length + 1, rest)) && !measure_extract(text, rest, type, (size_t)size, &length)) {
        return false;
    }
    if (next) {
        ZVAL_LONG(Z_REFVAL_P(next), (zend_long)(start + length));
    }
    return php_u8x_answer_part(return_value, string, start, length);
}
