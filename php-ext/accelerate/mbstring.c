/* The attempts at mbstring's functions on one text. Where the original stops reading early, so does
 * the check for bad bytes. */
#include "../split.h"
#include "agreement.h"
#include "attempts.h"

/* Where a mirror has just the original's parameters, it does the work. */
PHP_FUNCTION(u8x_str_pad);
PHP_FUNCTION(u8x_strimwidth);

/* From 8.3 on, mbstring believes this flag, rightly or not, and is quick for it. */
static bool is_trusted_by_host(const zend_string *string)
{
    return PHP_VERSION_ID >= 80300 && (GC_FLAGS(string) & IS_STR_VALID_UTF8);
}

PHP_U8X_ATTEMPT(length)
{
    php_u8x_arguments given = php_u8x_arguments_of(execute_data, 1);
    const zend_string *string = php_u8x_take_string(&given);
    ptrdiff_t length;

    if (php_u8x_ends_in_8bit(given)) {
        return php_u8x_answer_long(return_value, (zend_long)ZSTR_LEN(string));
    }
    if (!php_u8x_ends_in_utf8(&given)) {
        return false;
    }
    length = u8x_strict_length(PHP_U8X_TEXT(string));
    return length >= 0 && php_u8x_answer_long(return_value, length);
}

PHP_U8X_ATTEMPT(substr)
{
    php_u8x_arguments given = php_u8x_arguments_of(execute_data, 2);
    const zend_string *string = php_u8x_take_string(&given);
    zend_long start = php_u8x_take_long(&given, 0), count = php_u8x_take_length(&given);
    size_t offset, length;

    if (php_u8x_ends_in_8bit(given) && (zend_ulong)start <= ZSTR_LEN(string) && count >= 0) {
        return php_u8x_answer_part(return_value, string, (size_t)start,
                                   MIN((size_t)count, ZSTR_LEN(string) - (size_t)start));
    }
    if (!php_u8x_ends_in_utf8(&given)) {
        return false;
    }
    length = (size_t)u8x_substr(PHP_U8X_TEXT(string), start, count, &offset);
    return php_u8x_is_utf8(ZSTR_VAL(string),
                           start < 0 || count < 0 ? ZSTR_LEN(string) : offset + length) &&
           php_u8x_answer_part(return_value, string, offset, length);
}

PHP_U8X_ATTEMPT(strcut)
{
    php_u8x_arguments given = php_u8x_arguments_of(execute_data, 2);
    const zend_string *string = php_u8x_take_string(&given);
    zend_long start = php_u8x_take_long(&given, 0), count = php_u8x_take_length(&given);
    size_t offset, length, read;

    /* From 8.3 on, the original looks only at the ends of the slice, and cannot be beaten. PHP 7
     * gives false for a start past the end. */
    if (!php_u8x_ends_in_utf8(&given) || PHP_VERSION_ID >= 80300 || start > (zend_long)ZSTR_LEN(string)) {
        return false;
    }
    length = (size_t)u8x_strcut(PHP_U8X_TEXT(string), start, count, &offset);
    /* The character after the slice decides where it ends. */
    read = offset + length;
    u8x_get_code_point(PHP_U8X_TEXT(string), &read);
    return php_u8x_is_utf8(ZSTR_VAL(string), read) &&
           php_u8x_answer_part(return_value, string, offset, length);
}

PHP_U8X_ATTEMPT(check)
{
    php_u8x_arguments given = php_u8x_arguments_of(execute_data, 1);
    zend_string *string = php_u8x_take_string(&given);

    return php_u8x_ends_in_utf8(&given) &&
           php_u8x_answer_bool(return_value, is_trusted_by_host(string) || php_u8x_is_valid(string));
}

PHP_U8X_ATTEMPT(scrub)
{
    php_u8x_arguments given = php_u8x_arguments_of(execute_data, 1);
    const zend_string *string = php_u8x_take_string(&given);

    if (!php_u8x_ends_in_utf8(&given) || is_trusted_by_host(string) ||
        !php_u8x_is_utf8(PHP_U8X_TEXT(string))) {
        return false;
    }
    php_u8x_set_bytes(return_value, PHP_U8X_TEXT(string), true);
    return true;
}

