#!/usr/bin/env bash
# examples/perl calls the library, and its source filter runs a script that is saved in CP1251.
# needs: libffi-platypus-perl
# builds: lib
source tests/support/shell.sh

export U8X_LIBRARY=$DIST/libu8x.so PERL5LIB=$ROOT/examples/perl
call() { perl -MU8x=to_utf8,from_utf8,upper,char_count -e "$1" 2>&1 || true; }
legacy() { iconv -f UTF-8 -t CP1251; }

expect_equal "$(call 'print to_utf8("\xEA\xEE\xF2", "cp1251"), upper(" ёж ß"), char_count("ёж"), upper("")')" 'кот ЁЖ SS2' calls
expect_equal "$(call 'print from_utf8("Ёж" x 9000, "cp1251")')" "$(printf 'Ёж%.0s' {1..9000} | legacy)" "a long result"
expect_equal "$(call 'print length to_utf8("a\0\xFF", "cp1251")')" 4 "a NUL in the text"
expect_equal "$(call 'from_utf8("да 😀", "cp1251")')" "character missing from the target charset at byte 5 at -e line 1." "a lost character"
expect_equal "$(call 'to_utf8("", "klingon")')" "unknown charset 'klingon' at -e line 1." "an unknown charset"
expect_equal "$(call 'upper("\x{44F}")')" "U8x takes bytes, and this string has wide characters at -e line 1." "decoded text"

legacy >"$WORK/old.pl" <<'PERL'
use strict;
use U8x qw(upper);
my %price = ('чай' => 5);    # цены
print upper('привет'), ", $price{$ARGV[0]} руб., line ", __LINE__, "\n", <<END;
До свидания
END
PERL
expect_equal "$(perl -MU8x::Source=cp1251 "$WORK/old.pl" чай)" $'ПРИВЕТ, 5 руб., line 4\nДо свидания' "the filter, from outside"
sed -i "1s/^/use U8x::Source 'cp1251'; /; 1s/use strict;//" "$WORK/old.pl"
expect_equal "$(perl "$WORK/old.pl" чай)" $'ПРИВЕТ, 5 руб., line 4\nДо свидания' "the filter, in the script"
