/* Which characters the host treats as the library does. */
#ifndef PHP_U8X_AGREEMENT_H
#define PHP_U8X_AGREEMENT_H

#include "../php_u8x.h"

typedef enum {
    PHP_U8X_ON_CASE = 1,
    PHP_U8X_ON_WIDTH = 2,
    PHP_U8X_ON_NORMALIZATION = 4,
    PHP_U8X_ON_GRAPHEMES = 8,
    PHP_U8X_ON_SEARCH = 16,
} php_u8x_subject;

void php_u8x_start_agreement(void);

/* Asks the host about one character. */
bool php_u8x_probe(php_u8x_subject subject, uint32_t code_point);

/* Whether the text is valid, and the host agrees on each of its characters. */
bool php_u8x_host_agrees(php_u8x_subject subject, const char *text, size_t length);

#endif
