/* The normalization forms. */
#include "result.h"

ptrdiff_t php_u8x_write_normalized(php_u8x_rewrite *call, char *dst, size_t cap)
{
    return u8x_normalize(call->selector, PHP_U8X_TEXT(call->input), dst, cap, call->flags);
}

static bool check_form(zend_long form, uint32_t number)
{
    if (form == U8X_NFC || u8x_normalized_prefix(php_u8x_selector(form), NULL, 0, 0) == 0) {
        return true;
    }
    php_u8x_throw_value_error(number,
                              "must be U8X_NFC, U8X_NFD, U8X_NFKC, U8X_NFKD or U8X_NFKC_CASEFOLD");
    return false;
}

static bool is_surely_normalized(const php_u8x_rewrite *call)
{
    return u8x_normalized_prefix(call->selector, PHP_U8X_TEXT(call->input), call->flags) ==
           (ptrdiff_t)ZSTR_LEN(call->input);
}

PHP_FUNCTION(u8x_normalize)
{
    php_u8x_rewrite call = {
        .write = php_u8x_write_normalized, .changes_nothing = is_surely_normalized, .flags_argument = 3};
    zend_long form = U8X_NFC, flags = 0;

    ZEND_PARSE_PARAMETERS_START(1, 3)
        Z_PARAM_STR(call.input)
        Z_PARAM_OPTIONAL
        Z_PARAM_LONG(form)
        Z_PARAM_LONG(flags)
    ZEND_PARSE_PARAMETERS_END();

    if (!check_form(form, 2)) {
        RETURN_THROWS();
    }
    call.selector = (int)form;
    call.flags = php_u8x_flags(flags);
    if (form == U8X_NFD || form == U8X_NFKD) {
        call.expected_growth = ZSTR_LEN(call.input) / 2;
    }
    php_u8x_set_rewritten(return_value, &call);
}

PHP_FUNCTION(u8x_is_normalized)
{
    zend_string *string;
    zend_long form = U8X_NFC;

    ZEND_PARSE_PARAMETERS_START(1, 2)
        Z_PARAM_STR(string)
        Z_PARAM_OPTIONAL
        Z_PARAM_LONG(form)
    ZEND_PARSE_PARAMETERS_END();

    if (check_form(form, 2)) {
        RETURN_BOOL(u8x_is_normalized((int)form, PHP_U8X_TEXT(string), 0));
    }
}

static ptrdiff_t write_joined(php_u8x_rewrite *call, char *dst, size_t cap)
{
    const zend_string *right = call->context;

    return u8x_concat_normalized(call->selector, PHP_U8X_TEXT(call->input), PHP_U8X_TEXT(right),
                                 dst, cap, call->flags, &call->error_offset);
}

PHP_FUNCTION(u8x_concat_normalized)
{
    php_u8x_rewrite call = {.write = write_joined, .flags_argument = 4, .reports_offset = true};
    zend_string *right;
    zend_long form = U8X_NFC, flags = 0;

    ZEND_PARSE_PARAMETERS_START(2, 4)
        Z_PARAM_STR(call.input)
        Z_PARAM_STR(right)
        Z_PARAM_OPTIONAL
        Z_PARAM_LONG(form)
        Z_PARAM_LONG(flags)
    ZEND_PARSE_PARAMETERS_END();

    if (check_form(form, 3)) {
        call.selector = (int)form;
        call.flags = php_u8x_flags(flags);
        call.context = right;
        call.expected_growth = ZSTR_LEN(right);
        php_u8x_set_rewritten(return_value, &call);
    }
}
