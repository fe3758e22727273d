/* Runs PHP's stream buckets through one of the library's streams. */
#include "filter.h"

#include "allocate.h"
#include "errors.h"

enum { BUCKET_SIZE = 32 * 1024 };

typedef struct {
    char *name;
    bool finished;
    bool failed;
    uint64_t error_offset;
    char stream[];
} filter_state;

/* Feeds a bucket, or finishes the text if there is none. Gives 0 or a U8X_ERR_* code. */
static int convert(filter_state *state, const php_stream_bucket *input, php_stream *stream,
                   php_stream_bucket_brigade *output)
{
    bool persistent = php_stream_is_persistent(stream);
    size_t taken = 0;

    while (!php_u8x_out_of_memory()) {
        char *bytes = pemalloc(BUCKET_SIZE, persistent);
        ptrdiff_t length =
            input ? u8x_stream_feed(state->stream, input->buf, input->buflen, &taken, bytes,
                                    BUCKET_SIZE, &state->error_offset)
                  : u8x_stream_finish(state->stream, bytes, BUCKET_SIZE, &state->error_offset);

        if (length <= 0) {
            pefree(bytes, persistent);
            return (int)length;
        }
        /* Buckets pile up within one call, so each keeps only the room that it fills. */
        bytes = perealloc(bytes, (size_t)length, persistent);
        php_stream_bucket_append(
            output, php_stream_bucket_new(stream, bytes, (size_t)length, true, persistent));
    }
    return U8X_OK;
}

/* A mere warning would let file_get_contents() pass a cut-off text as the whole, so this throws
 * wherever a script can catch it. */
static void report(filter_state *state, int error)
{
    size_t offset = (size_t)state->error_offset;
    zend_string *message =
        zend_strpprintf(0, "Filter %s: At byte %zu: %s", state->name, offset, u8x_strerror(error));

    if (EG(current_execute_data) && !EG(exception)) {
        php_u8x_throw_text_exception(message, offset, error);
    } else {
        if (!state->failed) {
            zend_error(E_WARNING, "%s", ZSTR_VAL(message));
        }
        zend_string_release(message);
    }
    state->failed = true;
}

static void discard(php_stream_bucket_brigade *buckets)
{
    while (buckets->head) {
        php_stream_bucket *bucket = buckets->head;

        php_stream_bucket_unlink(bucket);
        php_stream_bucket_delref(bucket);
    }
}

static php_stream_filter_status_t run_filter(php_stream *stream, php_stream_filter *filter,
                                             php_stream_bucket_brigade *input,
                                             php_stream_bucket_brigade *output, size_t *consumed,
                                             int flags)
{
    filter_state *state = Z_PTR(filter->abstract);
    size_t total = 0;
    int error = U8X_OK;

    while (input->head) {
        php_stream_bucket *bucket = input->head;

        /* Bytes after the end, as after rewind(), start a new text. */
        if (state->finished && bucket->buflen > 0) {
            u8x_stream_reset(state->stream);
            state->finished = false;
        }
        if (error == U8X_OK && bucket->buflen > 0) {
            error = convert(state, bucket, stream, output);
        }
        total += bucket->buflen;
        php_stream_bucket_unlink(bucket);
        php_stream_bucket_delref(bucket);
    }
    if (error == U8X_OK && (flags & PSFS_FLAG_FLUSH_CLOSE) && !state->finished && !state->failed) {
        error = convert(state, NULL, stream, output);
        state->finished = error == U8X_OK;
    }
    if (consumed) {
        *consumed = total;
    }
    if (php_u8x_out_of_memory()) {
        discard(output);
        return PSFS_ERR_FATAL;
    }
    if (error != U8X_OK) {
        report(state, error);
    }
    /* The text before an error is still delivered. A flush is always passed on, or the filters
     * behind this one would never see it. */
    if (output->head || (error == U8X_OK && flags != PSFS_FLAG_NORMAL)) {
        return PSFS_PASS_ON;
    }
    return error == U8X_OK ? PSFS_FEED_ME : PSFS_ERR_FATAL;
}

static void destroy_filter(php_stream_filter *filter)
{
    filter_state *state = Z_PTR(filter->abstract);

    pefree(state->name, filter->is_persistent);
    pefree(state, filter->is_persistent);
}

static const php_stream_filter_ops filter_operations = {
    .filter = run_filter,
    .dtor = destroy_filter,
    .label = PHP_U8X_FILTER_PATTERN,
};

static php_stream_filter *create_filter(const char *name, zval *parameter, uint8_t persistent)
{
    filter_state *state = pemalloc(sizeof *state + u8x_stream_size(), persistent);

    if (!php_u8x_init_stream(state->stream, name, parameter)) {
        pefree(state, persistent);
        return NULL;
    }
    state->name = pestrdup(name, persistent);
    state->finished = state->failed = false;
    return php_stream_filter_alloc(&filter_operations, state, persistent);
}

const php_stream_filter_factory php_u8x_filter_factory = {create_filter};
