/* What every file of the extension needs: PHP, the C library and the module entry. */
#ifndef PHP_U8X_H
#define PHP_U8X_H

#ifdef HAVE_CONFIG_H
#include "config.h"
#endif

#include "php.h"

#include "compat.h"
#include "u8x.h"

extern zend_module_entry u8x_module_entry;
#define phpext_u8x_ptr &u8x_module_entry

#define PHP_U8X_VERSION U8X_VERSION

#if defined(ZTS) && defined(COMPILE_DL_U8X)
ZEND_TSRMLS_CACHE_EXTERN()
#endif

#endif
