/* U8x\TextException, and argument errors worded as PHP 8 words them. */
#include "errors.h"

#include "zend_exceptions.h"

zend_class_entry *php_u8x_text_exception;

static zend_class_entry *value_error_class(void)
{
#if PHP_VERSION_ID >= 80000
    return zend_ce_value_error;
#else
    /* Declaring the class here would clash with polyfills, so use theirs if there is one. */
    zend_string *name = zend_string_init(ZEND_STRL("ValueError"), 0);
    zend_class_entry *polyfill = zend_lookup_class(name);

    zend_string_release(name);
    return polyfill && instanceof_function(polyfill, zend_ce_error) ? polyfill : zend_ce_error;
#endif
}

static void throw_argument_error(zend_class_entry *class, uint32_t number, const char *problem)
{
    const zend_internal_function *function = &EG(current_execute_data)->func->internal_function;
    const char *separator;
    const char *scope = get_active_class_name(&separator);

    zend_throw_error(class, "%s%s%s(): Argument #%u ($%s) %s", scope, separator,
                     get_active_function_name(), number, function->arg_info[number - 1].name,
                     problem);
}

void php_u8x_throw_value_error(uint32_t number, const char *format, ...)
{
    va_list arguments;
    char *problem;

    va_start(arguments, format);
    zend_vspprintf(&problem, 0, format, arguments);
    va_end(arguments);
    throw_argument_error(value_error_class(), number, problem);
    efree(problem);
}

void php_u8x_throw_type_error(uint32_t number, const char *expected, const zval *given)
{
    char *problem;

    zend_spprintf(&problem, 0, "must %s, %s given", expected, zend_zval_type_name(given));
    throw_argument_error(zend_ce_type_error, number, problem);
    efree(problem);
}

void php_u8x_throw_flags_error(uint32_t number)
{
    php_u8x_throw_value_error(
        number, "must hold only flags that this function takes and that do not contradict");
}

void php_u8x_throw_error_at(const char *unit, size_t offset, int error)
{
    php_u8x_throw_text_exception(zend_strpprintf(0, "%s(): At %s %zu: %s",
                                                 get_active_function_name(), unit, offset,
                                                 u8x_strerror(error)),
                                 offset, error);
}

void php_u8x_throw_text_exception(zend_string *message, size_t offset, int error)
{
    zend_object *exception = zend_throw_exception(php_u8x_text_exception, ZSTR_VAL(message), error);
#if PHP_VERSION_ID >= 80000
    zend_object *target = exception;
#else
    zval holder, *target = &holder;

    ZVAL_OBJ(target, exception);
#endif
    zend_update_property_long(php_u8x_text_exception, target, ZEND_STRL("offset"),
                              (zend_long)offset);
    zend_string_release(message);
}

ZEND_METHOD(U8x_TextException, getOffset)
{
    zval scratch;
#if PHP_VERSION_ID >= 80000
    zend_object *self = Z_OBJ_P(ZEND_THIS);
#else
    zval *self = ZEND_THIS;
#endif

    ZEND_PARSE_PARAMETERS_NONE();
    RETURN_LONG(zval_get_long(
        zend_read_property(php_u8x_text_exception, self, ZEND_STRL("offset"), 1, &scratch)));
}
