#!/usr/bin/env bash
# Scripts written for 1.0.0 keep working: its .phpt files pass with today's extension.
# needs: git php-mbstring php-intl
# builds: lib php
source tests/support/shell.sh

unpack_released php-ext/tests php-ext/tools/test.sh
(
    cd "$WORK/released/php-ext/tests"
    # Today's list has more lines, and must have each of the released ones.
    sed '1,/^--EXPECT--/d' interface_baseline.phpt >"$WORK/released.txt"
    sed '1,/^--FILE--/d; /^--EXPECT--/,$d' interface_baseline.phpt | php_u8x -n >"$WORK/today.txt"
    # A new last parameter with a default breaks no call.
    sed -i '/^u8x_truncate(/s/, bool .at_word = false)/)/' "$WORK/today.txt"
    [[ -s $WORK/released.txt ]] || fail "the released interface was not found"
    expect_equal "$(grep -vxFf "$WORK/today.txt" "$WORK/released.txt")" "" "lines of the interface are gone"
    rm interface_baseline.phpt
    sed -i 's/^Backend => %s$/&\n%A/' phpinfo.phpt
    # 'ASCII' and '8bit' are no longer refused.
    sed -i "s/ 'ASCII',//; /^refuses(.*'8bit'))/d" encoding_argument.phpt mirrors_search.phpt
)
"$WORK/released/php-ext/tools/test.sh" "$PHP_CONFIG" "$PHP_EXTENSION" | tee "$WORK/phpt.log"
tr '\r' '\n' <"$WORK/phpt.log" | sed -nE 's/^(Tests passed +: +[0-9]+).*/note: \1/p' | tr -s ' '
