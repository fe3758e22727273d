#!/usr/bin/env bash
# The commands of docs/migration.md run, in order, on a small old site with a private server.
# needs: mariadb-server php-mysql luajit libffi-platypus-perl
# builds: lib cli php
source tests/support/shell.sh
source tests/support/database.sh

start_mariadb
# The page's commands name no server, so these give them the private one.
mariadb() { command mariadb --no-defaults --socket="$SOCKET" --user=root "$@"; }
mariadb-dump() { command mariadb-dump --no-defaults --socket="$SOCKET" --user=root "$@"; }
php() { command "$("$PHP_CONFIG" --php-binary)" -d extension="$PHP_EXTENSION" "$@"; }
export DSN="mysql:unix_socket=$SOCKET;dbname=site" PATH=$DIST:$PATH

legacy() { iconv -f UTF-8 -t CP1251; }
query() { mariadb --default-character-set=utf8mb4 --skip-column-names -e "$1"; }

# The site spoke CP1251, and later UTF-8, over a connection that said latin1.
{
    legacy <<'SQL'
CREATE DATABASE site CHARACTER SET latin1; USE site;
CREATE TABLE users (id INT PRIMARY KEY, name VARCHAR(100), UNIQUE KEY by_name (name));
INSERT INTO users VALUES (1, 'Алена Смирнова'), (2, 'Алёна Смирнова'), (3, 'Иван Петров');
SQL
    echo "CREATE TABLE posts (title VARCHAR(200)) CHARACTER SET utf8;"
    echo "INSERT INTO posts VALUES ('Новости сайта'), ('Как мы переезжали'), ('Café');"
} | mariadb --default-character-set=latin1

mkdir -p "$WORK/home/site"
cd "$WORK/home"
ln -s "$ROOT/examples" "$ROOT/include" "$DIST" .
echo '<?php // Главная страница сайта' | legacy >site/index.php
echo 'alert("Привет");' | legacy >menu.js
printf '%s\n' 'print "Отчёт за месяц\n";' | legacy >report.pl
printf 'INSERT\tusers\tname=Пётр\n' | legacy >changes

# Prints the blocks in the language $1.
blocks() { awk -v fence='```'"$1" '/^```/ { inside = $0 == fence; next } inside' "$ROOT/docs/migration.md"; }
blocks sh >commands.sh
# shellcheck source=/dev/null
source commands.sh >output

without_lines() { sed 's/^site.sql:[0-9]*:/site.sql:/'; }
report=$(blocks text | sed '/^2 tables/q' | without_lines)
expect_equal "$(sed '/^2 tables/q' output | without_lines)" "$report" "the audit's report"

names=$'Алена Смирнова\nАлёна Смирнова\nИван Петров'
expect_equal "$(query 'SELECT name FROM site_utf8.users ORDER BY id')" "$names" "names after the dump route"
expect_equal "$(query 'SELECT title FROM site_utf8.posts')" $'Новости сайта\nКак мы переезжали\nCafé' "titles after the dump route"
expect_equal "$(query 'SELECT name FROM site.users ORDER BY id')" "$names" "names after the switch"
expect_equal "$(<site/index.php)" '<?php // Главная страница сайта' "the source tree"
expect_equal "$(<menu.ascii.js)" 'alert("\u041f\u0440\u0438\u0432\u0435\u0442");' "the script"
expect_equal "$(<recoded)" $'INSERT\tusers\tname=Пётр' "the replayed change"
expect_equal "$(tail -n 1 output)" 'Отчёт за месяц' "the Perl script"
