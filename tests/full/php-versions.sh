#!/usr/bin/env bash
# The extension on every supported PHP, thread-safe and under valgrind too.
# needs: php-cli php-dev php-fpm valgrind bison re2c pkg-config dpkg-dev g++ libicu-dev
# builds: lib
exec php-ext/tools/test-versions.sh
