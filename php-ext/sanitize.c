/* Untrusted text: the sanitizer, look-alikes, and facts about a character. */
#include "result.h"

PHP_FUNCTION(u8x_sanitize)
{
    php_u8x_rewrite_with_flags(INTERNAL_FUNCTION_PARAM_PASSTHRU, u8x_sanitize);
}

static ptrdiff_t write_skeleton(php_u8x_rewrite *call, char *dst, size_t cap)
{
    return u8x_skeleton(PHP_U8X_TEXT(call->input), dst, cap, call->flags);
}

PHP_FUNCTION(u8x_skeleton)
{
    php_u8x_rewrite call = {.write = write_skeleton, .flags_argument = 2};

    if (php_u8x_read_string_and_flags(execute_data, &call.input, &call.flags)) {
        /* Accents come off their letters, and "m" is "rn". */
        call.expected_growth = ZSTR_LEN(call.input) / 2;
        php_u8x_set_rewritten(return_value, &call);
    }
}

PHP_FUNCTION(u8x_is_blank)
{
    const zend_string *string = php_u8x_read_string(execute_data);

    if (string) {
        RETURN_BOOL(u8x_is_blank(PHP_U8X_TEXT(string)));
    }
}

PHP_FUNCTION(u8x_is_mixed_script)
{
    const zend_string *string = php_u8x_read_string(execute_data);

    if (string) {
        RETURN_BOOL(u8x_is_mixed_script(PHP_U8X_TEXT(string)));
    }
}

static void add_decomposition(zval *info, uint32_t code_point)
{
    char text[U8X_DECOMPOSITION_SIZE];
    ptrdiff_t length = u8x_char_decomposition(code_point, text, sizeof text);

    if (length > 0) {
        add_assoc_stringl(info, "decomposition", text, (size_t)length);
        add_assoc_string(info, "decomposition_tag", u8x_char_decomposition_tag(code_point));
    } else {
        add_assoc_null(info, "decomposition");
        add_assoc_null(info, "decomposition_tag");
    }
}

PHP_FUNCTION(u8x_char_info)
{
    zend_long given;
    uint32_t code_point;
    int kind;

    ZEND_PARSE_PARAMETERS_START(1, 1)
        Z_PARAM_LONG(given)
    ZEND_PARSE_PARAMETERS_END();

    code_point = php_u8x_code_point(given);
    kind = u8x_char_kind(code_point);
    if (kind < 0) {
        php_u8x_throw_value_error(1, "must be between 0 and 0x10FFFF");
        RETURN_THROWS();
    }
    array_init(return_value);
    add_assoc_long(return_value, "code_point", given);
    add_assoc_string(return_value, "kind", u8x_kind_name(kind));
    add_assoc_string(return_value, "category", u8x_char_category(code_point));
    add_assoc_string(return_value, "script", u8x_char_script(code_point));
    add_assoc_string(return_value, "script_code", u8x_char_script_code(code_point));
    add_assoc_long(return_value, "plane", u8x_char_plane(code_point));
    add_assoc_long(return_value, "combining_class", u8x_char_combining_class(code_point));
    add_decomposition(return_value, code_point);
}
