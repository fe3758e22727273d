/* The module: registration, request hooks and phpinfo(). */
#include "php_u8x.h"

#include "ext/spl/spl_exceptions.h"
#include "ext/standard/info.h"

#include "accelerate/accelerate.h"
#include "errors.h"
#include "filter.h"
#include "positions.h"

#if PHP_VERSION_ID >= 80000
#include "u8x_arginfo.h"
#else
#include "u8x_legacy_arginfo.h"
#endif

ZEND_DECLARE_MODULE_GLOBALS(u8x)

PHP_INI_BEGIN()
    PHP_INI_ENTRY_EX("u8x.accelerate", "0", PHP_INI_SYSTEM, NULL, zend_ini_boolean_displayer_cb)
PHP_INI_END()

static unsigned accelerated_functions;

static PHP_GINIT_FUNCTION(u8x)
{
#if defined(ZTS) && defined(COMPILE_DL_U8X)
    ZEND_TSRMLS_CACHE_UPDATE();
#endif
    memset(u8x_globals, 0, sizeof *u8x_globals);
}

static PHP_MINIT_FUNCTION(u8x)
{
    REGISTER_INI_ENTRIES();
    /* After dl(), the module is unloaded again while the functions that it took over stay. */
    accelerated_functions =
        INI_BOOL("u8x.accelerate") && type == MODULE_PERSISTENT ? php_u8x_accelerate() : 0;
    register_u8x_symbols(module_number);
    register_class_U8x_StringMultibyte();
    php_u8x_text_exception = register_class_U8x_TextException(spl_ce_UnexpectedValueException);
    return php_stream_filter_register_factory(PHP_U8X_FILTER_PATTERN, &php_u8x_filter_factory);
}

static PHP_MSHUTDOWN_FUNCTION(u8x)
{
    UNREGISTER_INI_ENTRIES();
    php_stream_filter_unregister_factory(PHP_U8X_FILTER_PATTERN);
    return SUCCESS;
}

static PHP_RINIT_FUNCTION(u8x)
{
#if defined(ZTS) && defined(COMPILE_DL_U8X)
    ZEND_TSRMLS_CACHE_UPDATE();
#endif
    php_u8x_positions_begin_request();
    return SUCCESS;
}

static PHP_RSHUTDOWN_FUNCTION(u8x)
{
    php_u8x_positions_end_request();
    return SUCCESS;
}

static PHP_MINFO_FUNCTION(u8x)
{
    char count[MAX_LENGTH_OF_LONG];

    snprintf(count, sizeof count, "%u", accelerated_functions);
    php_info_print_table_start();
    php_info_print_table_row(2, "u8x support", "enabled");
    php_info_print_table_row(2, "Version", u8x_version());
    php_info_print_table_row(2, "Unicode version", u8x_unicode_version());
    php_info_print_table_row(2, "Backend", u8x_backend());
    php_info_print_table_row(2, "Accelerated functions", count);
    php_info_print_table_end();
    DISPLAY_INI_ENTRIES();
}

static void return_fact(INTERNAL_FUNCTION_PARAMETERS, const char *fact)
{
    ZEND_PARSE_PARAMETERS_NONE();
    RETURN_STRING(fact);
}

PHP_FUNCTION(u8x_version)
{
    return_fact(INTERNAL_FUNCTION_PARAM_PASSTHRU, u8x_version());
}

PHP_FUNCTION(u8x_unicode_version)
{
    return_fact(INTERNAL_FUNCTION_PARAM_PASSTHRU, u8x_unicode_version());
}

PHP_FUNCTION(u8x_backend)
{
    return_fact(INTERNAL_FUNCTION_PARAM_PASSTHRU, u8x_backend());
}

/* The optional ones must start first, whatever the order in php.ini, to be taken over. */
static const zend_module_dep dependencies[] = {
    ZEND_MOD_REQUIRED("spl") ZEND_MOD_OPTIONAL("mbstring") ZEND_MOD_OPTIONAL("intl") ZEND_MOD_END};

zend_module_entry u8x_module_entry = {
    STANDARD_MODULE_HEADER_EX,
    NULL,
    dependencies,
    "u8x",
    ext_functions,
    PHP_MINIT(u8x),
    PHP_MSHUTDOWN(u8x),
    PHP_RINIT(u8x),
    PHP_RSHUTDOWN(u8x),
    PHP_MINFO(u8x),
    PHP_U8X_VERSION,
    PHP_MODULE_GLOBALS(u8x),
    PHP_GINIT(u8x),
    NULL,
    NULL,
    STANDARD_MODULE_PROPERTIES_EX,
};

#ifdef COMPILE_DL_U8X
#ifdef ZTS
ZEND_TSRMLS_CACHE_DEFINE()
#endif
ZEND_GET_MODULE(u8x)
#endif
