/*
 * u8x: UTF-8 text handling. Licensed under MIT OR Apache-2.0.
 *
 * The library needs no set-up, allocates nothing and takes no locks. Any
 * function may be called from any thread. Time is linear in the input.
 *
 * Text is a pointer and a length in bytes. NUL is data, and NULL with length 0
 * is the empty string. Nothing outside s[0..len) is read.
 *
 * Bad bytes. Each maximal ill-formed subpart (Unicode, chapter 3) is one
 * character. Functions that measure, search or slice accept any bytes. Those
 * that rewrite take one of U8X_STRICT, U8X_REPLACE, U8X_KEEP and U8X_DROP. A
 * strict failure is at the offset that u8x_validate gives.
 *
 * Output. A function with dst and cap works like snprintf. It returns the full
 * length of the result, or a negative U8X_ERR_*, and the result is complete if
 * 0 <= n < cap. With cap > 0, dst is always terminated: a short buffer holds
 * the whole characters that fit, and after bad text it holds the empty string.
 * Bytes between the terminator and cap are unspecified. NULL with cap 0 only
 * measures. The U8X_*_SIZE macros give a cap that is always enough.
 *
 * Arguments. NULL with a length, a dst that overlaps the input, and flags that
 * are unknown, contradictory or not meant for the function give
 * U8X_ERR_ARGUMENT, and nothing is written. Out-parameters may be NULL.
 * Predicates return 1 or 0, and 0 for bad arguments.
 */
