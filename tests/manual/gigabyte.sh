#!/usr/bin/env bash
# Converts 1 GB of Russian in CP1251 with the command and with iconv, and shows time and memory.
# needs: time
# builds: cli
source tests/support/shell.sh
need_data .

iconv -c -f UTF-8 -t CP1251 "$DATA/sentences/ru.txt" >"$WORK/piece" || true
for ((count = 10 ** 9 / $(wc -c <"$WORK/piece"); count >= 0; count--)); do
    cat "$WORK/piece"
done >"$WORK/input"

# The best of three runs: wall-clock seconds, processor seconds, peak kilobytes.
measure() {
    for _ in 1 2 3; do
        { command time -f '%e %U %S %M' "$@" -f CP1251 -t UTF-8 "$WORK/input" >/dev/null; } 2>&1
    done | awk '{ print $1, $2 + $3, $4 }' | sort -n | awk 'NR == 1'
}

cmp <("$DIST/u8x" convert -f CP1251 -t UTF-8 "$WORK/input") <(iconv -f CP1251 -t UTF-8 "$WORK/input")
read -r wall cpu peak < <(measure "$DIST/u8x" convert)
read -r iconv_wall iconv_cpu iconv_peak < <(measure iconv)
note "u8x: $wall s ($cpu s of processor time), $((peak / 1024)) MB"
note "iconv: $iconv_wall s ($iconv_cpu s of processor time), $((iconv_peak / 1024)) MB"
((peak < 64 * 1024)) || fail "the command took more than 64 MB"
