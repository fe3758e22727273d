/* Alphabetical order: comparing, sort keys, and sorting arrays. */
#include "arguments.h"
#include "result.h"

/* Reads argument `number`, the name of a locale. Throws and gives a negative number if it is none. */
static int read_locale(const zend_string *name, uint32_t number)
{
    /* usort() passes the same name over and over, and looking it up costs more than a comparison. */
    ZEND_TLS struct {
        char name[32];
        size_t length;
        int locale;
    } last;
    int locale;

    if (!name) {
        name = ZSTR_EMPTY_ALLOC();
    }
    if (last.length && ZSTR_LEN(name) == last.length && !memcmp(ZSTR_VAL(name), last.name, last.length)) {
        return last.locale;
    }
    if (ZSTR_LEN(name) == 0 && *u8x_collation_version()) {
        return U8X_LOCALE_ROOT;
    }
    locale = php_u8x_has_nul(name) ? U8X_ERR_ARGUMENT : u8x_locale(ZSTR_VAL(name));
    if (locale == U8X_ERR_UNSUPPORTED) {
        php_u8x_throw_value_error(number, "must name an order that this library has, \"%s\" given",
                                  ZSTR_VAL(name));
    } else if (locale < 0) {
        php_u8x_throw_value_error(number, "must be a locale's name, such as \"sv\" or \"de_AT\"");
    } else if (ZSTR_LEN(name) <= sizeof last.name) {
        memcpy(last.name, ZSTR_VAL(name), ZSTR_LEN(name));
        last.length = ZSTR_LEN(name);
        last.locale = locale;
    }
    return locale;
}

PHP_FUNCTION(u8x_collate)
{
    zend_string *a, *b, *name = NULL;
    zend_long flags = 0;
    int locale, order;

    ZEND_PARSE_PARAMETERS_START(2, 4)
        Z_PARAM_STR(a)
        Z_PARAM_STR(b)
        Z_PARAM_OPTIONAL
        Z_PARAM_STR(name)
        Z_PARAM_LONG(flags)
    ZEND_PARSE_PARAMETERS_END();

    if ((locale = read_locale(name, 3)) < 0) {
        RETURN_THROWS();
    }
    if (u8x_collate(locale, PHP_U8X_TEXT(a), PHP_U8X_TEXT(b), php_u8x_flags(flags), &order) != U8X_OK) {
        php_u8x_throw_flags_error(4);
        RETURN_THROWS();
    }
    RETURN_LONG(order);
}

static ptrdiff_t write_sort_key(php_u8x_rewrite *call, char *dst, size_t cap)
{
    return u8x_sort_key(call->selector, PHP_U8X_TEXT(call->input), dst, cap, call->flags);
}

PHP_FUNCTION(u8x_sort_key)
{
    php_u8x_rewrite call = {.write = write_sort_key, .flags_argument = 3, .writes_other_bytes = true};
    zend_string *name = NULL;
    zend_long flags = 0;

    ZEND_PARSE_PARAMETERS_START(1, 3)
        Z_PARAM_STR(call.input)
        Z_PARAM_OPTIONAL
        Z_PARAM_STR(name)
        Z_PARAM_LONG(flags)
    ZEND_PARSE_PARAMETERS_END();

    if ((call.selector = read_locale(name, 2)) < 0) {
        RETURN_THROWS();
    }
    call.flags = php_u8x_flags(flags);
    call.expected_growth = ZSTR_LEN(call.input) / 2;
    php_u8x_set_rewritten(return_value, &call);
}

PHP_FUNCTION(u8x_collation_version)
{
    ZEND_PARSE_PARAMETERS_NONE();
    RETURN_STRING(u8x_collation_version());
}

typedef struct {
    zval *value;
    zend_string *text, *key;
    zend_ulong index;
} element;

/* The arrays of one sort, in one allocation that starts with `elements`. */
typedef struct {
    element *elements;
    const char **strings;
    size_t *lengths, *order;
    void *scratch;
    size_t count;
} sorting;

static bool allocate_sorting(sorting *work, size_t count)
{
    size_t each = sizeof(element) + sizeof(char *) + 2 * sizeof(size_t) + U8X_SORT_SCRATCH_SIZE(1);

    if (!(work->elements = php_u8x_try_block(zend_safe_address_guarded(count + 1, each, 0)))) {
        return false;
    }
    work->strings = (const char **)(work->elements + count);
    work->lengths = (size_t *)(work->strings + count);
    work->order = work->lengths + count;
    work->scratch = work->order + count;
    work->count = 0;
    return true;
}

