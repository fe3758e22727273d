#!/usr/bin/env bash
# Both libraries export the header's functions and nothing else. They import no allocator, nor
# anything that could lock, print, or read a file, the locale or the environment.
# builds: lib
source tests/support/shell.sh

# Memory routines, strlen, abort for a panic, and the weak hooks that the C compiler's start files add.
harmless='mem(cpy|move|set|cmp)|bcmp|strlen|abort|_GLOBAL_OFFSET_TABLE_|__cxa_finalize|__gmon_start__|_ITM_\w+'

for library in "$DIST/libu8x.a" "$DIST/libu8x.so"; do
    expect_equal "$(symbols "$library")" "$(declared_functions)" "the exports of $library"
    imports=$(symbols --imported "$library")
    [[ $imports == *memcpy* ]] || fail "cannot read the imports of $library"
    expect_equal "$(grep -vxE "$harmless" <<<"$imports")" "" "the imports of $library"
done

dynamic_entry() { readelf -dW "$DIST/libu8x.so" | sed -n "s/.*($1).*\[\(.*\)\]/\1/p"; }
expect_equal "$(dynamic_entry SONAME)" libu8x.so.1 "the soname"
expect_equal "$(dynamic_entry NEEDED | grep -v '^libc\.')" "" "libraries needed besides the C library"

sections=$(readelf -SW "$DIST/libu8x.a")
[[ $sections == *.note.GNU-stack* ]] || fail "the archive would give its host an executable stack"
expect_equal "$(grep -E '\.(init_array|ctors|tdata|tbss)' <<<"$sections")" "" "start-up code or thread-local data"
