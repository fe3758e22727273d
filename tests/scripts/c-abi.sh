#!/usr/bin/env bash
# Nothing in the released C interface is removed or changed: the soname, the exports, their
# signatures, and the values of constants and size macros. `make abi-baseline` records additions.
# builds: lib
source tests/support/shell.sh

baseline=tests/c-abi.txt

# Each declaration on a line, without the names of its parameters.
signatures() {
    grep -v '^ *# *include' include/u8x.h | $CC -E -P - | tr -s ' \n' ' ' | tr ';' '\n' |
        sed -E -e 's/^ //; /^$/d' -e 's/\( /(/; s/([ *])\w+([,)])/\1\2/g; s/ ([,)])/\1/g' -e 's/^/declare /'
}

# Each macro's value, as the compiler sees it. Those that name versions are meant to change.
macro_values() {
    {
        cat <<'END'
#include <stdio.h>
#include <u8x.h>
#define SHOW(x) printf("define %s = %lld\n", #x, (long long)(x));
int main(void) {
END
        $CC -dM -E include/u8x.h | grep -v '^#define U8X_\w*VERSION' | sed -nE \
            -e 's/^#define (U8X_\w+)\(\w+\) .*/SHOW(\1(0)) SHOW(\1(1000))/p' \
            -e 's/^#define (U8X_\w+)\(\w+, *\w+\) .*/SHOW(\1(0, 0)) SHOW(\1(1000, 10))/p' \
            -e 's/^#define (U8X_\w+) +[^ ].*/SHOW(\1)/p'
        echo '}'
    } >"$WORK/values.c"
    compile "$WORK/values" "$WORK/values.c"
    "$WORK/values"
}

{
    readelf -dW "$DIST/libu8x.so" | sed -n 's/.*(SONAME).*\[\(.*\)\]/soname \1/p'
    symbols "$DIST/libu8x.so" | sed 's/^/export /'
    signatures
    macro_values
} | LC_ALL=C sort >"$WORK/current"

if [[ ${1-} == --record ]]; then
    diff "$baseline" "$WORK/current" || cp "$WORK/current" "$baseline"
    exit
fi

[[ -s $baseline ]] || fail "$baseline is missing"
lost=$(LC_ALL=C comm -23 "$baseline" "$WORK/current")
[[ -z $lost ]] || fail $'these were released, and are now removed or changed:\n'"$lost"
added=$(LC_ALL=C comm -13 "$baseline" "$WORK/current" | wc -l)
((added == 0)) || note "$added lines of the interface are new; make abi-baseline records them"
