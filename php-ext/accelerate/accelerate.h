/* u8x.accelerate: answers calls of mbstring's and intl's own functions with the library.
 *
 * Each function that is taken over has an "attempt". It either sets the result that the original
 * would, or changes nothing and gives false, and then the original runs. So an attempt never throws
 * or warns, and declines whatever it is not sure of. */
#ifndef PHP_U8X_ACCELERATE_H
#define PHP_U8X_ACCELERATE_H

#include "../php_u8x.h"

/* Takes the functions over, and gives their number. It must run while PHP starts, after mbstring and
 * intl have, and before anything is compiled, disabled or copied for a thread. */
unsigned php_u8x_accelerate(void);

#endif
