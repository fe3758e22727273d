/* Loads the library named by its argument, calls it and unloads it, twice over. */
#include <dlfcn.h>

#include "../c/check.h"

int main(int argc, char **argv)
{
    CHECK_INT(argc, 2);
    for (int round = 0; round < 2; round++) {
        ptrdiff_t (*upper)(const char *, size_t, char *, size_t, uint32_t);
        char out[32];
        void *library = dlopen(argv[1], RTLD_NOW | RTLD_LOCAL);

        if (!library || !(*(void **)&upper = dlsym(library, "u8x_upper"))) {
            fprintf(stderr, "%s\n", dlerror());
            return 1;
        }
        CHECK_TEXT(out, upper(TEXT("ёж ß"), out, sizeof out, 0), "ЁЖ SS");
        CHECK_INT(dlclose(library), 0);
        CHECK(dlopen(argv[1], RTLD_NOW | RTLD_NOLOAD) == NULL);
    }
    return check_status();
}
