/* Guessing a charset, and repairing text that was decoded with the wrong one. */
#include "charset.h"
#include "result.h"

/* Fills `charsets` from an array of labels, or throws. */
static bool gather_candidates(HashTable *labels, int *charsets, size_t *count)
{
    zval *label;

    ZEND_HASH_FOREACH_VAL_IND(labels, label) {
        ZVAL_DEREF(label);
        if (Z_TYPE_P(label) != IS_STRING) {
            php_u8x_throw_type_error(2, "hold only strings", label);
            return false;
        }
        charsets[*count] = php_u8x_read_charset(Z_STR_P(label), 2);
        if (!charsets[(*count)++]) {
            return false;
        }
    } ZEND_HASH_FOREACH_END();

    if (*count == 0) {
        php_u8x_throw_value_error(2, "must not be empty");
    }
    return *count > 0;
}

static void return_guess(zval *return_value, const zend_string *string, const int *candidates,
                         size_t count, zval *confidence_out)
{
    double confidence;
    int charset = u8x_detect(PHP_U8X_TEXT(string), candidates, count, &confidence);

    if (charset < 0) {
        php_u8x_throw_value_error(2, "must hold only charsets that can be detected");
        RETURN_THROWS();
    }
    if (confidence_out) {
        ZEND_TRY_ASSIGN_REF_DOUBLE(confidence_out, confidence);
    }
    RETURN_STRING(u8x_charset_name(charset));
}

PHP_FUNCTION(u8x_detect)
{
    zend_string *string;
    HashTable *labels = NULL;
    zval *confidence = NULL;
    int *candidates;
    size_t count = 0;

    ZEND_PARSE_PARAMETERS_START(1, 3)
        Z_PARAM_STR(string)
        Z_PARAM_OPTIONAL
        Z_PARAM_ARRAY_HT_OR_NULL(labels)
        Z_PARAM_ZVAL(confidence)
    ZEND_PARSE_PARAMETERS_END();

    if (!labels) {
        return_guess(return_value, string, NULL, 0, confidence);
        return;
    }
    candidates = safe_emalloc(zend_hash_num_elements(labels), sizeof *candidates, 0);
    if (gather_candidates(labels, candidates, &count)) {
        return_guess(return_value, string, candidates, count, confidence);
    }
    efree(candidates);
}

static ptrdiff_t write_repaired(php_u8x_rewrite *call, char *dst, size_t cap)
{
    ptrdiff_t length = u8x_repair(PHP_U8X_TEXT(call->input), dst, cap, call->flags);

    if (length < 0) {
        u8x_repair_steps(PHP_U8X_TEXT(call->input), NULL, 0, call->flags, &call->error_offset);
    }
    return length;
}

static void assign_step_names(zval *reference, const php_u8x_rewrite *call)
{
    int steps[U8X_REPAIR_MAX_STEPS];
    ptrdiff_t count = u8x_repair_steps(PHP_U8X_TEXT(call->input), steps, U8X_REPAIR_MAX_STEPS,
                                       call->flags, NULL);
    zval names;

    array_init(&names);
    for (ptrdiff_t i = 0; i < count; i++) {
        add_next_index_string(&names, u8x_repair_step_name(steps[i]));
    }
    ZEND_TRY_ASSIGN_REF_ARR(reference, Z_ARR(names));
}

PHP_FUNCTION(u8x_repair)
{
    php_u8x_rewrite call = {.write = write_repaired, .flags_argument = 2, .reports_offset = true};
    zend_long flags = 0;
    zval *steps = NULL;

    ZEND_PARSE_PARAMETERS_START(1, 3)
        Z_PARAM_STR(call.input)
        Z_PARAM_OPTIONAL
        Z_PARAM_LONG(flags)
        Z_PARAM_ZVAL(steps)
    ZEND_PARSE_PARAMETERS_END();

    call.flags = php_u8x_flags(flags);
    php_u8x_set_rewritten(return_value, &call);
    if (steps && !EG(exception)) {
        assign_step_names(steps, &call);
    }
}
