/* Turns wrong arguments and the library's error codes into PHP exceptions. */
#ifndef PHP_U8X_ERRORS_H
#define PHP_U8X_ERRORS_H

#include "php_u8x.h"

extern zend_class_entry *php_u8x_text_exception;

/* Throws "function(): Argument #number ($name) problem" as a ValueError. */
ZEND_COLD void php_u8x_throw_value_error(uint32_t number, const char *format, ...)
    ZEND_ATTRIBUTE_FORMAT(printf, 2, 3);

/* The same as a TypeError, for a parameter that PHP's own parsing cannot check. */
ZEND_COLD void php_u8x_throw_type_error(uint32_t number, const char *expected, const zval *given);

/* Throws the ValueError for argument `number`, a set of flags that the library refused. */
ZEND_COLD void php_u8x_throw_flags_error(uint32_t number);

/* Throws a U8x\TextException for a U8X_ERR_* code at some "byte" or "element". */
ZEND_COLD void php_u8x_throw_error_at(const char *unit, size_t offset, int error);

/* The same where the culprit is not the running function. Releases the message. */
ZEND_COLD void php_u8x_throw_text_exception(zend_string *message, size_t offset, int error);

#endif
