PHP_ARG_WITH([u8x],
  [for the u8x library],
  [AS_HELP_STRING([[--with-u8x[=PREFIX]]],
    [Use the library that is installed under PREFIX, rather than build it with Cargo])],
  [yes])

dnl Sets U8X_INCLUDE and U8X_LIB to an installed library, the static one if there is one.
AC_DEFUN([U8X_FIND_INSTALLED], [
  PHP_EXPAND_PATH([$PHP_U8X/include], [U8X_INCLUDE])
  U8X_LIB=
  for u8x_name in libu8x.a libu8x.$SHLIB_SUFFIX_NAME; do
    for u8x_folder in $PHP_LIBDIR lib lib64 lib/$($CC -print-multiarch 2>/dev/null); do
      if test -z "$U8X_LIB" && test -f "$PHP_U8X/$u8x_folder/$u8x_name"; then
        PHP_EXPAND_PATH([$PHP_U8X/$u8x_folder/$u8x_name], [U8X_LIB])
      fi
    done
  done
  if test ! -f "$PHP_U8X/include/u8x.h" || test -z "$U8X_LIB"; then
    AC_MSG_ERROR([$PHP_U8X does not hold include/u8x.h and lib/libu8x.a.])
  fi
])

dnl Sets them to a copy of what `make lib` builds in the source tree, and checks the tools for that.
AC_DEFUN([U8X_FIND_SOURCE], [
  U8X_SOURCE=$(cd "PHP_EXT_SRCDIR([u8x])/.." && pwd)
  U8X_INCLUDE=$U8X_SOURCE/include
  U8X_LIB=$U8X_BUILT
  u8x_otherwise="or name an installed library with --with-u8x=PREFIX"

  u8x_oldest=$(sed -n 's/^rust-version = "\(.*\)"/\1/p' "$U8X_SOURCE/Cargo.toml" 2>/dev/null)
  if test -z "$u8x_oldest"; then
    AC_MSG_ERROR([The library's source is not in $U8X_SOURCE. Build in the whole source tree, $u8x_otherwise.])
  fi

  AC_ARG_VAR([CARGO], [Rust's build tool])
  AC_PATH_PROG([CARGO], [cargo], [no], [$PATH:$HOME/.cargo/bin])
  u8x_found=$("$CARGO" --version 2>/dev/null | sed -n 's/^cargo \([[0-9.]]*\).*/\1/p')
  if test -z "$u8x_found"; then
    AC_MSG_ERROR([No working cargo was found. Install Rust $u8x_oldest or later, set CARGO, $u8x_otherwise.])
  fi
  AS_VERSION_COMPARE([$u8x_found], [$u8x_oldest],
    [AC_MSG_ERROR([$CARGO is version $u8x_found. Install Rust $u8x_oldest or later, set CARGO, $u8x_otherwise.])])

  AC_CHECK_PROGS([U8X_GNU_MAKE], [gmake make])
  U8X_RUST_FILES=$(echo "$U8X_SOURCE"/Cargo.* $(find "$U8X_SOURCE/src" -name '*.rs'))
])

if test "$PHP_U8X" != no; then
  U8X_BUILT=$abs_builddir/libu8x.a
  AS_IF([test "$PHP_U8X" = yes], [U8X_FIND_SOURCE], [U8X_FIND_INSTALLED])

  u8x_sources=$(cd "PHP_EXT_SRCDIR([u8x])" && echo *.c accelerate/*.c)
  PHP_NEW_EXTENSION([u8x], [$u8x_sources], [$ext_shared],,
    [-DZEND_ENABLE_STATIC_TSRMLS_CACHE=1 -fvisibility=hidden])
  PHP_ADD_BUILD_DIR([$ext_builddir/accelerate])
  PHP_ADD_EXTENSION_DEP([u8x], [spl])
  PHP_ADD_INCLUDE([$U8X_INCLUDE], [before])

  dnl The extension's copy of the library is its own: PHP may load another through FFI.
  AS_CASE([$U8X_LIB:$host_os],
    [*.a:darwin*], [U8X_SHARED_LIBADD="-Wl,$U8X_LIB -Wl,-dead_strip"],
    [*.a:*], [U8X_SHARED_LIBADD="-Wl,$U8X_LIB -Wl,--gc-sections -Wl,--exclude-libs,ALL"],
    [PHP_ADD_LIBRARY_WITH_PATH([u8x], [$(dirname "$U8X_LIB")], [U8X_SHARED_LIBADD])])
  U8X_SHARED_DEPENDENCIES=$U8X_LIB

  PHP_SUBST([CARGO])
  PHP_SUBST([U8X_BUILT])
  PHP_SUBST([U8X_GNU_MAKE])
  PHP_SUBST([U8X_INCLUDE])
  PHP_SUBST([U8X_RUST_FILES])
  PHP_SUBST([U8X_SOURCE])
  PHP_SUBST([U8X_SHARED_DEPENDENCIES])
  PHP_SUBST([U8X_SHARED_LIBADD])
  PHP_ADD_MAKEFILE_FRAGMENT
fi
