/* Spelling in ASCII, and slugs. */
#include "arguments.h"
#include "result.h"

/* Reads argument 2 into the call's selector. */
static bool read_scheme(php_u8x_rewrite *call, const zend_string *name)
{
    bool has_nul = php_u8x_has_nul(name);

    call->selector = has_nul ? U8X_ERR_UNKNOWN_SCHEME : u8x_scheme(ZSTR_VAL(name));
    if (call->selector < 0) {
        php_u8x_throw_value_error(2, "must be a known scheme or language, \"%s%s\" given",
                                  ZSTR_VAL(name), has_nul ? "\\0..." : "");
    }
    return call->selector >= 0;
}

static ptrdiff_t write_ascii(php_u8x_rewrite *call, char *dst, size_t cap)
{
    return u8x_to_ascii(call->selector, PHP_U8X_TEXT(call->input), dst, cap, call->flags,
                        &call->error_offset);
}

PHP_FUNCTION(u8x_to_ascii)
{
    php_u8x_rewrite call = {.write = write_ascii, .flags_argument = 3, .reports_offset = true};
    zend_string *scheme = ZSTR_EMPTY_ALLOC();
    zend_long flags = 0;

    ZEND_PARSE_PARAMETERS_START(1, 3)
        Z_PARAM_STR(call.input)
        Z_PARAM_OPTIONAL
        Z_PARAM_STR(scheme)
        Z_PARAM_LONG(flags)
    ZEND_PARSE_PARAMETERS_END();

    call.flags = php_u8x_flags(flags);
    if (read_scheme(&call, scheme)) {
        php_u8x_set_rewritten(return_value, &call);
    }
}

static ptrdiff_t write_slug(php_u8x_rewrite *call, char *dst, size_t cap)
{
    const zend_string *separator = call->context;

    return u8x_slug(call->selector, PHP_U8X_TEXT(call->input), PHP_U8X_TEXT(separator), dst, cap,
                    0);
}

PHP_FUNCTION(u8x_slug)
{
    php_u8x_rewrite call = {.write = write_slug};
    zend_string *scheme = ZSTR_EMPTY_ALLOC(), *separator = ZSTR_CHAR('-');

    ZEND_PARSE_PARAMETERS_START(1, 3)
        Z_PARAM_STR(call.input)
        Z_PARAM_OPTIONAL
        Z_PARAM_STR(scheme)
        Z_PARAM_STR(separator)
    ZEND_PARSE_PARAMETERS_END();

    if (u8x_validate(PHP_U8X_TEXT(separator), NULL) != U8X_OK) {
        php_u8x_throw_value_error(3, "must be valid UTF-8");
    } else if (read_scheme(&call, scheme)) {
        call.context = separator;
        php_u8x_set_rewritten(return_value, &call);
    }
}
