#!/usr/bin/env bash
# The fuzz targets name every function and every size macro of the header.
# builds:
source tests/support/shell.sh

missing=()
for function in $(declared_functions); do
    grep -qrw "$function" fuzz/src || missing+=("$function")
done
while read -r macro; do
    grep -qrw "sizes::$macro" fuzz/src || missing+=("U8X_${macro}_SIZE")
done < <(sed -n 's/^#define U8X_\(\w*\)_SIZE\b.*/\1/p' include/u8x.h)
((${#missing[@]} == 0)) || fail "fuzz/src does not use ${missing[*]}"
