#!/usr/bin/env bash
# `u8x sql` on a real MariaDB: fill, dump, convert, load, and compare every value.
# needs: mariadb-server php-cli php-mysql php-mbstring
# builds: cli
source tests/support/shell.sh
source tests/support/database.sh

start_mariadb
php tests/sql/dump.php "$SOCKET" "$CLIENT" "$DUMPER" "$DIST/u8x" "$WORK"