PHP_U8X_ATTEMPT(ord)
{
    php_u8x_arguments given = php_u8x_arguments_of(execute_data, 1);
    const zend_string *string = php_u8x_take_string(&given);
    int32_t code_point;

    if (!php_u8x_ends_in_utf8(&given)) {
        return false;
    }
    code_point = u8x_get_code_point(PHP_U8X_TEXT(string), NULL);
    /* Older versions give false for a bad byte anywhere in the string. */
    return code_point >= 0 && (PHP_VERSION_ID >= 80200 || php_u8x_is_utf8(PHP_U8X_TEXT(string))) &&
           php_u8x_answer_long(return_value, code_point);
}

PHP_U8X_ATTEMPT(chr)
{
    php_u8x_arguments given = php_u8x_arguments_of(execute_data, 1);
    uint32_t code_point = php_u8x_code_point(php_u8x_take_long(&given, 0));

    return php_u8x_ends_in_utf8(&given) && php_u8x_set_char(return_value, code_point);
}

PHP_U8X_ATTEMPT(split)
{
    php_u8x_arguments given = php_u8x_arguments_of(execute_data, 1);
    zend_string *string = php_u8x_take_string(&given);
    zend_long length = php_u8x_take_long(&given, 1);
    ptrdiff_t count;

    if (!php_u8x_ends_in_utf8(&given) || length <= 0 || length > PHP_U8X_LONGEST_PIECE) {
        return false;
    }
    count = u8x_strict_length(PHP_U8X_TEXT(string));
    if (count >= 0) {
        php_u8x_set_pieces(return_value, string, (size_t)count, (size_t)length, u8x_split);
    }
    return count >= 0;
}

PHP_U8X_ATTEMPT(case)
{
    bool takes_mode = variant == PHP_U8X_ANY_CASE;
    php_u8x_arguments given = php_u8x_arguments_of(execute_data, takes_mode ? 2 : 1);
    php_u8x_rewrite call = {.write = php_u8x_write_case, .input = php_u8x_take_string(&given)};

    call.selector = takes_mode ? php_u8x_selector(php_u8x_take_long(&given, 0)) : (int)variant;
    return php_u8x_ends_in_utf8(&given) &&
           php_u8x_host_agrees(PHP_U8X_ON_CASE, PHP_U8X_TEXT(call.input)) &&
           php_u8x_try_rewriting(return_value, &call) == U8X_OK && php_u8x_unshare(return_value);
}

PHP_U8X_ATTEMPT(initial)
{
    php_u8x_arguments given = php_u8x_arguments_of(execute_data, 1);
    zend_string *string = php_u8x_take_string(&given);
    const char *text = ZSTR_VAL(string);
    char mapped[U8X_CASE_SIZE(U8X_CHAR_SIZE)];
    size_t size = 0, mapped_size, rest;

    if (!php_u8x_ends_in_utf8(&given) || u8x_get_code_point(PHP_U8X_TEXT(string), &size) < 0 ||
        !php_u8x_host_agrees(PHP_U8X_ON_CASE, text, size)) {
        return false;
    }
    mapped_size = (size_t)u8x_convert_case((int)variant, text, size, mapped, sizeof mapped, 0);
    /* The original too returns its argument, unread. */
    if (mapped_size == size && memcmp(mapped, text, size) == 0) {
        RETVAL_STR_COPY(string);
        return true;
    }
    rest = ZSTR_LEN(string) - size;
    if (!php_u8x_is_utf8(text + size, rest)) {
        return false;
    }
    if (php_u8x_try_result(return_value, mapped_size + rest)) {
        memcpy(Z_STRVAL_P(return_value), mapped, mapped_size);
        memcpy(Z_STRVAL_P(return_value) + mapped_size, text + size, rest + 1);
    }
    return true;
}

