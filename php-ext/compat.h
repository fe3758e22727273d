/* Gives every supported PHP, 7.4 to 8.5, the same macros. */
#ifndef PHP_U8X_COMPAT_H
#define PHP_U8X_COMPAT_H

#include <stdbool.h>

#include "php.h"

#if PHP_VERSION_ID < 70400
#error "u8x needs PHP 7.4 or later"
#endif

/* Positions and counts pass between PHP and the library without a range check. */
_Static_assert(sizeof(zend_long) == sizeof(ptrdiff_t), "a PHP integer is as wide as a pointer");

#if PHP_VERSION_ID < 80000
/* Left alone, PHP 7 warns about a wrong type and returns null. */
#undef ZEND_PARSE_PARAMETERS_START
#define ZEND_PARSE_PARAMETERS_START(min, max) \
    ZEND_PARSE_PARAMETERS_START_EX(ZEND_PARSE_PARAMS_THROW, min, max)

#define GC_STRING IS_STRING
#define RETURN_THROWS() return
#define Z_PARAM_STR_OR_NULL(dest) Z_PARAM_STR_EX(dest, 1, 0)
#define Z_PARAM_LONG_OR_NULL(dest, is_null) Z_PARAM_LONG_EX(dest, is_null, 1, 0)
#define Z_PARAM_ARRAY_HT_OR_NULL(dest) Z_PARAM_ARRAY_HT_EX(dest, 1, 0)
#endif

/* Coerces argument `number` as a ?string parameter would. */
#if PHP_VERSION_ID < 80100
#define php_u8x_parse_nullable_string(value, dest, number) zend_parse_arg_str(value, dest, 1)
#else
#define php_u8x_parse_nullable_string(value, dest, number) \
    zend_parse_arg_str(value, dest, 1, number)
#endif

#endif
