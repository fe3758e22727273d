#!/usr/bin/env bash
# examples/memcached marks and converts items on a real server, which listens on a private socket only.
# needs: memcached
# builds: php
source tests/support/shell.sh

socket=$WORK/memcached.sock
memcached --user="$(id -un)" --unix-socket="$socket" --threads=1 &
server=$!
at_exit "kill $server; wait $server || true"
for _ in $(seq 300); do
    [ -S "$socket" ] && break
    kill -0 "$server" || fail "memcached did not start"
    sleep 0.1
done

php_u8x tests/examples/memcached.php "$socket"
