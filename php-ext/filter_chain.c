/* PHP has no call for a seek, and skips the last call of a filter in two cases: when an earlier
 * filter has nothing more to give, as zlib.inflate has not, and when feof() finds a socket closed.
 * So the other filters of the chain, and a socket, get a copy of their operations with one wrapped. */
#include "filter_chain.h"

#include "filter.h"

/* The place of a u8x filter, or NULL for any other. */
static php_u8x_place *place_of(const php_stream_filter *filter)
{
    return strcmp(filter->fops->label, PHP_U8X_FILTER_PATTERN) == 0 ? Z_PTR(filter->abstract) : NULL;
}

/* PHP makes this room itself, but wrongly when the output comes from removing a filter: some versions
 * repeat the bytes that were read, and all forget that the buffer has grown. */
static void make_room_in_buffer(php_stream *stream, size_t length)
{
    if (stream->readpos > 0) {
        stream->writepos -= stream->readpos;
        memmove(stream->readbuf, stream->readbuf + stream->readpos, (size_t)stream->writepos);
        stream->readpos = 0;
    }
    if (stream->readbuflen < (size_t)stream->writepos + length) {
        stream->readbuflen = (size_t)stream->writepos + length;
        stream->readbuf = perealloc(stream->readbuf, stream->readbuflen, stream->is_persistent);
    }
}

/* Counts a filter's output if it leaves the chain. */
static void count_output(const php_stream_filter *filter, const php_stream_bucket_brigade *output)
{
    size_t length = 0;

    if (filter->next) {
        return;
    }
    for (const php_stream_bucket *bucket = output->head; bucket; bucket = bucket->next) {
        length += bucket->buflen;
    }
    for (const php_stream_filter *other = filter; other; other = other->prev) {
        if (place_of(other)) {
            place_of(other)->delivered += length;
        }
    }
    if (length > 0 && php_u8x_is_reading(filter)) {
        make_room_in_buffer(filter->chain->stream, length);
    }
}

typedef struct {
    php_stream_filter_ops wrapped;
    const php_stream_filter_ops *original;
} neighbour_operations;

static php_stream_filter_status_t run_neighbour(php_stream *stream, php_stream_filter *filter,
                                                php_stream_bucket_brigade *input,
                                                php_stream_bucket_brigade *output, size_t *consumed,
                                                int flags)
{
    const neighbour_operations *operations = (const neighbour_operations *)filter->fops;
    php_stream_filter_status_t status =
        operations->original->filter(stream, filter, input, output, consumed, flags);
    bool is_last_read = php_u8x_is_reading(filter) && stream->eof;

    if (status == PSFS_FEED_ME && (flags != PSFS_FLAG_NORMAL || is_last_read)) {
        status = PSFS_PASS_ON;
    }
    if (status == PSFS_PASS_ON) {
        count_output(filter, output);
    }
    return status;
}

static void destroy_neighbour(php_stream_filter *filter)
{
    neighbour_operations *operations = (neighbour_operations *)filter->fops;

    filter->fops = operations->original;
    pefree(operations, filter->is_persistent);
    if (filter->fops->dtor) {
        filter->fops->dtor(filter);
    }
}

static void wrap_neighbours(const php_stream_filter_chain *chain)
{
    for (php_stream_filter *filter = chain->head; filter; filter = filter->next) {
        if (!place_of(filter) && filter->fops->filter != run_neighbour) {
            neighbour_operations *operations = pemalloc(sizeof *operations, filter->is_persistent);

            *operations = (neighbour_operations){*filter->fops, filter->fops};
            operations->wrapped.filter = run_neighbour;
            operations->wrapped.dtor = destroy_neighbour;
            filter->fops = &operations->wrapped;
        }
    }
}

typedef struct {
    php_stream_ops wrapped;
    const php_stream_ops *original;
} socket_operations;

/* While bytes are held, a closed socket passes for open, so that the next read meets its end. */
static int set_socket_option(php_stream *stream, int option, int value, void *parameter)
{
    const socket_operations *operations = (const socket_operations *)stream->ops;
    int result = operations->original->set_option(stream, option, value, parameter);

    if (option != PHP_STREAM_OPTION_CHECK_LIVENESS || result != PHP_STREAM_OPTION_RETURN_ERR) {
        return result;
    }
    for (const php_stream_filter *filter = stream->readfilters.head; filter; filter = filter->next) {
        if (place_of(filter) && place_of(filter)->holds_bytes) {
            return PHP_STREAM_OPTION_RETURN_OK;
        }
    }
    return result;
}

static int close_socket(php_stream *stream, int close_handle)
{
    socket_operations *operations = (socket_operations *)stream->ops;

    stream->ops = operations->original;
    pefree(operations, stream->is_persistent);
    return stream->ops->close(stream, close_handle);
}

static void wrap_socket(php_stream *stream)
{
    /* Each transport has operations of its own, named as in "tcp_socket/ssl". */
    if (stream->ops->close != close_socket && stream->ops->set_option &&
        strstr(stream->ops->label, "_socket")) {
        socket_operations *operations = pemalloc(sizeof *operations, stream->is_persistent);

        *operations = (socket_operations){*stream->ops, stream->ops};
        operations->wrapped.set_option = set_socket_option;
        operations->wrapped.close = close_socket;
        stream->ops = &operations->wrapped;
    }
}

static php_u8x_movement movement(const php_stream_filter *filter, const php_u8x_place *place)
{
    const php_stream *stream = filter->chain->stream;

    if (!place->tail || !stream->ops->seek || (stream->flags & PHP_STREAM_FLAG_NO_SEEK)) {
        return PHP_U8X_STAYED;
    }
    if (php_u8x_is_reading(filter)) {
        /* A seek empties the buffer, whereas reading leaves its end where it is. */
        if (stream->writepos > 0 || (place->delivered == 0 && stream->position == place->position)) {
            return PHP_U8X_STAYED;
        }
        return place->tail == filter->chain->tail ? PHP_U8X_MOVED : PHP_U8X_MAY_HAVE_MOVED;
    }
    return strchr(stream->mode, 'a') ||
                   stream->position == place->position + (zend_off_t)place->delivered
               ? PHP_U8X_STAYED
               : PHP_U8X_MOVED;
}

php_u8x_movement php_u8x_enter_filter(php_stream_filter *filter)
{
    php_u8x_place *place = place_of(filter);
    php_u8x_movement since = movement(filter, place);

    *place = (php_u8x_place){filter->chain->tail, filter->chain->stream->position, 0, false};
    return since;
}

void php_u8x_leave_filter(php_stream_filter *filter, const php_stream_bucket_brigade *output,
                          bool holds_bytes)
{
    place_of(filter)->holds_bytes = holds_bytes;
    count_output(filter, output);
    wrap_neighbours(filter->chain);
    if (holds_bytes && php_u8x_is_reading(filter)) {
        wrap_socket(filter->chain->stream);
    }
}
