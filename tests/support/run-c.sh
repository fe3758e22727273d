#!/usr/bin/env bash
# Runs the C test $1 twice: linked to the static library, then to the shared one.
source tests/support/shell.sh

compile "$WORK/static" -std=c99 -pedantic -pthread "$1" "$DIST/libu8x.a"
compile "$WORK/shared" -std=c99 -pedantic -pthread "$1" -L"$DIST" -lu8x -Wl,-rpath,"$DIST"
for linking in static shared; do
    echo "With the $linking library:"
    "$WORK/$linking"
done
