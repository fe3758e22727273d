# shellcheck shell=bash disable=SC2034
# Starts a database server that listens on a private socket only, and ends with the script.
# Source tests/support/shell.sh first. Sets SOCKET, and CLIENT and DUMPER to the server's programs.

SOCKET=$WORK/server.sock
server_options=(--no-defaults --user="$(id -un)" --datadir="$WORK/data" --tmpdir="$WORK"
    --innodb-buffer-pool-size=32M --innodb-flush-log-at-trx-commit=0)

run_server() {
    "$1" "${server_options[@]}" --socket="$SOCKET" --pid-file="$WORK/server.pid" --skip-networking \
        "${@:2}" >"$WORK/server.log" 2>&1 &
    local server=$!
    at_exit "kill $server; wait $server || true"
    for _ in $(seq 600); do
        grep -q 'ready for connections' "$WORK/server.log" && break
        kill -0 "$server" || break
        sleep 0.2
    done
    [ -S "$SOCKET" ] || fail "the server did not start: $(cat "$WORK/server.log")"
}

start_mariadb() {
    PATH=$PATH:/usr/sbin CLIENT=mariadb DUMPER=mariadb-dump
    server_options+=(--innodb-log-file-size=64M)
    mariadb-install-db "${server_options[@]}" --auth-root-authentication-method=normal \
        --skip-test-db --skip-name-resolve >"$WORK/install.log" 2>&1 || fail "$(cat "$WORK/install.log")"
    run_server mariadbd
}

# start_mysql VERSION
start_mysql() {
    local prefix
    prefix=$(conda_env "mysql-$1" "mysql-server=$1" "mysql-client=$1")
    CLIENT=$prefix/bin/mysql DUMPER=$prefix/bin/mysqldump
    "$prefix/bin/mysqld" "${server_options[@]}" --initialize-insecure >"$WORK/install.log" 2>&1 ||
        fail "$(cat "$WORK/install.log")"
    run_server "$prefix/bin/mysqld" --loose-mysqlx=OFF --skip-log-bin --performance-schema=OFF
}
