PHP_ARG_ENABLE([u8x],
  [whether to enable u8x],
  [AS_HELP_STRING([--disable-u8x], [Do not build u8x])],
  [yes])

if test "$PHP_U8X" != no; then
  AC_ARG_VAR([CARGO], [Rust's build tool])
  AC_PATH_PROG([CARGO], [cargo], [no], [$PATH:$HOME/.cargo/bin])
  if test "$CARGO" = no; then
    AC_MSG_ERROR([cargo was not found. The core of u8x is Rust: install it, or set CARGO.])
  fi

  PHP_NEW_EXTENSION([u8x],
    m4_normalize([
      arguments.c case.c charset.c code_points.c compare.c detect.c display.c errors.c filter.c
      filter_name.c normalize.c pad.c positions.c result.c sanitize.c search.c slice.c split.c
      u8x.c validate.c
    ]),
    [$ext_shared],,
    [-DZEND_ENABLE_STATIC_TSRMLS_CACHE=1 -fvisibility=hidden])
  PHP_ADD_EXTENSION_DEP([u8x], [spl])
  PHP_ADD_INCLUDE([$ext_srcdir/../include])

  dnl Cargo's archive also holds the compiler's runtime, which must not leak into PHP.
  U8X_TARGET_DIR=$abs_builddir/target
  U8X_LIB=$U8X_TARGET_DIR/release/libu8x.a
  U8X_SHARED_DEPENDENCIES=$U8X_LIB
  AS_CASE([$host_os],
    [darwin*], [U8X_SHARED_LIBADD="-Wl,$U8X_LIB -Wl,-dead_strip"],
    [U8X_SHARED_LIBADD="-Wl,$U8X_LIB -Wl,--gc-sections -Wl,--exclude-libs,ALL"])

  PHP_SUBST([CARGO])
  PHP_SUBST([U8X_TARGET_DIR])
  PHP_SUBST([U8X_LIB])
  PHP_SUBST([U8X_SHARED_DEPENDENCIES])
  PHP_SUBST([U8X_SHARED_LIBADD])
  PHP_ADD_MAKEFILE_FRAGMENT
fi
