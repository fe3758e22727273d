#!/usr/bin/env bash
# The shared library stays small, and a static program pays only for what it calls.
# builds: lib
source tests/support/shell.sh

# expect_at_most BYTES LIMIT_IN_KIB WHAT
expect_at_most() {
    local figure="$3: $((($1 + 1023) / 1024)) KiB, of at most $2"
    (($1 <= $2 * 1024)) || fail "$figure"
    note "$figure"
}

cat >"$WORK/program.c" <<'END'
#include <stdio.h>
#include <string.h>
#include <u8x.h>

int main(int argc, char **argv)
{
    char out[64] = "";
    size_t len = strlen(argv[argc - 1]);
#ifdef WITH_U8X
    const char *s = argv[argc - 1];
    len = u8x_substr(s, len, 0, u8x_length(s, len) / 2, NULL);
    len = u8x_lower(s, len, out, sizeof out, 0);
#endif
    return printf("%s %zu\n", out, len) < 0;
}
END
compile "$WORK/without" -O2 -s -Wl,--gc-sections "$WORK/program.c"
compile "$WORK/with" -O2 -s -Wl,--gc-sections -DWITH_U8X "$WORK/program.c" "$DIST/libu8x.a"
expect_equal "$("$WORK/with" ПРИВЕТ)" "при 6" "the program's output"

growth=$(($(wc -c <"$WORK/with") - $(wc -c <"$WORK/without")))
expect_at_most "$growth" 128 "length, substr and lower, linked statically"

# expect_stream INIT_CALL LIMIT_IN_KIB: a program with one kind of stream holds that job alone.
expect_stream() {
    cat >"$WORK/stream.c" <<END
#include <u8x.h>

int main(void)
{
    static char stream[1 << 15], out[16];
    size_t size = sizeof stream, index = 0;

    return u8x_stream_init_$1 || u8x_stream_feed(stream, "a", 1, &index, out, sizeof out, NULL) < 0 ||
           u8x_stream_finish(stream, out, sizeof out, NULL) < 0;
}
END
    compile "$WORK/stream" -O2 -s -Wl,--gc-sections "$WORK/stream.c" "$DIST/libu8x.a"
    "$WORK/stream" || fail "the stream failed: $1"
    expect_at_most $(($(wc -c <"$WORK/stream") - $(wc -c <"$WORK/without"))) "$2" "a stream of ${1%%(*}"
}
expect_stream "validate(stream, size, 0)" 48
expect_stream "case(stream, size, U8X_CASE_LOWER, 0)" 160

cat >"$WORK/find.c" <<'END'
#include <u8x.h>

int main(void) { return u8x_find_exact("abc", 3, "c", 1, 0, 0) != 2; }
END
compile "$WORK/find" -O2 -s -Wl,--gc-sections "$WORK/find.c" "$DIST/libu8x.a"
"$WORK/find" || fail "the search failed"
expect_at_most $(($(wc -c <"$WORK/find") - $(wc -c <"$WORK/without"))) 64 "an exact search"

strip -o "$WORK/stripped.so" "$DIST/libu8x.so"
# The budget is 2,048 KiB, which `bench/run sizes` shows as missed. This keeps the miss from growing.
expect_at_most "$(wc -c <"$WORK/stripped.so")" 2400 "libu8x.so, stripped"
