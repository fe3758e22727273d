/* Runs PHP's stream buckets through one of the library's streams. */
#include "filter.h"

#include "allocate.h"
#include "errors.h"
#include "filter_chain.h"

enum { BUCKET_SIZE = 32 * 1024 };

typedef struct {
    php_u8x_place place;
    char *name;
    bool finished;
    bool failed;
    uint64_t taken; /* The bytes of this text so far. */
    uint64_t error_offset;
    char stream[];
} filter_state;

/* u8x_stream_flush or u8x_stream_finish. */
typedef ptrdiff_t (*releaser)(void *, char *, size_t, uint64_t *);

/* Feeds a bucket, or calls `release` if there is none. Gives 0 or a U8X_ERR_* code. */
static int convert(filter_state *state, const php_stream_bucket *input, releaser release,
                   php_stream *stream, php_stream_bucket_brigade *output)
{
    bool persistent = php_stream_is_persistent(stream);
    size_t taken = 0;

    while (!php_u8x_out_of_memory()) {
        char *bytes = pemalloc(BUCKET_SIZE, persistent);
        ptrdiff_t length =
            input ? u8x_stream_feed(state->stream, input->buf, input->buflen, &taken, bytes,
                                    BUCKET_SIZE, &state->error_offset)
                  : release(state->stream, bytes, BUCKET_SIZE, &state->error_offset);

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
static void report(filter_state *state, int error, const char *cause)
{
    size_t offset = (size_t)state->error_offset;
    zend_string *message = zend_strpprintf(0, "Filter %s: At byte %zu: %s", state->name, offset, cause);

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

static bool holds_bytes(filter_state *state)
{
    return u8x_stream_held(state->stream) > 0;
}

static void report_loss(filter_state *state, const char *cause)
{
    state->error_offset = state->taken - (uint64_t)u8x_stream_held(state->stream);
    report(state, U8X_ERR_HOLD_BACK, cause);
}

static void start_new_text(filter_state *state)
{
    u8x_stream_reset(state->stream);
    state->finished = state->failed = false;
    state->taken = 0;
}

/* After a seek, a reader has no use for what was held back, as PHP has none for its own buffer.
 * Gives false if bytes that are wanted have lost their place. */
static bool follow_stream(filter_state *state, php_stream_filter *filter)
{
    php_u8x_movement movement = php_u8x_enter_filter(filter);
    bool is_loss = movement != PHP_U8X_MOVED || !php_u8x_is_reading(filter);

    if (movement == PHP_U8X_STAYED) {
        return true;
    }
    if (holds_bytes(state) && is_loss) {
        report_loss(state, "the stream has moved while bytes were held back");
        start_new_text(state);
        return false;
    }
    /* Past the start of a file, its byte order mark still counts. */
    if (holds_bytes(state) || state->failed || filter->chain->stream->position == 0 ||
        !php_u8x_converts_charset(state->name)) {
        start_new_text(state);
    }
    return true;
}

/* What must come out in a call with these flags, if anything. */
static releaser releaser_for(const php_stream_filter *filter, int flags)
{
    const php_stream *stream = filter->chain->stream;

    /* A filter that is appended after the last read gets the rest of the buffer, and no other call. */
    if ((flags & PSFS_FLAG_FLUSH_CLOSE) || (php_u8x_is_reading(filter) && stream->eof)) {
        return u8x_stream_finish;
    }
    /* A seek or a peer may follow a writer's flush. Neither follows on php://output, so a page comes
     * out the same wherever it is flushed. A reader's flush only means that no input is ready. */
    if ((flags & PSFS_FLAG_FLUSH_INC) && !php_u8x_is_reading(filter) &&
        strcmp(stream->ops->label, "Output") != 0) {
        return u8x_stream_flush;
    }
    return NULL;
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
    releaser release = releaser_for(filter, flags);
    size_t total = 0;
    int error = U8X_OK;

    if (!follow_stream(state, filter)) {
        discard(input);
        return PSFS_ERR_FATAL;
    }
    while (input->head) {
        php_stream_bucket *bucket = input->head;

        /* A file can grow after its end was read. */
        if (state->finished && bucket->buflen > 0) {
            start_new_text(state);
        }
        if (error == U8X_OK && bucket->buflen > 0) {
            error = convert(state, bucket, NULL, stream, output);
        }
        total += bucket->buflen;
        state->taken += bucket->buflen;
        php_stream_bucket_unlink(bucket);
        php_stream_bucket_delref(bucket);
    }
    if (release && error == U8X_OK && !state->finished && !state->failed) {
        error = convert(state, NULL, release, stream, output);
        state->finished = release == u8x_stream_finish && error == U8X_OK;
    }
    if (consumed) {
        *consumed = total;
    }
    if (php_u8x_out_of_memory()) {
        discard(output);
        return PSFS_ERR_FATAL;
    }
    php_u8x_leave_filter(filter, output, holds_bytes(state));
    if (error != U8X_OK) {
        report(state, error, u8x_strerror(error));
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

    if (state->place.holds_bytes) {
        const php_stream *stream = filter->chain->stream;

        /* A reader that stops early has lost nothing. */
        if (!php_u8x_is_reading(filter) || (stream->eof && stream->readpos == stream->writepos)) {
            report_loss(state, "the stream has ended while bytes were held back");
        }
    }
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

    memset(state, 0, sizeof *state);
    if (!php_u8x_init_stream(state->stream, name, parameter)) {
        pefree(state, persistent);
        return NULL;
    }
    state->name = pestrdup(name, persistent);
    return php_stream_filter_alloc(&filter_operations, state, persistent);
}

const php_stream_filter_factory php_u8x_filter_factory = {create_filter};
