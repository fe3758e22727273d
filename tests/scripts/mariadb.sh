#!/usr/bin/env bash
# examples/mariadb audits, copies, syncs and switches tables on a real server.
# needs: mariadb-server php-mysql
# builds: php
source tests/support/shell.sh
source tests/support/database.sh

start_mariadb
php_u8x tests/sql/migrate.php "$SOCKET" "$PHP_EXTENSION"
