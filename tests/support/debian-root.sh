# shellcheck shell=bash
# A new Debian root in $system with only make and a C compiler; source it after shell.sh.
# DEBIAN_RELEASE and DEBIAN_MIRROR choose the system.

((EUID == 0)) || skip "debootstrap and chroot need root"
system=$WORK/debian
debootstrap --variant=minbase --include=make,gcc,libc6-dev "${DEBIAN_RELEASE:-bookworm}" "$system" ${DEBIAN_MIRROR:+"$DEBIAN_MIRROR"}
mkdir "$system/src"
cp /etc/hosts "$system/etc/hosts"
# With this machine's updates, it gets the PHP that the packages are built against.
if [[ -z ${DEBIAN_RELEASE-} && -f /etc/apt/sources.list.d/debian.sources ]]; then
    mv "$system/etc/apt/sources.list" "$WORK"
    cp /etc/apt/sources.list.d/debian.sources "$system/etc/apt/sources.list.d"
fi
# Behind a proxy, pip needs the certificates that it trusts here.
[[ -z ${PIP_CERT-} ]] || cp "$PIP_CERT" "$system/etc/pip-certificates.pem"
# The packages that are installed there must not start their servers.
printf '#!/bin/sh\nexit 101\n' >"$system/usr/sbin/policy-rc.d"
chmod +x "$system/usr/sbin/policy-rc.d"

# Gives it this machine's Rust, without any crate.
add_rust() {
    mkdir -p "$system"/opt/{rust,cargo}
    cp -a "$(rustc --print sysroot)"/{bin,lib} "$system/opt/rust"
}

# Runs a command there, in /src; with OFFLINE=1, without a network. The mounts are private to the
# command, so nothing is left mounted under what is removed at exit.
in_new_system() {
    # shellcheck disable=SC2016
    unshare --mount ${OFFLINE:+--net} bash -c 'mount -t proc proc "$0/proc" &&
        mount -t devpts devpts "$0/dev/pts" && exec chroot "$0" "$@"' "$system" \
        /usr/bin/env -i -C /src PATH=/opt/rust/bin:/usr/sbin:/usr/bin:/sbin:/bin HOME=/root \
        CARGO_HOME=/opt/cargo CARGO_NET_OFFLINE=true DEBIAN_FRONTEND=noninteractive \
        ${PIP_CERT:+PIP_CERT=/etc/pip-certificates.pem} "$@"
}
