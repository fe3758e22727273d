#!/usr/bin/env bash
# Inputs and results of more than 4 GiB.
# builds: lib
source tests/support/shell.sh

compile "$WORK/over-4-gib" -std=c99 -O1 tests/full/over-4-gib.c "$DIST/libu8x.a"
"$WORK/over-4-gib"
