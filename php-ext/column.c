/* Judging what a column of a database holds, and converting its values. */
#include "charset.h"
#include "result.h"

#include "zend_interfaces.h"

ZEND_COLD static void throw_declared_error(const zend_string *declared)
{
    php_u8x_throw_value_error(2, "must be the server's name for a known charset, \"%s\" given",
                              ZSTR_VAL(declared));
}

/* Throws and gives false unless `value` is a string or null. */
static bool add_value(void *column, zval *value)
{
    ZVAL_DEREF(value);
    if (Z_TYPE_P(value) == IS_STRING) {
        u8x_column_add(column, PHP_U8X_TEXT(Z_STR_P(value)));
    } else if (Z_TYPE_P(value) != IS_NULL) {
        php_u8x_throw_type_error(1, "hold only strings and nulls", value);
    }
    return !EG(exception);
}

static void add_array(void *column, HashTable *values)
{
    zval *value;

    ZEND_HASH_FOREACH_VAL_IND(values, value) {
        if (!add_value(column, value)) {
            return;
        }
    } ZEND_HASH_FOREACH_END();
}

/* Any step may run PHP code, which may throw. */
static void add_traversable(void *column, zval *values)
{
    zend_object_iterator *iterator = Z_OBJCE_P(values)->get_iterator(Z_OBJCE_P(values), values, 0);

    if (!iterator) {
        return;
    }
    if (!EG(exception) && iterator->funcs->rewind) {
        iterator->funcs->rewind(iterator);
    }
    while (!EG(exception) && iterator->funcs->valid(iterator) == SUCCESS && !EG(exception)) {
        zval *value = iterator->funcs->get_current_data(iterator);

        if (!value || EG(exception) || !add_value(column, value)) {
            break;
        }
        iterator->index++;
        iterator->funcs->move_forward(iterator);
    }
    zend_iterator_dtor(iterator);
}

PHP_FUNCTION(u8x_column_judge)
{
    zval *values, *reading_out = NULL;
    zend_string *declared, *label = NULL;
    char reading[U8X_COLUMN_READING_CAP];
    int neighbour = U8X_CHARSET_AUTO, judgement;
    void *column;

    ZEND_PARSE_PARAMETERS_START(2, 4)
        Z_PARAM_ZVAL(values)
        Z_PARAM_STR(declared)
        Z_PARAM_OPTIONAL
        Z_PARAM_ZVAL(reading_out)
        Z_PARAM_STR_OR_NULL(label)
    ZEND_PARSE_PARAMETERS_END();

    if (!zend_is_iterable(values)) {
        php_u8x_throw_type_error(1, "be of type Traversable|array", values);
        RETURN_THROWS();
    }
    if (label && !(neighbour = php_u8x_read_charset(label, 4))) {
        RETURN_THROWS();
    }
    column = emalloc(u8x_column_size());
    if (php_u8x_has_nul(declared) || u8x_column_init(column, u8x_column_size(), ZSTR_VAL(declared)) < 0) {
        throw_declared_error(declared);
    } else if (Z_TYPE_P(values) == IS_ARRAY) {
        add_array(column, Z_ARRVAL_P(values));
    } else {
        add_traversable(column, values);
    }
    judgement = EG(exception) ? 0 : u8x_column_judge(column, neighbour, reading, sizeof reading);
    efree(column);

    if (judgement < 0) {
        php_u8x_throw_value_error(4, "must be a charset of text");
    } else if (judgement > 0) {
        if (reading_out) {
            ZEND_TRY_ASSIGN_REF_STRING(reading_out, reading);
        }
        RETURN_LONG(judgement);
    }
}

typedef struct {
    zend_string *declared, *reading;
} column_names;

static ptrdiff_t write_value(php_u8x_rewrite *call, char *dst, size_t cap)
{
    const column_names *names = call->context;

    return u8x_column_convert(ZSTR_VAL(names->declared), ZSTR_VAL(names->reading),
                              PHP_U8X_TEXT(call->input), dst, cap, call->flags,
                              &call->error_offset);
}

static bool are_known(const char *declared, const char *reading)
{
    return u8x_column_convert(declared, reading, NULL, 0, NULL, 0, 0, NULL) >= 0;
}

PHP_FUNCTION(u8x_column_convert)
{
    column_names names;
    php_u8x_rewrite call = {
        .write = write_value,
        .flags_argument = 4,
        .context = &names,
        .writes_other_bytes = true,
        .reports_offset = true,
    };
    zend_long flags = 0;

    ZEND_PARSE_PARAMETERS_START(3, 4)
        Z_PARAM_STR(call.input)
        Z_PARAM_STR(names.declared)
        Z_PARAM_STR(names.reading)
        Z_PARAM_OPTIONAL
        Z_PARAM_LONG(flags)
    ZEND_PARSE_PARAMETERS_END();

    if (php_u8x_has_nul(names.declared) || !are_known(ZSTR_VAL(names.declared), "binary")) {
        throw_declared_error(names.declared);
        RETURN_THROWS();
    }
    if (php_u8x_has_nul(names.reading) || !are_known("binary", ZSTR_VAL(names.reading))) {
        php_u8x_throw_value_error(3, "must be a charset or a reading of a column, \"%s\" given",
                                  ZSTR_VAL(names.reading));
        RETURN_THROWS();
    }
    call.flags = php_u8x_flags(flags);
    call.expected_growth = ZSTR_LEN(call.input);
    php_u8x_set_rewritten(return_value, &call);
}
