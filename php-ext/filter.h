/* The u8x.* stream filters. */
#ifndef PHP_U8X_FILTER_H
#define PHP_U8X_FILTER_H

#include "php_u8x.h"

#define PHP_U8X_FILTER_PATTERN "u8x.*"

extern const php_stream_filter_factory php_u8x_filter_factory;

/* Sets up the library's stream as a filter's name and parameter ask, or warns and gives false. */
bool php_u8x_init_stream(void *stream, const char *name, zval *parameter);

/* Whether a filter of this name converts to or from a charset. */
bool php_u8x_converts_charset(const char *name);

#endif
