/* Streams from C: the calling pattern, the caller's memory and bad arguments. */
#include <stdlib.h>

#include "check.h"

static void a_character_may_straddle_chunks(void *stream, size_t size)
{
    char out[16];
    size_t index = 0;
    uint64_t offset = 0;

    CHECK_INT(u8x_stream_init_scrub(stream, size, U8X_STRICT), U8X_OK);
    CHECK_TEXT(out, u8x_stream_feed(stream, TEXT("caf\xC3"), &index, out, sizeof out, NULL), "caf");
    CHECK_INT(u8x_stream_feed(stream, TEXT("caf\xC3"), &index, out, sizeof out, NULL), 0);
    CHECK_INT(index, 4);
    index = 0;
    CHECK_INT(u8x_stream_feed(stream, NULL, 0, &index, out, sizeof out, NULL), 0);
    CHECK_TEXT(out, u8x_stream_feed(stream, TEXT("\xA9\xE2"), &index, out, sizeof out, NULL), "\xC3\xA9");
    CHECK_INT(u8x_stream_finish(stream, out, sizeof out, NULL), U8X_ERR_INCOMPLETE);
    CHECK_INT(u8x_stream_finish(stream, out, sizeof out, &offset), U8X_ERR_INCOMPLETE);
    CHECK_INT(offset, 5);
}

static void a_flush_answers_before_the_input_ends(void *stream, size_t size)
{
    char out[16];
    size_t index = 0;

    CHECK_INT(u8x_stream_init_normalize(stream, size, U8X_NFC, 0), U8X_OK);
    CHECK_TEXT(out, u8x_stream_feed(stream, TEXT("hello\xD0"), &index, out, sizeof out, NULL), "hell");
    CHECK_INT(u8x_stream_held(stream), 2);
    CHECK_TEXT(out, u8x_stream_flush(stream, out, sizeof out, NULL), "o");
    CHECK_INT(u8x_stream_flush(stream, out, sizeof out, NULL), 0);
    CHECK_INT(u8x_stream_held(stream), 1);
    index = 0;
    CHECK_TEXT(out, u8x_stream_feed(stream, TEXT("\xB6\n"), &index, out, sizeof out, NULL), "\xD0\xB6\n");
}

static void memory_that_holds_no_stream_is_refused(void *stream, size_t size)
{
    char out[16];
    size_t index = 0;

    memset(stream, 0, size);
    CHECK_INT(u8x_stream_init_scrub(NULL, size, 0), U8X_ERR_ARGUMENT);
    CHECK_INT(u8x_stream_init_scrub(stream, size - 1, 0), U8X_ERR_ARGUMENT);
    CHECK_INT(u8x_stream_init_scrub(stream, size, U8X_KEEP | U8X_DROP), U8X_ERR_ARGUMENT);
    CHECK_INT(u8x_stream_init_validate(stream, size, U8X_REPLACE), U8X_ERR_ARGUMENT);
    CHECK_INT(u8x_stream_feed(stream, TEXT("a"), &index, out, sizeof out, NULL), U8X_ERR_ARGUMENT);
    CHECK_INT(u8x_stream_finish(stream, out, sizeof out, NULL), U8X_ERR_ARGUMENT);
    CHECK_INT(u8x_stream_flush(stream, out, sizeof out, NULL), U8X_ERR_ARGUMENT);
    CHECK_INT(u8x_stream_held(stream), U8X_ERR_ARGUMENT);
    CHECK_INT(u8x_stream_reset(stream), U8X_ERR_ARGUMENT);
    CHECK_INT(u8x_stream_feed(NULL, TEXT("a"), &index, out, sizeof out, NULL), U8X_ERR_ARGUMENT);
    CHECK_INT(u8x_stream_finish(NULL, out, sizeof out, NULL), U8X_ERR_ARGUMENT);
    CHECK_INT(u8x_stream_reset(NULL), U8X_ERR_ARGUMENT);
}

static void bad_arguments_change_nothing(void *stream, size_t size)
{
    char out[16] = "untouched";
    size_t index = 0, past_the_end = 2;
    uint64_t offset = 99;

    CHECK_INT(u8x_stream_init_scrub(stream, size, 0), U8X_OK);
    CHECK_INT(u8x_stream_feed(stream, NULL, 1, &index, out, sizeof out, &offset), U8X_ERR_ARGUMENT);
    CHECK_INT(u8x_stream_feed(stream, TEXT("a"), NULL, out, sizeof out, &offset), U8X_ERR_ARGUMENT);
    CHECK_INT(u8x_stream_feed(stream, TEXT("a"), &past_the_end, out, sizeof out, &offset), U8X_ERR_ARGUMENT);
    CHECK_INT(u8x_stream_feed(stream, TEXT("a"), &index, NULL, sizeof out, &offset), U8X_ERR_ARGUMENT);
    CHECK_INT(u8x_stream_feed(stream, TEXT("a"), &index, out, U8X_STREAM_MIN_OUTPUT - 1, &offset),
              U8X_ERR_ARGUMENT);
    CHECK_INT(u8x_stream_feed(stream, out, 4, &index, out + 3, 8, &offset), U8X_ERR_ARGUMENT);
    CHECK_INT(u8x_stream_feed(stream, TEXT("a"), &index, stream, 8, &offset), U8X_ERR_ARGUMENT);
    CHECK_INT(u8x_stream_feed(stream, stream, 8, &index, out, sizeof out, &offset), U8X_ERR_ARGUMENT);
    CHECK_INT(u8x_stream_finish(stream, out, U8X_STREAM_MIN_OUTPUT - 1, &offset), U8X_ERR_ARGUMENT);
    CHECK(index == 0 && offset == 99 && strcmp(out, "untouched") == 0);
    CHECK_TEXT(out, u8x_stream_feed(stream, TEXT("a"), &index, out, sizeof out, NULL), "a");
}

static void a_finished_stream_takes_text_only_after_a_reset(void *stream, size_t size)
{
    char out[16];
    size_t index = 0;

    CHECK_INT(u8x_stream_init_scrub(stream, size, 0), U8X_OK);
    CHECK_INT(u8x_stream_finish(stream, out, sizeof out, NULL), 0);
    CHECK_INT(u8x_stream_finish(stream, out, sizeof out, NULL), 0);
    CHECK_INT(u8x_stream_feed(stream, TEXT("a"), &index, out, sizeof out, NULL), U8X_ERR_ARGUMENT);
    CHECK_INT(u8x_stream_reset(stream), U8X_OK);
    CHECK_TEXT(out, u8x_stream_feed(stream, TEXT("a"), &index, out, sizeof out, NULL), "a");
}

int main(void)
{
    size_t size = u8x_stream_size();

    for (size_t misalignment = 0; misalignment < 16; misalignment++) {
        char *memory = malloc(misalignment + size + 1);
        char *stream = memory + misalignment;

        stream[size] = '!';
        a_character_may_straddle_chunks(stream, size);
        a_flush_answers_before_the_input_ends(stream, size);
        memory_that_holds_no_stream_is_refused(stream, size);
        bad_arguments_change_nothing(stream, size);
        a_finished_stream_takes_text_only_after_a_reset(stream, size);
        CHECK_INT(stream[size], '!');
        free(memory);
    }
    return check_status();
}
