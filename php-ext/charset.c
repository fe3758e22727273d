/* Conversion to and from legacy charsets, of plain text, serialized data and JavaScript. */
#include "charset.h"

#include "result.h"

int php_u8x_read_charset(const zend_string *label, uint32_t number)
{
    int charset;

    if (php_u8x_has_nul(label)) {
        php_u8x_throw_value_error(number, "must not contain any null bytes");
        return 0;
    }
    charset = u8x_charset(ZSTR_VAL(label));
    if (charset < 0) {
        php_u8x_throw_value_error(number, "must be a known charset, \"%s\" given", ZSTR_VAL(label));
        return 0;
    }
    return charset;
}

/* A function shaped like u8x_to_utf8. */
typedef ptrdiff_t (*converter)(int, const char *, size_t, char *, size_t, uint32_t, size_t *);

static ptrdiff_t write_converted(php_u8x_rewrite *call, char *dst, size_t cap)
{
    const converter *convert = call->context;

    return (*convert)(call->selector, PHP_U8X_TEXT(call->input), dst, cap, call->flags,
                      &call->error_offset);
}

static bool blame_charset(const php_u8x_rewrite *call)
{
    const converter *convert = call->context;

    if ((*convert)(call->selector, NULL, 0, NULL, 0, 0, NULL) != U8X_ERR_ARGUMENT) {
        return false;
    }
    php_u8x_throw_value_error(2, "cannot be \"%s\" in this function",
                              u8x_charset_name(call->selector));
    return true;
}

/* `label` is argument 2, or NULL for the function's default. */
static void return_converted(zval *return_value, converter convert,
                                                zend_string *string, const zend_string *label,
                                                zend_long flags)
{
    int default_charset = convert == u8x_to_utf8 ? U8X_CHARSET_AUTO : U8X_CHARSET_ASCII;
    php_u8x_rewrite call = {
        .write = write_converted,
        .input = string,
        .flags = php_u8x_flags(flags),
        .flags_argument = 3,
        .selector = label ? php_u8x_read_charset(label, 2) : default_charset,
        .context = &convert,
        /* Most letters of a legacy charset take two bytes in UTF-8. */
        .expected_growth = convert == u8x_from_utf8 ? 0 : ZSTR_LEN(string),
        .writes_other_bytes = convert != u8x_to_utf8,
        .reports_offset = true,
        .blames_selector = blame_charset,
    };

    if (call.selector) {
        php_u8x_set_rewritten(return_value, &call);
    }
}

/* The whole of a function (string $string, string $charset = ..., int $flags = 0): string. */
static void convert_by_optional_label(INTERNAL_FUNCTION_PARAMETERS, converter convert)
{
    zend_string *string, *label = NULL;
    zend_long flags = 0;

    ZEND_PARSE_PARAMETERS_START(1, 3)
        Z_PARAM_STR(string)
        Z_PARAM_OPTIONAL
        Z_PARAM_STR(label)
        Z_PARAM_LONG(flags)
    ZEND_PARSE_PARAMETERS_END();

    return_converted(return_value, convert, string, label, flags);
}

PHP_FUNCTION(u8x_to_utf8)
{
    convert_by_optional_label(INTERNAL_FUNCTION_PARAM_PASSTHRU, u8x_to_utf8);
}

PHP_FUNCTION(u8x_encode_entities)
{
    convert_by_optional_label(INTERNAL_FUNCTION_PARAM_PASSTHRU, u8x_encode_entities);
}

PHP_FUNCTION(u8x_decode_entities)
{
    php_u8x_rewrite_with_flags(INTERNAL_FUNCTION_PARAM_PASSTHRU, u8x_decode_entities);
}

/* The whole of a function (string $string, string $charset, int $flags = 0): string. */
static void convert_by_label(INTERNAL_FUNCTION_PARAMETERS, converter convert)
{
    zend_string *string, *label;
    zend_long flags = 0;

    ZEND_PARSE_PARAMETERS_START(2, 3)
        Z_PARAM_STR(string)
        Z_PARAM_STR(label)
        Z_PARAM_OPTIONAL
        Z_PARAM_LONG(flags)
    ZEND_PARSE_PARAMETERS_END();

    return_converted(return_value, convert, string, label, flags);
}

PHP_FUNCTION(u8x_from_utf8)
{
    convert_by_label(INTERNAL_FUNCTION_PARAM_PASSTHRU, u8x_from_utf8);
}

PHP_FUNCTION(u8x_convert_serialized)
{
    convert_by_label(INTERNAL_FUNCTION_PARAM_PASSTHRU, u8x_convert_serialized);
}

static ptrdiff_t write_mended(php_u8x_rewrite *call, char *dst, size_t cap)
{
    return u8x_mend_serialized(PHP_U8X_TEXT(call->input), dst, cap, &call->error_offset);
}

PHP_FUNCTION(u8x_mend_serialized)
{
    php_u8x_rewrite call = {
        .write = write_mended,
        .writes_other_bytes = true,
        .reports_offset = true,
    };

    ZEND_PARSE_PARAMETERS_START(1, 1)
        Z_PARAM_STR(call.input)
    ZEND_PARSE_PARAMETERS_END();

    /* A few lengths gain a digit. */
    call.expected_growth = ZSTR_LEN(call.input) / 16;
    php_u8x_set_rewritten(return_value, &call);
}

PHP_FUNCTION(u8x_escape_js)
{
    php_u8x_rewrite_with_flags(INTERNAL_FUNCTION_PARAM_PASSTHRU, u8x_escape_js);
}
