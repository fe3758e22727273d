/* Makes a list of the pieces of a string. */
#ifndef PHP_U8X_SPLIT_H
#define PHP_U8X_SPLIT_H

#include "php_u8x.h"

/* mb_str_split refuses longer pieces. */
#define PHP_U8X_LONGEST_PIECE (UINT32_MAX / 4)

/* A function shaped like u8x_split. */
typedef ptrdiff_t (*php_u8x_splitter)(const char *, size_t, size_t, size_t *, size_t);

/* `units` is the string's length in what `split` counts. */
void php_u8x_set_pieces(zval *result, zend_string *string, size_t units, size_t piece_length,
                        php_u8x_splitter split);

#endif
