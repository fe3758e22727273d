#!/usr/bin/env bash
# Programs written for 1.0.0 keep working: its C tests, with its header, pass against today's libraries.
# needs: git
# builds: lib
source tests/support/shell.sh

unpack_released include tests/c
# One test expects the library to be of the header's own release.
sed -i "s/^\(#define U8X_VERSION\) .*/\1 \"$(project_version)\"/" "$WORK/released/include/u8x.h"
for source in "$WORK"/released/tests/c/*.c; do
    echo "${source##*/}"
    $CC -std=c99 -pthread -I"$WORK/released/include" -c "$source" -o "$WORK/test.o"
    $CC -pthread "$WORK/test.o" -L"$DIST" -lu8x -Wl,-rpath,"$DIST" -o "$WORK/test"
    "$WORK/test" || fail "the released ${source##*/}"
done
