#!/usr/bin/env bash
# One php-fpm worker serves 10,000 requests with flat memory, under opcache's write protection.
# needs: php-fpm
# builds: lib php
source tests/support/shell.sh

fpm=/usr/sbin/php-fpm$("$PHP_CONFIG" --version | cut -d. -f1,2)
[[ -x $fpm ]] || skip "$fpm is not installed"

cat >"$WORK/fpm.conf" <<END
[global]
error_log = $WORK/fpm.log
[test]
listen = $WORK/fpm.sock
pm = static
pm.max_children = 1
END
"$fpm" --nodaemonize --allow-to-run-as-root --fpm-config "$WORK/fpm.conf" -n \
    -d extension="$PHP_EXTENSION" -d display_errors=0 -d zend_extension=opcache \
    -d opcache.protect_memory=1 -d opcache.file_update_protection=0 &
at_exit "kill $!; wait $!"

for _ in {1..100}; do
    [[ -S $WORK/fpm.sock ]] || sleep 0.1
done
figures=$(php_u8x php-ext/tests/fpm/client.php "$WORK/fpm.sock" 10000) || fail "$figures $(<"$WORK/fpm.log")"
note "$figures"
