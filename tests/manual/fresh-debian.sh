#!/usr/bin/env bash
# The README's two commands, on a new Debian root that has only Rust, make and a C compiler. It takes
# a whole `make test` and more, and needs root. DEBIAN_RELEASE and DEBIAN_MIRROR choose the system.
# needs: debootstrap
# builds: dist
source tests/support/shell.sh

((EUID == 0)) || skip "debootstrap and chroot need root"
system=$WORK/debian
debootstrap --variant=minbase --include=make,gcc,libc6-dev "${DEBIAN_RELEASE:-bookworm}" "$system" ${DEBIAN_MIRROR:+"$DEBIAN_MIRROR"}
cp /etc/hosts "$system/etc/hosts"
# Behind a proxy, pip needs the certificates that it trusts here.
[[ -z ${PIP_CERT-} ]] || cp "$PIP_CERT" "$system/etc/pip-certificates.pem"
# The packages that set-up installs must not start their servers.
printf '#!/bin/sh\nexit 101\n' >"$system/usr/sbin/policy-rc.d"
chmod +x "$system/usr/sbin/policy-rc.d"

# Rust is this machine's, with the crates already downloaded.
"$CARGO" fetch --locked
mkdir -p "$system"/{opt/rust,opt/cargo,src}
cp -a "$(rustc --print sysroot)"/{bin,lib} "$system/opt/rust"
cp -a "${CARGO_HOME:-$HOME/.cargo}/registry" "$system/opt/cargo"
tar -xzf "$DIST/u8x-$(project_version).tar.gz" -C "$system/src" --strip-components=1

# The mounts are private to the command, so nothing is left mounted under what is removed at exit.
in_new_system() {
    # shellcheck disable=SC2016
    unshare --mount bash -c 'mount -t proc proc "$0/proc" && mount -t devpts devpts "$0/dev/pts" &&
        exec chroot "$0" "$@"' "$system" \
        /usr/bin/env -i -C /src PATH=/opt/rust/bin:/usr/sbin:/usr/bin:/sbin:/bin HOME=/root \
        CARGO_HOME=/opt/cargo CARGO_NET_OFFLINE=true ${PIP_CERT:+PIP_CERT=/etc/pip-certificates.pem} "$@"
}

in_new_system make demo | tee "$WORK/demo.log"
grep 'setup: installing.*php-dev' "$WORK/demo.log" || fail "make demo did not say what it installed"
expect_equal "$(grep -c STRASSE "$WORK/demo.log")" 2 "the number of demos that ran"

in_new_system make test | tee "$WORK/test.log"
note "make test there: $(tail -n 1 "$WORK/test.log")"
