#!/usr/bin/env bash
# examples/mariadb audits and moves a CP1251 table on a real server, which listens on a private socket only.
# needs: mariadb-server php-mysql
# builds: php
source tests/support/shell.sh

PATH=$PATH:/usr/sbin
socket=$WORK/mariadb.sock
mkdir "$WORK/data"
# Without grant tables the server needs no system database, which takes long to install.
mariadbd --no-defaults --user="$(id -un)" --datadir="$WORK/data" --tmpdir="$WORK" --socket="$socket" \
    --pid-file="$WORK/mariadb.pid" --skip-networking --skip-grant-tables --innodb-log-file-size=4M \
    --innodb-buffer-pool-size=16M --innodb-flush-log-at-trx-commit=0 >"$WORK/server.log" 2>&1 &
server=$!
at_exit "kill $server; wait $server || true"

for _ in $(seq 600); do
    grep -q 'ready for connections' "$WORK/server.log" && break
    kill -0 "$server" || break
    sleep 0.2
done
[ -S "$socket" ] || fail "MariaDB did not start: $(cat "$WORK/server.log")"

php_u8x tests/scripts/mariadb.php "$socket" "$PHP_EXTENSION"
