#!/usr/bin/env bash
# All five normalization forms of random strings, against ICU4C.
# needs: libicu-dev
# builds: lib
source tests/support/shell.sh

$CC -E -x c - <<<'#include <unicode/unorm2.h>' &>/dev/null || skip "ICU's headers are not installed"
compile "$WORK/icu-normalize" -O1 tests/support/icu-normalize.c "$DIST/libu8x.a" -licuuc
summary=$("$WORK/icu-normalize")
note "$summary"
