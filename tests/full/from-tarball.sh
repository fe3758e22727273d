#!/usr/bin/env bash
# The tarball of `make dist`, which holds the last commit, installs and works outside the checkout.
# needs: git pkg-config php-cli php-dev
# builds: dist
source tests/support/shell.sh

release=u8x-$(project_version)
tar -xzf "$DIST/$release.tar.gz" -C "$WORK"
bash tests/support/as-a-user.sh "$WORK/$release" "$WORK/prefix"
