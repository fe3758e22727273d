#!/usr/bin/env bash
# Both libraries, as built here, link and run on glibc 2.17 (CentOS 7).
# builds: lib
source tests/support/shell.sh
[[ $(uname -m) == x86_64 ]] || skip "the old C library is for x86-64"
source tests/support/platform.sh

prefix=$(conda_env glibc-2.17 sysroot_linux-64=2.17)
sysroot=$prefix/x86_64-conda-linux-gnu/sysroot
# The old loader cannot start a position-independent program when it is itself run as one.
old_glibc=(-no-pie --sysroot="$sysroot" -B"$sysroot/usr/lib64" -L"$sysroot/usr/lib64" -L"$sysroot/lib64")
# This compiler's unwinder, which a static program links and ours never run, wants glibc 2.35.
static=(-static '-Wl,--defsym=_dl_find_object=abort')
old_loader=("$sysroot/lib64/ld-linux-x86-64.so.2" --library-path "$sysroot/lib64:$DIST")

# The options must really select the old library, or the rest would prove nothing.
cat >"$WORK/version.c" <<'END'
#include <gnu/libc-version.h>
#include <stdio.h>
int main(void) { return puts(gnu_get_libc_version()) < 0; }
END
compile "$WORK/version" "${old_glibc[@]}" "${static[@]}" "$WORK/version.c"
expect_equal "$("$WORK/version")" 2.17 "the C library of a static program"
compile "$WORK/version" "${old_glibc[@]}" "$WORK/version.c"
expect_equal "$("${old_loader[@]}" "$WORK/version")" 2.17 "the C library of a dynamic program"

compile_workload "$WORK/static" "${old_glibc[@]}" "${static[@]}" "$DIST/libu8x.a"
expect_native_results native "$WORK/static"

compile_workload "$WORK/shared" "${old_glibc[@]}" -L"$DIST" -lu8x
expect_native_results native "${old_loader[@]}" "$WORK/shared"
