/* Conversion to and from legacy charsets, of plain text, serialized data and JavaScript. */
#include "charset.h"

#include "result.h"

int php_u8x_read_charset(const zend_string *label, uint32_t number)
{
    int charset;

    if (strlen(ZSTR_VAL(label)) != ZSTR_LEN(label)) {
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

/* The whole of a function (string $string, string $charset, int $flags = 0): string. */
static zend_always_inline void return_converted(INTERNAL_FUNCTION_PARAMETERS, converter convert)
{
    php_u8x_rewrite call = {.write = write_converted,
                            .context = &convert,
                            .flags_argument = 3,
                            .reports_offset = true,
                            .writes_other_bytes = convert != u8x_to_utf8};
    zend_string *label = NULL;
    zend_long flags = 0;

    ZEND_PARSE_PARAMETERS_START(convert == u8x_to_utf8 ? 1 : 2, 3)
        Z_PARAM_STR(call.input)
        Z_PARAM_OPTIONAL
        Z_PARAM_STR(label)
        Z_PARAM_LONG(flags)
    ZEND_PARSE_PARAMETERS_END();

    call.selector = label ? php_u8x_read_charset(label, 2) : U8X_CHARSET_AUTO;
    if (!call.selector) {
        RETURN_THROWS();
    }
    if (convert != u8x_to_utf8 &&
        UNEXPECTED(convert(call.selector, NULL, 0, NULL, 0, 0, NULL) == U8X_ERR_ARGUMENT)) {
        php_u8x_throw_value_error(2, "cannot be \"%s\" in this function", ZSTR_VAL(label));
        RETURN_THROWS();
    }
    call.flags = php_u8x_flags(flags);
    /* Most letters of a legacy charset take two bytes in UTF-8. */
    call.expected_growth = convert == u8x_from_utf8 ? 0 : ZSTR_LEN(call.input);
    php_u8x_set_rewritten(return_value, &call);
}

PHP_FUNCTION(u8x_to_utf8)
{
    return_converted(INTERNAL_FUNCTION_PARAM_PASSTHRU, u8x_to_utf8);
}

PHP_FUNCTION(u8x_from_utf8)
{
    return_converted(INTERNAL_FUNCTION_PARAM_PASSTHRU, u8x_from_utf8);
}

PHP_FUNCTION(u8x_convert_serialized)
{
    return_converted(INTERNAL_FUNCTION_PARAM_PASSTHRU, u8x_convert_serialized);
}

PHP_FUNCTION(u8x_escape_js)
{
    php_u8x_rewrite_with_flags(INTERNAL_FUNCTION_PARAM_PASSTHRU, u8x_escape_js);
}
