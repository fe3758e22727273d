#!/usr/bin/env bash
# The sign-up example cleans names and refuses blank and look-alike ones.
# needs: php-sqlite3
# builds: lib php
source tests/support/shell.sh

# Submits the form with the name $1, and expects the message $2.
submit() {
    local page
    # shellcheck disable=SC2016 # PHP code, not shell.
    page=$(SIGN_UP_DB="$WORK/users.sqlite" php_u8x -r \
        '$_POST["name"] = rawurldecode($argv[1]); require "examples/sign-up/index.php";' -- "$1")
    expect_equal "$(sed -n 's|^<p>\(.*\)</p>$|\1|p' <<<"$page")" "$2" "signing up as $1"
}

taken='That name looks like one that is taken.'
submit '%EF%BB%BF  Ivan %09 Petrov%E2%80%8B ' 'Welcome, Ivan Petrov!'
submit 'ivan petrov' "$taken"
submit 'BOB' 'Welcome, BOB!'
submit 'ВОВ' "$taken"
submit 'cocoa' 'Welcome, cocoa!'
submit 'сосоа' "$taken"
submit 'Иван Smith' 'Welcome, Иван Smith!'
submit '山田はなこ' 'Welcome, 山田はなこ!'
submit 'pаypal' 'A word of the name mixes alphabets.'
submit '%E3%85%A4%C2%A0' 'The name is blank.'
submit '%E2%A0%80' 'The name is blank.'
submit 'caf%E9' 'The name is not valid UTF-8.'
submit "$(printf 'я%.0s' {1..128})" 'The name is too long.'
submit '<b>' 'Welcome, &lt;b&gt;!'
