/* Lets PHP 8.4 and later call the common functions without building a call frame. */
#ifndef PHP_U8X_FRAMELESS_H
#define PHP_U8X_FRAMELESS_H

#include "php_u8x.h"

#define PHP_U8X_FRAMELESS (PHP_VERSION_ID >= 80400)

#if PHP_U8X_FRAMELESS
/* Adds the handlers to a function table that is yet to be registered. */
void php_u8x_add_frameless_handlers(zend_function_entry *functions);

/* Compiled scripts refer to handlers by number, so opcache's files must be told which there are. */
void php_u8x_declare_frameless_handlers(void);
#endif

#endif
