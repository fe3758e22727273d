/* Linked with libu8x.a and the archive of neighbour.rs; each keeps its own runtime. */
#include "../c/check.h"

int neighbour_digits(int number);

int main(void)
{
    char out[32];

    CHECK_INT(neighbour_digits(1251), 4);
    CHECK_INT(neighbour_digits(-1), -1);
    CHECK_TEXT(out, u8x_lower(TEXT("СОСЕД"), out, sizeof out, 0), "сосед");
    return check_status();
}