PHP_U8X_ATTEMPT(trim)
{
    php_u8x_arguments given = php_u8x_arguments_of(execute_data, 1);
    const zend_string *string = php_u8x_take_string(&given);
    const zval *set = php_u8x_skip(&given, IS_NULL) ? NULL : php_u8x_take(&given, IS_STRING);
    size_t offset;
    ptrdiff_t length;

    if (!php_u8x_ends_in_utf8(&given) || !php_u8x_is_utf8(PHP_U8X_TEXT(string)) ||
        (set && !php_u8x_is_utf8(PHP_U8X_TEXT(Z_STR_P(set))))) {
        return false;
    }
    length = set ? u8x_trim_chars(PHP_U8X_TEXT(string), PHP_U8X_TEXT(Z_STR_P(set)), (int)variant, &offset)
                 : u8x_trim(PHP_U8X_TEXT(string), (int)variant, &offset);
    return php_u8x_answer_part(return_value, string, offset, (size_t)length);
}

PHP_U8X_ATTEMPT(pad)
{
    enum { LAST_PAD_TYPE = 2, LONGEST_PADDED = 1 << 24 };
    php_u8x_arguments given = php_u8x_arguments_of(execute_data, 2);
    const zend_string *string = php_u8x_take_string(&given);
    zend_long length = php_u8x_take_long(&given, 0);
    const zval *pad = php_u8x_take(&given, IS_STRING);
    zend_ulong type = (zend_ulong)php_u8x_take_long(&given, 0);

    if (!php_u8x_ends_in_utf8(&given) || length > LONGEST_PADDED || type > LAST_PAD_TYPE ||
        (pad && (Z_STRLEN_P(pad) == 0 || !php_u8x_is_utf8(PHP_U8X_TEXT(Z_STR_P(pad))))) ||
        !php_u8x_is_utf8(PHP_U8X_TEXT(string))) {
        return false;
    }
    /* The original too returns its argument if that is long enough. */
    PHP_FN(u8x_str_pad)(INTERNAL_FUNCTION_PARAM_PASSTHRU);
    return true;
}

PHP_U8X_ATTEMPT(width)
{
    php_u8x_arguments given = php_u8x_arguments_of(execute_data, 1);
    const zend_string *string = php_u8x_take_string(&given);

    return php_u8x_ends_in_utf8(&given) &&
           php_u8x_host_agrees(PHP_U8X_ON_WIDTH, PHP_U8X_TEXT(string)) &&
           php_u8x_answer_long(return_value, u8x_east_asian_width(PHP_U8X_TEXT(string)));
}

PHP_U8X_ATTEMPT(strimwidth)
{
    enum { SHORTEST_WORTH_IT = 48 };
    php_u8x_arguments given = php_u8x_arguments_of(execute_data, 3);
    const zend_string *string = php_u8x_take_string(&given);
    zend_long start = php_u8x_take_long(&given, 0), width = php_u8x_take_long(&given, 0);
    const zend_string *marker = php_u8x_take_string(&given);
    ptrdiff_t read;

    /* The versions differ over a start, and over a marker that leaves no room. */
    if (!php_u8x_ends_in_utf8(&given) || ZSTR_LEN(string) < SHORTEST_WORTH_IT || start != 0 || width > INT32_MAX ||
        !php_u8x_host_agrees(PHP_U8X_ON_WIDTH, PHP_U8X_TEXT(marker)) ||
        u8x_east_asian_width(PHP_U8X_TEXT(marker)) >= width) {
        return false;
    }
    /* Each character takes a column, so one more than there are columns shows whether it fits. */
    read = u8x_substr(PHP_U8X_TEXT(string), 0, width + 1, NULL);
    if (!php_u8x_host_agrees(PHP_U8X_ON_WIDTH, ZSTR_VAL(string), (size_t)read)) {
        return false;
    }
    PHP_FN(u8x_strimwidth)(INTERNAL_FUNCTION_PARAM_PASSTHRU);
    return php_u8x_unshare(return_value);
}
