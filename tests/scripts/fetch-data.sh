#!/usr/bin/env bash
# `make fetch-data` fills an empty folder from a local server, and keeps no file with another hash.
# needs: curl python3
# builds:
source tests/support/shell.sh
need_data .

while read -r _ name path; do
    install -D -m 644 "$DATA/$name" "$WORK/server/$path"
done < <(grep -v '^#' tests/data-sources.txt)
read -r _ changed_name changed_path < <(tail -n 1 tests/data-sources.txt)
echo >>"$WORK/server/$changed_path"

exec 3< <(exec python3 -u -m http.server --bind 127.0.0.1 --directory "$WORK/server" 0 2>/dev/null)
at_exit "kill $!"
read -r _ _ _ _ _ port _ <&3
fetch() { U8X_TEST_DATA=$WORK/data U8X_DATA_MIRROR=http://127.0.0.1:$port no_proxy=127.0.0.1 make -s fetch-data; }

! fetch 2>"$WORK/errors" || fail "a changed file was accepted"
grep "$changed_path does not have the pinned hash" "$WORK/errors" || fail "the changed file was not named"
[[ ! -e $WORK/data/$changed_name ]] || fail "the changed file was kept"

cat "$DATA/$changed_name" >"$WORK/server/$changed_path"
expect_equal "$(fetch)" "fetch-data: 1 files fetched into $WORK/data, 0 failed" "the second run"
diff -r "$WORK/data/corpus" "$DATA/corpus"
