/* Comparing by equivalence, and keys that do the same. */
#include "result.h"

/* Reads the parameters (string $a, string $b, int $flags = 0) and compares, or throws. */
static bool compare(zend_execute_data *execute_data, int *order)
{
    zend_string *a, *b;
    zend_long flags = 0;

    ZEND_PARSE_PARAMETERS_START(2, 3)
        Z_PARAM_STR(a)
        Z_PARAM_STR(b)
        Z_PARAM_OPTIONAL
        Z_PARAM_LONG(flags)
    ZEND_PARSE_PARAMETERS_END_EX(return false);

    if (u8x_compare(PHP_U8X_TEXT(a), PHP_U8X_TEXT(b), php_u8x_flags(flags), order) != U8X_OK) {
        php_u8x_throw_flags_error(3);
        return false;
    }
    return true;
}

PHP_FUNCTION(u8x_equals)
{
    int order;

    if (compare(execute_data, &order)) {
        RETURN_BOOL(order == 0);
    }
}

PHP_FUNCTION(u8x_compare)
{
    int order;

    if (compare(execute_data, &order)) {
        RETURN_LONG(order);
    }
}

PHP_FUNCTION(u8x_key)
{
    php_u8x_rewrite_with_flags(INTERNAL_FUNCTION_PARAM_PASSTHRU, u8x_key);
}
