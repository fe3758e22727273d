/* Checking, explaining and mending ill-formed bytes. */
#include "encoding.h"
#include "result.h"

static bool string_conforms(zend_string *string, php_u8x_encoding encoding)
{
    return encoding == PHP_U8X_8BIT ||
           (encoding == PHP_U8X_ASCII ? u8x_is_ascii(PHP_U8X_TEXT(string)) : php_u8x_is_valid(string));
}

/* An array being checked, and how far the check has got. */
typedef struct {
    HashTable *array;
    HashPosition position;
} open_array;

static bool open_for_check(zend_stack *path, HashTable *array)
{
    open_array opened = {.array = array};

    if (GC_IS_RECURSIVE(array)) {
        return false;
    }
    if (!(GC_FLAGS(array) & GC_IMMUTABLE)) {
        GC_PROTECT_RECURSION(array);
    }
    zend_hash_internal_pointer_reset_ex(array, &opened.position);
    zend_stack_push(path, &opened);
    return true;
}

static void close_innermost(zend_stack *path)
{
    const open_array *innermost = zend_stack_top(path);

    if (!(GC_FLAGS(innermost->array) & GC_IMMUTABLE)) {
        GC_UNPROTECT_RECURSION(innermost->array);
    }
    zend_stack_del_top(path);
}

/* Checks keys and values at any depth. The path is on the heap, as input decides that depth. */
static bool array_conforms(HashTable *array, php_u8x_encoding encoding)
{
    zend_stack path;
    bool conforms = true, circular;

    zend_stack_init(&path, sizeof(open_array));
    circular = !open_for_check(&path, array);
    while (!zend_stack_is_empty(&path)) {
        open_array *at = zend_stack_top(&path);
        zval *value = zend_hash_get_current_data_ex(at->array, &at->position);
        zend_string *key = NULL;
        zend_ulong index;

        if (!value || !conforms || circular) {
            close_innermost(&path);
            continue;
        }
        zend_hash_get_current_key_ex(at->array, &key, &index, &at->position);
        zend_hash_move_forward_ex(at->array, &at->position);
        if (Z_TYPE_P(value) == IS_INDIRECT) {
            value = Z_INDIRECT_P(value);
        }
        ZVAL_DEREF(value);
        if (key && !string_conforms(key, encoding)) {
            conforms = false;
        } else if (Z_TYPE_P(value) == IS_STRING) {
            conforms = string_conforms(Z_STR_P(value), encoding);
        } else if (Z_TYPE_P(value) == IS_ARRAY) {
            circular = !open_for_check(&path, Z_ARRVAL_P(value));
        } else {
            conforms = Z_TYPE_P(value) <= IS_DOUBLE;
        }
    }
    zend_stack_destroy(&path);
    if (circular) {
        php_error_docref(NULL, E_WARNING, "Cannot check an array that contains itself");
    }
    return conforms && !circular;
}

PHP_FUNCTION(u8x_check_encoding)
{
    zval *value = NULL;
    zend_string *string = NULL, *name = NULL;
    php_u8x_encoding encoding;

    ZEND_PARSE_PARAMETERS_START(0, 2)
        Z_PARAM_OPTIONAL
        Z_PARAM_ZVAL(value)
        Z_PARAM_STR_OR_NULL(name)
    ZEND_PARSE_PARAMETERS_END();

    if (value && Z_TYPE_P(value) != IS_ARRAY && !php_u8x_parse_nullable_string(value, &string, 1)) {
        if (!EG(exception)) {
            php_u8x_throw_type_error(1, "be of type array|string|null", value);
        }
        RETURN_THROWS();
    }
    encoding = php_u8x_read_encoding(name, 2);
    if (!encoding) {
        RETURN_THROWS();
    }
    if (string) {
        RETURN_BOOL(string_conforms(string, encoding));
    }
    if (value && Z_TYPE_P(value) == IS_ARRAY) {
        RETURN_BOOL(array_conforms(Z_ARRVAL_P(value), encoding));
    }
    /* mbstring answers whether its own conversions of request input met bad bytes. */
    php_error_docref(NULL, E_DEPRECATED,
                     "Calling u8x_check_encoding() without argument is deprecated");
    RETURN_TRUE;
}

static ptrdiff_t write_scrubbed(php_u8x_rewrite *call, char *dst, size_t cap)
{
    return u8x_scrub(PHP_U8X_TEXT(call->input), dst, cap, 0);
}

PHP_FUNCTION(u8x_scrub)
{
    php_u8x_rewrite call = {.write = write_scrubbed};
    php_u8x_encoding encoding = php_u8x_read_string_and_encoding(execute_data, &call.input);

    if (!encoding) {
        RETURN_THROWS();
    }
    if (string_conforms(call.input, encoding)) {
        RETVAL_STR_COPY(call.input);
    } else if (encoding == PHP_U8X_ASCII) {
        php_u8x_answer_for_bytes(INTERNAL_FUNCTION_PARAM_PASSTHRU, encoding, 2, PHP_U8X_ACTS_ON_BAD_BYTES);
    } else {
        php_u8x_set_rewritten(return_value, &call);
    }
}

PHP_FUNCTION(u8x_diagnose)
{
    zend_string *string = php_u8x_read_string(execute_data);
    size_t offset, end;
    int reason;

    if (!string) {
        RETURN_THROWS();
    }
    reason = u8x_validate(PHP_U8X_TEXT(string), &offset);
    if (reason == U8X_OK) {
        php_u8x_mark_valid(string);
        RETURN_NULL();
    }
    end = offset;
    u8x_get_code_point(PHP_U8X_TEXT(string), &end);
    array_init(return_value);
    add_assoc_long(return_value, "offset", (zend_long)offset);
    add_assoc_long(return_value, "length", (zend_long)(end - offset));
    add_assoc_string(return_value, "reason", u8x_strerror(reason));
}