/* Makes a string of each value, as SORT_STRING does. That may run any code, and throw. */
static bool read_elements(sorting *work, HashTable *array)
{
    zend_ulong index;
    zend_string *key;
    zval *value;

    ZEND_HASH_FOREACH_KEY_VAL(array, index, key, value) {
        zend_string *text = zval_try_get_string(value);

        if (!text) {
            return false;
        }
        work->strings[work->count] = ZSTR_VAL(text);
        work->lengths[work->count] = ZSTR_LEN(text);
        work->elements[work->count++] = (element){value, text, key, index};
    } ZEND_HASH_FOREACH_END();
    return !EG(exception) && !php_u8x_out_of_memory();
}

static bool make_sorted(zval *sorted, const sorting *work, const HashTable *original, bool keeps_keys)
{
    HashTable *array;

    if (keeps_keys) {
        array_init_size(sorted, (uint32_t)work->count);
        zend_hash_real_init_mixed(Z_ARRVAL_P(sorted));
    } else if (!php_u8x_try_list(sorted, work->count)) {
        return false;
    }
    array = Z_ARRVAL_P(sorted);
    for (size_t i = 0; i < work->count; i++) {
        const element *next = &work->elements[work->order[i]];

        Z_TRY_ADDREF_P(next->value);
        if (!keeps_keys) {
            zend_hash_next_index_insert_new(array, next->value);
        } else if (next->key) {
            zend_hash_add_new(array, next->key, next->value);
        } else {
            zend_hash_index_add_new(array, next->index, next->value);
        }
    }
    if (keeps_keys) {
        array->nNextFreeElement = original->nNextFreeElement;
    }
    return true;
}

/* The variable gets a new array as the last step, so whatever throws leaves it as it was. */
static void sort_array(INTERNAL_FUNCTION_PARAMETERS, bool keeps_keys)
{
    zval *argument, original, sorted;
    zend_string *name = NULL;
    zend_long flags = 0;
    sorting work;
    size_t count;
    int locale;

    ZEND_PARSE_PARAMETERS_START(1, 3)
        Z_PARAM_ARRAY_EX2(argument, 0, 1, 0)
        Z_PARAM_OPTIONAL
        Z_PARAM_STR(name)
        Z_PARAM_LONG(flags)
    ZEND_PARSE_PARAMETERS_END();

    if ((locale = read_locale(name, 2)) < 0) {
        RETURN_THROWS();
    }
    if (u8x_sort(locale, NULL, NULL, 0, NULL, NULL, 0, php_u8x_flags(flags)) != U8X_OK) {
        php_u8x_throw_flags_error(3);
        RETURN_THROWS();
    }
    /* A __toString() of the locale may have changed the variable. */
    if (Z_TYPE_P(argument) != IS_ARRAY) {
        php_u8x_throw_type_error(1, "be of type array", argument);
        RETURN_THROWS();
    }
    count = zend_hash_num_elements(Z_ARRVAL_P(argument));
    if (!allocate_sorting(&work, count)) {
        return;
    }
    /* With this reference, a __toString() that changes the variable gets a copy to change. */
    ZVAL_COPY(&original, argument);
    if (Z_ARRVAL(original) == &EG(symbol_table)) {
        /* Before PHP 8.1, $GLOBALS is changed in place all the same. */
        SEPARATE_ARRAY(&original);
    }
    if (read_elements(&work, Z_ARRVAL(original))) {
        u8x_sort(locale, work.strings, work.lengths, work.count, work.order, work.scratch,
                 U8X_SORT_SCRATCH_SIZE(work.count), php_u8x_flags(flags));
        if (make_sorted(&sorted, &work, Z_ARRVAL(original), keeps_keys)) {
            ZEND_TRY_ASSIGN_REF_ARR(ZEND_CALL_ARG(execute_data, 1), Z_ARRVAL(sorted));
            RETVAL_TRUE;
        }
    }
    for (size_t i = 0; i < work.count; i++) {
        zend_string_release(work.elements[i].text);
    }
    efree(work.elements);
    zval_ptr_dtor(&original);
}

PHP_FUNCTION(u8x_sort)
{
    sort_array(INTERNAL_FUNCTION_PARAM_PASSTHRU, false);
}

PHP_FUNCTION(u8x_asort)
{
    sort_array(INTERNAL_FUNCTION_PARAM_PASSTHRU, true);
}
