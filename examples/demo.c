/* The main job from C: code points, length, substring, case and bad bytes. demo.php does the same.

       cc demo.c $(pkg-config --cflags --libs u8x) -o demo */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <u8x.h>

typedef ptrdiff_t rewriter(const char *s, size_t len, char *dst, size_t cap, uint32_t flags);

/* Every rewriting function is called like snprintf. */
static void show(const char *label, rewriter *rewrite, const char *text, uint32_t flags)
{
    char result[128];
    ptrdiff_t length = rewrite(text, strlen(text), result, sizeof result, flags);

    if (length < 0 || (size_t)length >= sizeof result) {
        fprintf(stderr, "%s: %s\n", label, length < 0 ? u8x_strerror((int)length) : "too long");
        exit(EXIT_FAILURE);
    }
    printf("%-14s%s\n", label, result);
}

int main(void)
{
    const char *text = "Привет, Straße";
    const char *broken = "caf\xE9 noir";
    size_t len = strlen(text), index = 0, offset;
    ptrdiff_t slice_length;
    int i;

    printf("From C: u8x %s, Unicode %s, %s backend\n", u8x_version(), u8x_unicode_version(), u8x_backend());
    printf("text          %s\n", text);
    printf("length        %ld characters in %lu bytes\n", (long)u8x_length(text, len), (unsigned long)len);

    printf("code points  ");
    for (i = 0; i < 3; i++)
        printf(" U+%04lX", (unsigned long)u8x_get_code_point(text, len, &index));
    printf(" ...\n");

    /* A substring is an offset and a length: nothing is copied. */
    slice_length = u8x_substr(text, len, -6, U8X_TO_END, &offset);
    printf("last six      %.*s\n", (int)slice_length, text + offset);

    show("lower", u8x_lower, text, 0);
    show("upper", u8x_upper, text, 0);
    show("Turkish upper", u8x_upper, "istanbul", U8X_LANG_TR);

    if (u8x_validate(broken, strlen(broken), &offset) != U8X_OK)
        printf("bad byte      at offset %lu\n", (unsigned long)offset);
    show("scrubbed", u8x_scrub, broken, 0);
    return 0;
}
