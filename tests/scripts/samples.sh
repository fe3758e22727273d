#!/usr/bin/env bash
# Every ```c and ```php block of the manual is a whole program that runs without a complaint. A
# ```text block right after it is its exact output. Arguments name the pages; the default is all.
# needs: php-mbstring php-intl
# builds: lib php
source tests/support/shell.sh

# Writes each sample of the page $1 to $2/LINE.c or $2/LINE.php, and its output to that name + .out.
extract_samples() {
    awk -v directory="$2" '
        inside && /^ *```$/ { inside = 0; close(file); next }
        inside { if (file) print substr($0, indent) > file; next }
        /^ *```/ {
            inside = 1
            indent = index($0, "`")
            language = substr($0, indent + 3)
            file = language == "text" && sample ? sample ".out" : ""
            sample = ""
            if (language == "c" || language == "php") file = sample = directory "/" FNR "." language
            if (file) printf "" > file
            next
        }
        NF { sample = "" }
    ' "$1"
}

# Runs the sample $1 in the current directory.
run_sample() {
    if [[ $1 == *.c ]]; then
        compile "$WORK/sample" -std=c99 "$1" "$DIST/libu8x.a" && "$WORK/sample"
    elif grep -q '<?php' "$1"; then
        php_u8x -d error_reporting=-1 -d display_errors=stderr -d log_errors=0 "$1"
    else
        echo "The sample lacks <?php, so PHP would only print it." >&2
        return 1
    fi
}

sample_is_right() {
    local status=0
    (cd "$(mktemp -d "$WORK/run.XXXXXX")" && run_sample "$1") </dev/null >"$WORK/stdout" 2>"$WORK/stderr" || status=$?
    cat "$WORK/stderr"
    [[ $status == 0 && ! -s $WORK/stderr ]] || return 1
    [[ ! -e $1.out ]] || diff -u --label documented --label got "$1.out" "$WORK/stdout"
}

shopt -s nullglob
(($# > 0)) || set -- README.md docs/*.md
count=0 wrong=()
for page; do
    mkdir -p "$WORK/pages/$page"
    extract_samples "$page" "$WORK/pages/$page"
    for sample in "$WORK/pages/$page"/*.{c,php}; do
        line=${sample##*/}
        echo "$page:${line%.*}"
        sample_is_right "$sample" || wrong+=("$page:${line%.*}")
        count=$((count + 1))
    done
done

((${#wrong[@]} == 0)) || fail "the samples at ${wrong[*]}"
((count > 0)) || fail "no sample was found in $*"
note "$count samples ran"
