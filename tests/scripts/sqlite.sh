#!/usr/bin/env bash
# The SQLite extension of examples/, in the sqlite3 shell.
# needs: sqlite3 libsqlite3-dev
# builds: lib
source tests/support/shell.sh

compile "$WORK/unicode.so" -shared -fPIC -O2 examples/sqlite/unicode.c "$DIST/libu8x.a"

plain() { sqlite3 -init /dev/null -bail "$WORK/test.db" "$@"; }
extended() { plain ".load $WORK/unicode" "$@"; }
expect_sql() { expect_equal "$(extended "$1" | paste -sd' ')" "$2" "$1"; }

expect_error() {
    local output
    ! output=$(extended "$1" 2>&1) || fail "$1 did not fail"
    [[ $output == *"$2"* ]] || fail "$1 gave: $output"
}

plain "CREATE TABLE words(word); INSERT INTO words VALUES
    ('Zorn'), ('Ärlig'), ('ель'), ('Ёж'), ('arm'), ('f10'), ('f9'), ('Müller'), ('Muffler')"
sorted() { echo "SELECT word FROM words ORDER BY word COLLATE $1"; }
expect_sql "$(sorted u8x)" "Ärlig arm f10 f9 Muffler Müller Zorn Ёж ель"
expect_sql "$(sorted u8x_sv_SE)" "arm f10 f9 Muffler Müller Zorn Ärlig Ёж ель"
expect_sql "$(sorted U8X_RU_NUMERIC)" "Ёж ель Ärlig arm f9 f10 Muffler Müller Zorn"
expect_sql "$(sorted u8x_de_u_co_phonebk)" "Ärlig arm f10 f9 Müller Muffler Zorn Ёж ель"
expect_sql "SELECT 'É' = 'é' COLLATE u8x, 'É' = 'é' COLLATE u8x_ci, 'É' = 'e' COLLATE u8x_ci,
    'É' = 'e' COLLATE u8x_ci_ai, 'a-b' = 'ab' COLLATE u8x_nopunct" "0|1|0|1|1"
for name in u8x_zh u8x_swedish u8xsv; do
    expect_error "$(sorted $name)" "no such collation sequence: $name"
done

# An index outlives the connection that made it.
extended "CREATE TABLE users(name TEXT COLLATE u8x_ci UNIQUE); INSERT INTO users SELECT word FROM words"
expect_error "INSERT INTO users VALUES ('ёЖ')" "UNIQUE constraint failed"
expect_sql "SELECT name FROM users WHERE name = 'MU' || char(776) || 'LLER'; PRAGMA integrity_check" "Müller ok"
expect_sql "SELECT u8x_collation_version() GLOB '[0-9]*-[0-9]*'" 1

expect_sql "SELECT upper('ёж straße'), lower('ΟΔΟΣ'), upper(NULL) IS NULL, upper(''), upper(12),
    hex(upper(CAST(x'61FF' AS TEXT)))" "ЁЖ STRASSE|οδος|1||12|41FF"

expect_sql "SELECT 'Привет' LIKE 'пр_ВЕ%', 'Привет' LIKE '%ИВ_', 'ΟΔΟΣ' LIKE '%ος', 'é' LIKE 'e',
    '5%' LIKE '5ж%' ESCAPE 'ж', '55' LIKE '5ж%' ESCAPE 'ж', (NULL LIKE 'a') IS NULL" "1|0|1|0|1|0|1"
expect_error "SELECT 'a' LIKE 'a' ESCAPE 'ab'" "single character"
expect_error "SELECT 'a' LIKE hex(zeroblob(50000))" "too complex"

# SQLite's own LIKE is the oracle for every short pattern: on ASCII, and on the same in Cyrillic.
plain "CREATE TABLE texts AS WITH RECURSIVE signs(sign) AS (VALUES ('a'), ('B'), ('%'), ('_'), ('!')),
    built(text) AS (VALUES ('') UNION ALL SELECT text || sign FROM built, signs WHERE length(text) < 4)
    SELECT text, replace(replace(text, 'a', 'я'), 'B', 'Б') AS russian FROM built"
matching() {
    echo "SELECT p.rowid, s.rowid FROM texts p, texts s WHERE $1(s.$2) LIKE p.$2 $3 ORDER BY 1, 2"
}
for escape in "" "ESCAPE '!'" "ESCAPE '%'"; do
    expected=$(plain "$(matching upper text "$escape")" | cksum)
    expect_equal "$(extended "$(matching upper text "$escape")" | cksum)" "$expected" "LIKE $escape"
    expect_equal "$(extended "$(matching lower russian "$escape")" | cksum)" "$expected" "Cyrillic LIKE $escape"
done
