/* Lengths, offsets and results past 2^32. The text is one block mapped many times over, so it takes
   little memory; only its last block differs. */
#define _GNU_SOURCE
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

#include "../c/check.h"

#define BLOCK ((size_t)1 << 20)
#define BLOCKS ((size_t)4100)
#define LENGTH (BLOCK * BLOCKS)
/* Every block opens with two letters of two bytes each. The rest is ASCII, bar the text's end. */
#define OPENING "Ёж"
#define ENDING " Конец"
#define CHARACTERS (LENGTH - 2 * BLOCKS - 5)

static char *text, *out;

/* Maps `blocks` blocks. All but the last eight, which hold the 4 GiB mark, are the same memory. */
static char *map_repeating(size_t blocks)
{
    int file = memfd_create("block", 0);
    char *start = mmap(NULL, blocks * BLOCK, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    int failed = file < 0 || start == MAP_FAILED || ftruncate(file, BLOCK) != 0;

    for (size_t i = 0; i < blocks && !failed; i++) {
        int sharing = i + 8 < blocks ? MAP_SHARED | MAP_POPULATE : MAP_PRIVATE;
        failed = mmap(start + i * BLOCK, BLOCK, PROT_READ | PROT_WRITE, sharing | MAP_FIXED, file, 0) == MAP_FAILED;
    }
    if (failed) {
        perror("cannot map the text");
        exit(1);
    }
    return start;
}

static void validation_and_counting(void)
{
    size_t offset = 0;

    CHECK_INT(u8x_length(text, LENGTH), CHARACTERS);
    CHECK_INT(u8x_substr(text, LENGTH, CHARACTERS - 5, 2, &offset), 4);
    CHECK_INT(offset, LENGTH - 10);
    CHECK_INT(u8x_validate(text, LENGTH - 1, &offset), U8X_ERR_INCOMPLETE);
    CHECK_INT(offset, LENGTH - 2);
}

static void measuring_and_searching(void)
{
    size_t index = LENGTH - 2;

    CHECK_INT(u8x_get_code_point(text, LENGTH, &index), 0x446);
    CHECK_INT(index, LENGTH);
    CHECK_INT(u8x_grapheme_length(text, LENGTH), CHARACTERS);
    CHECK_INT(u8x_width(text, LENGTH), CHARACTERS);
    CHECK_INT(u8x_find(text, LENGTH, TEXT("Конец"), 0, 0, NULL), LENGTH - 10);
    CHECK_INT(u8x_find(text, LENGTH, TEXT("КОНЕЦ"), 0, U8X_IGNORE_CASE, NULL), LENGTH - 10);
}

/* The call returns `length` and its output ends in the literal. */
#define CHECK_RESULT(call, length, ending) \
    do { \
        memset(out + (length) - 16, '#', 17); \
        CHECK_INT(call, length); \
        CHECK(strcmp(out + (length) - strlen(ending), ending) == 0); \
    } while (0)

static void rewriting(void)
{
    const size_t cap = LENGTH + 1;
    size_t offset = 0;

    CHECK_RESULT(u8x_upper(text, LENGTH, out, cap, 0), LENGTH, "A КОНЕЦ");
    CHECK_RESULT(u8x_normalize(U8X_NFC, text, LENGTH, out, cap, 0), LENGTH, "a Конец");
    CHECK_RESULT(u8x_sanitize(text, LENGTH, out, cap, 0), LENGTH, "a Конец");
    CHECK_RESULT(u8x_from_utf8(U8X_CHARSET_CP1251, text, LENGTH, out, cap, 0, NULL), CHARACTERS, "a \xCA\xEE\xED\xE5\xF6");
    CHECK_INT(u8x_from_utf8(U8X_CHARSET_CP1251, text, LENGTH - 1, out, cap, 0, &offset), U8X_ERR_INCOMPLETE);
    CHECK_INT(offset, LENGTH - 2);
    /* Measured only. Ё decomposes into four bytes, and Latin-1 doubles each byte above 7F. */
    CHECK_INT(u8x_normalize(U8X_NFD, text, LENGTH, NULL, 0, 0), LENGTH + 2 * BLOCKS);
    CHECK_INT(u8x_to_utf8(U8X_CHARSET_ISO8859_1, text, LENGTH, NULL, 0, 0, NULL), LENGTH + 4 * BLOCKS + 10);
}

static void a_stream_counts_across_its_pieces(void)
{
    static char stream[1 << 16];
    uint64_t offset = 0;

    CHECK_INT(u8x_stream_init_validate(stream, sizeof stream, 0), U8X_OK);
    for (size_t i = 0; i < BLOCKS; i++) {
        size_t index = 0;
        CHECK_INT(u8x_stream_feed(stream, text + i * BLOCK, BLOCK - (i == BLOCKS - 1), &index, NULL, 0, NULL), 0);
    }
    CHECK_INT(u8x_stream_finish(stream, NULL, 0, &offset), U8X_ERR_INCOMPLETE);
    CHECK_INT(offset, LENGTH - 2);
}

int main(void)
{
    text = map_repeating(BLOCKS);
    out = map_repeating(BLOCKS + 1);
    memset(text, 'a', BLOCK);
    memcpy(text, TEXT(OPENING));
    memcpy(text + LENGTH - strlen(ENDING), TEXT(ENDING));

    measuring_and_searching();
    rewriting();
    a_stream_counts_across_its_pieces();
    on_each_backend(validation_and_counting);
    return check_status();
}
