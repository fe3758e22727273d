/* Assertions for the C tests. A failure is printed and counted, and the test goes on. */
#ifndef CHECK_H
#define CHECK_H

#include <stddef.h>
#include <stdio.h>
#include <string.h>
#include <u8x.h>

/* A string literal as the two arguments `s, len`. */
#define TEXT(literal) literal, sizeof(literal) - 1

#define CHECK(condition) check_int(!!(condition), 1, #condition, __FILE__, __LINE__)
#define CHECK_INT(got, want) check_int((long long)(got), (long long)(want), #got, __FILE__, __LINE__)
/* The first `length` bytes of `buffer` are the literal; `length` may be the call that fills it. */
#define CHECK_TEXT(buffer, length, literal) \
    check_text(buffer, (ptrdiff_t)(length), TEXT(literal), #length, __FILE__, __LINE__)

/* How deep the header says that serialized arrays may nest. */
#define SERIALIZED_DEPTH 4096

static int check_failures;

static inline void check_int(long long got, long long want, const char *what, const char *file, int line)
{
    if (got != want) {
        fprintf(stderr, "%s:%d: %s is %lld, not %lld\n", file, line, what, got, want);
        check_failures++;
    }
}

static inline void check_text(const char *got, ptrdiff_t got_length, const char *want, size_t want_length,
                              const char *what, const char *file, int line)
{
    if (got_length != (ptrdiff_t)want_length) {
        check_int(got_length, (long long)want_length, what, file, line);
    } else if (memcmp(got, want, want_length) != 0) {
        fprintf(stderr, "%s:%d: %s gave \"%.*s\", not \"%s\"\n", file, line, what, (int)got_length, got, want);
        check_failures++;
    }
}

/* Calls `test` once on each backend that this processor has, scalar first. */
static inline void on_each_backend(void (*test)(void))
{
    static const char *const backends[] = {"scalar", "avx2", "avx512", "neon"};

    CHECK_INT(u8x_use_backend("scalar"), U8X_OK);
    for (size_t i = 0; i < sizeof backends / sizeof *backends; i++) {
        if (u8x_use_backend(backends[i]) == U8X_OK)
            test();
        else
            fprintf(stderr, "This processor cannot run the %s backend.\n", backends[i]);
    }
}

/* What main returns. */
static inline int check_status(void)
{
    return check_failures != 0;
}

#endif
