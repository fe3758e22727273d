#!/usr/bin/env bash
# The tests of `u8x sql` and of examples/mariadb, on MySQL 8.4 from conda-forge.
# needs: php-mysql php-mbstring
# builds: cli php
source tests/support/shell.sh
source tests/support/database.sh

start_mysql 8.4
php tests/sql/dump.php "$SOCKET" "$CLIENT" "$DUMPER" "$DIST/u8x" "$WORK"
php_u8x tests/sql/migrate.php "$SOCKET" "$PHP_EXTENSION"
