/* Case mapping. As in mbstring, ill-formed bytes are replaced unless a flag says otherwise. */
#include "encoding.h"
#include "result.h"

ptrdiff_t php_u8x_write_case(php_u8x_rewrite *call, char *dst, size_t cap)
{
    return u8x_convert_case(call->selector, PHP_U8X_TEXT(call->input), dst, cap, call->flags);
}

static bool has_case(const php_u8x_rewrite *call)
{
    return u8x_is_case(call->selector, PHP_U8X_TEXT(call->input), call->flags);
}

static ptrdiff_t write_ucfirst(php_u8x_rewrite *call, char *dst, size_t cap)
{
    return u8x_ucfirst(PHP_U8X_TEXT(call->input), dst, cap, call->flags);
}

static ptrdiff_t write_lcfirst(php_u8x_rewrite *call, char *dst, size_t cap)
{
    return u8x_lcfirst(PHP_U8X_TEXT(call->input), dst, cap, call->flags);
}

static uint32_t replacing_by_default(zend_long flags)
{
    return php_u8x_flags(flags & PHP_U8X_POLICIES ? flags : flags | U8X_REPLACE);
}

/* Turkish "i" and "I" each gain a byte in the other case. */
static size_t growth_under(zend_long flags, const zend_string *string)
{
    return flags & U8X_LANG_TR ? ZSTR_LEN(string) / 4 : 0;
}

#define IN_UTF8(encoding, number, flags)                                      \
    php_u8x_goes_on_in_utf8(INTERNAL_FUNCTION_PARAM_PASSTHRU, encoding, number, \
                            (flags) & U8X_KEEP ? PHP_U8X_KEEPS_BAD_BYTES : PHP_U8X_ACTS_ON_BAD_BYTES)

/* With no language to look ahead and no bad bytes to act on, the first character decides. */
static bool keeps_initial(const php_u8x_rewrite *call, php_u8x_plain_writer map)
{
    const char *text = ZSTR_VAL(call->input);
    char mapped[U8X_CHAR_SIZE];
    size_t size = 0;

    if (call->flags != U8X_REPLACE && call->flags != U8X_KEEP) {
        return false;
    }
    u8x_get_code_point(text, ZSTR_LEN(call->input), &size);
    return map(text, size, mapped, sizeof mapped, call->flags) == (ptrdiff_t)size &&
           memcmp(mapped, text, size) == 0 &&
           (call->flags == U8X_KEEP || php_u8x_is_valid(call->input));
}

static bool has_title_initial(const php_u8x_rewrite *call)
{
    return keeps_initial(call, u8x_ucfirst);
}

static bool has_lower_initial(const php_u8x_rewrite *call)
{
    return keeps_initial(call, u8x_lcfirst);
}

/* The whole of a function (string $string, ?string $encoding = null, int $flags = 0): string. */
static void map_case(INTERNAL_FUNCTION_PARAMETERS, php_u8x_rewrite *call)
{
    zend_string *string, *encoding = NULL;
    zend_long flags = 0;

    ZEND_PARSE_PARAMETERS_START(1, 3)
        Z_PARAM_STR(string)
        Z_PARAM_OPTIONAL
        Z_PARAM_STR_OR_NULL(encoding)
        Z_PARAM_LONG(flags)
    ZEND_PARSE_PARAMETERS_END();

    if (IN_UTF8(encoding, 2, flags)) {
        call->input = string;
        call->flags = replacing_by_default(flags);
        call->flags_argument = 3;
        call->expected_growth = growth_under(flags, string);
        php_u8x_set_rewritten(return_value, call);
    }
}

static php_u8x_rewrite conversion_to(int mode)
{
    return (php_u8x_rewrite){.write = php_u8x_write_case, .changes_nothing = has_case, .selector = mode};
}

PHP_FUNCTION(u8x_strtolower)
{
    php_u8x_rewrite call = conversion_to(U8X_CASE_LOWER);

    map_case(INTERNAL_FUNCTION_PARAM_PASSTHRU, &call);
}

PHP_FUNCTION(u8x_strtoupper)
{
    php_u8x_rewrite call = conversion_to(U8X_CASE_UPPER);

    map_case(INTERNAL_FUNCTION_PARAM_PASSTHRU, &call);
}

PHP_FUNCTION(u8x_ucfirst)
{
    php_u8x_rewrite call = {.write = write_ucfirst, .changes_nothing = has_title_initial};

    map_case(INTERNAL_FUNCTION_PARAM_PASSTHRU, &call);
}

PHP_FUNCTION(u8x_lcfirst)
{
    php_u8x_rewrite call = {.write = write_lcfirst, .changes_nothing = has_lower_initial};

    map_case(INTERNAL_FUNCTION_PARAM_PASSTHRU, &call);
}

PHP_FUNCTION(u8x_ucwords)
{
    php_u8x_rewrite_with_flags(INTERNAL_FUNCTION_PARAM_PASSTHRU, u8x_ucwords);
}

PHP_FUNCTION(u8x_convert_case)
{
    zend_string *string, *encoding = NULL;
    zend_long mode, flags = 0;
    php_u8x_rewrite call;

    ZEND_PARSE_PARAMETERS_START(2, 4)
        Z_PARAM_STR(string)
        Z_PARAM_LONG(mode)
        Z_PARAM_OPTIONAL
        Z_PARAM_STR_OR_NULL(encoding)
        Z_PARAM_LONG(flags)
    ZEND_PARSE_PARAMETERS_END();

    if (!IN_UTF8(encoding, 3, flags)) {
        return;
    }
    if (mode < U8X_CASE_UPPER || mode > U8X_CASE_FOLD_SIMPLE) {
        php_u8x_throw_value_error(2, "must be one of the U8X_CASE_* constants");
        RETURN_THROWS();
    }
    call = conversion_to((int)mode);
    call.input = string;
    call.flags = replacing_by_default(flags);
    call.flags_argument = 4;
    call.expected_growth = growth_under(flags, string);
    php_u8x_set_rewritten(return_value, &call);
}
