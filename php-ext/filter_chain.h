/* What PHP does not tell a filter that holds bytes back: that its stream has moved, or has ended. */
#ifndef PHP_U8X_FILTER_CHAIN_H
#define PHP_U8X_FILTER_CHAIN_H

#include "php_u8x.h"

/* What a filter last saw of its stream. The state of each u8x filter starts with one. */
typedef struct {
    const php_stream_filter *tail; /* NULL before the first call. */
    zend_off_t position;
    size_t delivered; /* The bytes that have left the chain since. */
    bool holds_bytes;
} php_u8x_place;

typedef enum {
    PHP_U8X_STAYED,
    PHP_U8X_MOVED,
    /* Or a new filter has emptied the read buffer, which looks the same. */
    PHP_U8X_MAY_HAVE_MOVED,
} php_u8x_movement;

static inline bool php_u8x_is_reading(const php_stream_filter *filter)
{
    return filter->chain == &filter->chain->stream->readfilters;
}

/* Begins each call of a u8x filter. Tells what the stream has done since the last one. */
php_u8x_movement php_u8x_enter_filter(php_stream_filter *filter);

/* Ends the call, and sees to it that another comes when the stream ends. */
void php_u8x_leave_filter(php_stream_filter *filter, const php_stream_bucket_brigade *output,
                          bool holds_bytes);

#endif
