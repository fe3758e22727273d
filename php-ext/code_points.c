/* Between text and code points: one at a time, whole strings, and U8x\StringMultibyte. */
#include "encoding.h"
#include "result.h"

PHP_FUNCTION(u8x_ord)
{
    zend_string *string, *name = NULL;
    php_u8x_encoding encoding;
    int32_t code_point;

    ZEND_PARSE_PARAMETERS_START(1, 2)
        Z_PARAM_STR(string)
        Z_PARAM_OPTIONAL
        Z_PARAM_STR_OR_NULL(name)
    ZEND_PARSE_PARAMETERS_END();

    if (ZSTR_LEN(string) == 0) {
        php_u8x_throw_value_error(1, "must not be empty");
        RETURN_THROWS();
    }
    encoding = php_u8x_read_encoding(name, 2);
    if (!encoding) {
        RETURN_THROWS();
    }
    code_point = encoding == PHP_U8X_UTF8 ? u8x_get_code_point(PHP_U8X_TEXT(string), NULL)
                                          : (unsigned char)ZSTR_VAL(string)[0];
    if (code_point < 0 || (encoding == PHP_U8X_ASCII && code_point > 0x7F)) {
        RETURN_FALSE;
    }
    RETURN_LONG(code_point);
}

static void return_char(zval *return_value, zend_long code_point)
{
    if (!php_u8x_set_char(return_value, php_u8x_code_point(code_point))) {
        RETURN_FALSE;
    }
    php_u8x_mark_valid(Z_STR_P(return_value));
}

PHP_FUNCTION(u8x_chr)
{
    zend_long code_point;
    zend_string *name = NULL;
    php_u8x_encoding encoding;

    ZEND_PARSE_PARAMETERS_START(1, 2)
        Z_PARAM_LONG(code_point)
        Z_PARAM_OPTIONAL
        Z_PARAM_STR_OR_NULL(name)
    ZEND_PARSE_PARAMETERS_END();

    encoding = php_u8x_read_encoding(name, 2);
    if (!encoding) {
        RETURN_THROWS();
    }
    if (encoding == PHP_U8X_UTF8) {
        return_char(return_value, code_point);
    } else if (code_point >= 0 && code_point <= (encoding == PHP_U8X_8BIT ? 0xFF : 0x7F)) {
        RETVAL_INTERNED_STR(ZSTR_CHAR(code_point));
    } else {
        RETVAL_FALSE;
    }
}

PHP_FUNCTION(u8x_code_points)
{
    php_u8x_rewrite call = {.flags_argument = 2};
    uint32_t *code_points;
    ptrdiff_t count;
    size_t capacity;

    if (!php_u8x_read_string_and_flags(execute_data, &call.input, &call.flags)) {
        RETURN_THROWS();
    }
    capacity = (size_t)u8x_length(PHP_U8X_TEXT(call.input)) + 1;
    code_points = php_u8x_try_items(capacity, sizeof *code_points);
    if (!code_points) {
        return;
    }
    count = u8x_code_points(PHP_U8X_TEXT(call.input), code_points, capacity, call.flags);
    if (count < 0) {
        php_u8x_throw_rewrite_error(&call, (int)count);
    } else if (php_u8x_try_list(return_value, (size_t)count)) {
        ZEND_HASH_FILL_PACKED(Z_ARRVAL_P(return_value)) {
            for (ptrdiff_t i = 0; i < count; i++) {
                ZEND_HASH_FILL_SET_LONG(code_points[i]);
                ZEND_HASH_FILL_NEXT();
            }
        } ZEND_HASH_FILL_END();
    }
    efree(code_points);
}

/* Copies the array's values to `code_points`, or throws. */
static bool gather_code_points(HashTable *array, uint32_t *code_points, size_t *count)
{
    zval *value;

    *count = 0;
    ZEND_HASH_FOREACH_VAL_IND(array, value) {
        ZVAL_DEREF(value);
        if (Z_TYPE_P(value) != IS_LONG) {
            php_u8x_throw_type_error(1, "hold only integers", value);
            return false;
        }
        code_points[(*count)++] = php_u8x_code_point(Z_LVAL_P(value));
    } ZEND_HASH_FOREACH_END();
    return true;
}

static void return_encoded(zval *return_value, const uint32_t *code_points, size_t count,
                           uint32_t flags)
{
    size_t bad_index = 0;
    ptrdiff_t length = u8x_from_code_points(code_points, count, NULL, 0, flags, &bad_index);

    if (length == U8X_ERR_ARGUMENT) {
        php_u8x_throw_flags_error(2);
    } else if (length < 0) {
        php_u8x_throw_error_at("element", bad_index, (int)length);
    } else if (php_u8x_try_result(return_value, (size_t)length)) {
        u8x_from_code_points(code_points, count, Z_STRVAL_P(return_value), (size_t)length + 1,
                             flags, NULL);
        if (!(flags & U8X_KEEP)) {
            php_u8x_mark_valid(Z_STR_P(return_value));
        }
    }
}

PHP_FUNCTION(u8x_from_code_points)
{
    HashTable *array;
    zend_long flags = 0;
    uint32_t *code_points;
    size_t count;

    ZEND_PARSE_PARAMETERS_START(1, 2)
        Z_PARAM_ARRAY_HT(array)
        Z_PARAM_OPTIONAL
        Z_PARAM_LONG(flags)
    ZEND_PARSE_PARAMETERS_END();

    code_points = php_u8x_try_items(zend_hash_num_elements(array), sizeof *code_points);
    if (!code_points) {
        return;
    }
    if (gather_code_points(array, code_points, &count)) {
        return_encoded(return_value, code_points, count, php_u8x_flags(flags));
    }
    efree(code_points);
}

ZEND_METHOD(U8x_StringMultibyte, getCodePoint)
{
    zend_string *string;
    zval *index = NULL;
    zend_long start = 0;
    size_t end;
    int32_t code_point;

    ZEND_PARSE_PARAMETERS_START(1, 2)
        Z_PARAM_STR(string)
        Z_PARAM_OPTIONAL
        Z_PARAM_ZVAL(index)
    ZEND_PARSE_PARAMETERS_END();

    if (index) {
        zval *value = index;

        /* Old callers pass unset variables and numeric strings. */
        ZVAL_DEREF(value);
        if (Z_TYPE_P(value) > IS_STRING) {
            php_u8x_throw_type_error(2, "be of type int", value);
            RETURN_THROWS();
        }
        start = zval_get_long(value);
    }
    if ((zend_ulong)start >= ZSTR_LEN(string)) {
        RETURN_FALSE;
    }
    end = (size_t)start;
    code_point = u8x_get_code_point(PHP_U8X_TEXT(string), &end);
    if (index) {
        ZEND_TRY_ASSIGN_REF_LONG(index, (zend_long)end - 1);
    }
    if (code_point < 0 || !u8x_is_plain_code_point((uint32_t)code_point)) {
        RETURN_FALSE;
    }
    RETURN_LONG(code_point);
}

ZEND_METHOD(U8x_StringMultibyte, getChar)
{
    zend_long code_point;

    ZEND_PARSE_PARAMETERS_START(1, 1)
        Z_PARAM_LONG(code_point)
    ZEND_PARSE_PARAMETERS_END();

    return_char(return_value, code_point);
}
