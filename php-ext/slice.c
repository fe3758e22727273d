/* Length, and parts of a string by character or byte position. Bytes are never altered. */
#include "encoding.h"
#include "positions.h"
#include "result.h"

PHP_FUNCTION(u8x_strlen)
{
    zend_string *string;
    php_u8x_encoding encoding = php_u8x_read_string_and_encoding(execute_data, &string);

    if (encoding) {
        RETURN_LONG((zend_long)(encoding == PHP_U8X_UTF8 ? php_u8x_length(string) : ZSTR_LEN(string)));
    }
}

/* The parameters (string $string, int $start, ?int $length = null[, ?string $encoding = null]). */
typedef struct {
    zend_string *string;
    zend_long start;
    zend_long length;
    zend_string *encoding;
} range;

static bool read_range(zend_execute_data *execute_data, range *range,
                                          uint32_t parameters)
{
    zend_bool to_end = true;

    range->encoding = NULL;
    ZEND_PARSE_PARAMETERS_START(2, parameters)
        Z_PARAM_STR(range->string)
        Z_PARAM_LONG(range->start)
        Z_PARAM_OPTIONAL
        Z_PARAM_LONG_OR_NULL(range->length, to_end)
        Z_PARAM_STR_OR_NULL(range->encoding)
    ZEND_PARSE_PARAMETERS_END_EX(return false);

    if (to_end) {
        range->length = U8X_TO_END;
    }
    return true;
}

static void return_bytes(zval *return_value, const range *range)
{
    zend_long size = (zend_long)ZSTR_LEN(range->string);
    zend_long start = range->start < 0 ? MAX(size + range->start, 0) : MIN(range->start, size);
    zend_long rest = size - start;
    zend_long length = range->length < 0 ? MAX(rest + range->length, 0) : MIN(range->length, rest);

    php_u8x_set_slice(return_value, range->string, (size_t)start, (size_t)length);
}

/* Whether the range is in UTF-8. If not, the call is over: it has thrown, or returned bytes. */
static bool slices_characters(zval *return_value, const range *range)
{
    php_u8x_encoding encoding = php_u8x_read_encoding(range->encoding, 4);

    if (encoding && encoding != PHP_U8X_UTF8) {
        return_bytes(return_value, range);
    }
    return encoding == PHP_U8X_UTF8;
}

static void return_characters(zval *return_value, const range *range)
{
    zend_string *string = range->string;
    size_t size = ZSTR_LEN(string), offset = 0;
    ptrdiff_t length, start;

    if (size < PHP_U8X_LONG_STRING) {
        length = u8x_substr(ZSTR_VAL(string), size, range->start, range->length, &offset);
    } else {
        start = php_u8x_offset_of(string, range->start);
        offset = start >= 0 ? (size_t)start : range->start < 0 ? 0 : size;
        length = u8x_substr(ZSTR_VAL(string) + offset, size - offset, 0, range->length, NULL);
    }
    php_u8x_set_slice(return_value, string, offset, (size_t)length);
}

PHP_FUNCTION(u8x_substr)
{
    range range;

    if (!read_range(execute_data, &range, 4)) {
        RETURN_THROWS();
    }
    if (UNEXPECTED(range.start == ZEND_LONG_MIN || range.length == ZEND_LONG_MIN)) {
        php_u8x_throw_value_error(range.start == ZEND_LONG_MIN ? 2 : 3,
                                  "must be between " ZEND_LONG_FMT " and " ZEND_LONG_FMT,
                                  -ZEND_LONG_MAX, ZEND_LONG_MAX);
        RETURN_THROWS();
    }
    if (slices_characters(return_value, &range)) {
        return_characters(return_value, &range);
    }
}

/* A function shaped like u8x_substr. */
typedef ptrdiff_t (*slicer)(const char *, size_t, ptrdiff_t, ptrdiff_t, size_t *);

static void return_slice(zval *return_value, const range *range, slicer slice)
{
    size_t offset;
    ptrdiff_t length = slice(PHP_U8X_TEXT(range->string), range->start, range->length, &offset);

    php_u8x_set_slice(return_value, range->string, offset, (size_t)length);
}

PHP_FUNCTION(u8x_strcut)
{
    range range;

    if (read_range(execute_data, &range, 4) && slices_characters(return_value, &range)) {
        return_slice(return_value, &range, u8x_strcut);
    }
}

PHP_FUNCTION(u8x_grapheme_substr)
{
    range range;

    if (read_range(execute_data, &range, 3)) {
        return_slice(return_value, &range, u8x_grapheme_substr);
    }
}

typedef struct {
    zend_string *replacement;
    zend_long start;
    zend_long length;
} splice;

static ptrdiff_t write_spliced(php_u8x_rewrite *call, char *dst, size_t cap)
{
    const splice *how = call->context;
    ptrdiff_t length = u8x_substr_replace(PHP_U8X_TEXT(call->input), how->start, how->length,
                                          PHP_U8X_TEXT(how->replacement), dst, cap);

    if (length < 0) {
        u8x_substr(PHP_U8X_TEXT(call->input), how->start, how->length, &call->error_offset);
    }
    return length;
}

PHP_FUNCTION(u8x_substr_replace)
{
    splice how = {0};
    zend_bool to_end = true;
    php_u8x_rewrite call = {
        .write = write_spliced,
        .context = &how,
        .writes_other_bytes = true,
        .reports_offset = true,
    };

    ZEND_PARSE_PARAMETERS_START(3, 4)
        Z_PARAM_STR(call.input)
        Z_PARAM_STR(how.replacement)
        Z_PARAM_LONG(how.start)
        Z_PARAM_OPTIONAL
        Z_PARAM_LONG_OR_NULL(how.length, to_end)
    ZEND_PARSE_PARAMETERS_END();

    if (to_end) {
        how.length = U8X_TO_END;
    }
    call.expected_growth = ZSTR_LEN(how.replacement);
    php_u8x_set_rewritten(return_value, &call);
}
