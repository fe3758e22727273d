/* Linked with libu8x.a before -lm. Rust's own sqrt, had it leaked from the archive, sets no errno. */
#include <errno.h>
#include <math.h>

#include "../c/check.h"

int main(void)
{
    volatile double negative = -1.0;

    CHECK_INT(u8x_length(TEXT("√−1")), 3);
    errno = 0;
    CHECK(isnan(sqrt(negative)));
    CHECK_INT(errno, EDOM);
    return check_status();
}
