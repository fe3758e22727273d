/* Remembers the verdict on each character from when the process first meets it, and holds a text
 * against those verdicts. */
#include "agreement.h"

#include <stdatomic.h>

enum {
    CODE_POINTS = 0x110000,
    ALL_SUBJECTS = 0x1F,
    JUDGED_SHIFT = 8,
    DELETE = 0x7F,
    FIRST_LEAD = 0xC2,
    FIRST_LEAD_OF_THREE = 0xE0,
    CHARACTERS_PER_LEAD = 64,
    STRIDE = 8,
};

/* By code point: the subjects with agreement, and above them those that have been judged. Threads
 * that judge the same character come to the same verdict, so they need no order. */
static atomic_ushort verdicts[CODE_POINTS];

/* By byte: the subjects on which a character that starts with it must be looked up. ASCII must not,
 * but for controls in a search; nor a two-byte character once all 64 with its first byte have passed. */
static atomic_uchar doubts[256];

#define LOAD(cell) atomic_load_explicit(&(cell), memory_order_relaxed)

void php_u8x_start_agreement(void)
{
    for (size_t byte = 0; byte < 256; byte++) {
        doubts[byte] = byte >= FIRST_LEAD ? ALL_SUBJECTS : byte < ' ' || byte == DELETE ? PHP_U8X_ON_SEARCH : 0;
    }
}

static bool judge(php_u8x_subject subject, uint32_t code_point)
{
    bool agrees = php_u8x_probe(subject, code_point);

    verdicts[code_point] |= (unsigned short)(subject << JUDGED_SHIFT | (agrees ? subject : 0));
    return agrees;
}

/* Judges all the characters that start with the same byte as this one of two bytes. */
static void judge_row(php_u8x_subject subject, unsigned char lead, uint32_t code_point)
{
    uint32_t first = code_point - code_point % CHARACTERS_PER_LEAD;
    bool all_agree = true;

    for (uint32_t other = first; other < first + CHARACTERS_PER_LEAD; other++) {
        all_agree &= judge(subject, other);
    }
    if (all_agree) {
        doubts[lead] &= (unsigned char)~subject;
    }
}

static bool agrees_on_first(php_u8x_subject subject, const char *text, size_t length)
{
    uint32_t code_point = (uint32_t)u8x_get_code_point(text, length, NULL);
    unsigned char lead = (unsigned char)*text;

    if (!(LOAD(verdicts[code_point]) & subject << JUDGED_SHIFT)) {
        /* No row is searchable as a whole. */
        if (lead < FIRST_LEAD_OF_THREE && subject != PHP_U8X_ON_SEARCH) {
            judge_row(subject, lead, code_point);
        } else {
            judge(subject, code_point);
        }
    }
    return LOAD(verdicts[code_point]) & subject;
}

static bool doubts_any_of_stride(php_u8x_subject subject, const unsigned char *bytes)
{
    return (LOAD(doubts[bytes[0]]) | LOAD(doubts[bytes[1]]) | LOAD(doubts[bytes[2]]) |
            LOAD(doubts[bytes[3]]) | LOAD(doubts[bytes[4]]) | LOAD(doubts[bytes[5]]) |
            LOAD(doubts[bytes[6]]) | LOAD(doubts[bytes[7]])) & subject;
}

bool php_u8x_host_agrees(php_u8x_subject subject, const char *text, size_t length)
{
    const unsigned char *bytes = (const unsigned char *)text;

    if (u8x_validate(text, length, NULL) != U8X_OK) {
        return false;
    }
    for (size_t start = 0; start < length; start += STRIDE) {
        /* The last stride overlaps the one before it. */
        if (length >= STRIDE && !doubts_any_of_stride(subject, bytes + MIN(start, length - STRIDE))) {
            continue;
        }
        for (size_t at = start; at < MIN(start + STRIDE, length); at++) {
            if ((LOAD(doubts[bytes[at]]) & subject) && !agrees_on_first(subject, text + at, length - at)) {
                return false;
            }
        }
    }
    return true;
}
