#!/usr/bin/env bash
# The header, and each macro in it, compiles without a warning as every standard C and as C++.
# needs: g++
# builds:
source tests/support/shell.sh

{
    echo '#include <u8x.h>'
    echo '#include <u8x.h>'
    echo 'size_t use_every_macro(size_t len);'
    echo 'size_t use_every_macro(size_t len) { return len'
    $CC -dM -E include/u8x.h | sed -nE \
        -e 's/^#define (U8X_\w+)\(\w+\) .*/+ \1(len)/p' \
        -e 's/^#define (U8X_\w+) +[^ ].*/+ sizeof(\1)/p'
    echo '; }'
} >"$WORK/user.c"

strict=(-pedantic-errors -Wshadow -Wconversion -Wundef -Wcast-qual -fsyntax-only "$WORK/user.c")
for standard in c89 c99 c11 c17 c2x; do
    compile /dev/null -std=$standard -Wstrict-prototypes "${strict[@]}" || fail "the header as $standard"
done
for standard in c++98 c++11 c++17 c++20; do
    CC=$CXX compile /dev/null -std=$standard -x c++ "${strict[@]}" || fail "the header as $standard"
done
