/* Charset labels as arguments. */
#ifndef PHP_U8X_CHARSET_H
#define PHP_U8X_CHARSET_H

#include "php_u8x.h"

/* The U8X_CHARSET_* that a label in argument `number` names. Throws and gives 0 if none does. */
int php_u8x_read_charset(const zend_string *label, uint32_t number);

#endif
