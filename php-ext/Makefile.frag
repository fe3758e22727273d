# Unused with an installed library. The project's Makefile runs Cargo only when a source is newer
# than the archive, so `sudo make install` needs no Rust.
$(U8X_SOURCE)/dist/libu8x.a: u8x-always
	$(U8X_GNU_MAKE) -C $(U8X_SOURCE) lib CARGO=$(CARGO) CC="$(CC)" DIST=dist

.PHONY: u8x-always
u8x-always:

# PHP tracks headers itself only from 8.1 on.
$(shared_objects_u8x): $(srcdir)/*.h $(U8X_INCLUDE)/u8x.h

# These are committed. PHP's own rule would download a parser to remake them.
$(srcdir)/u8x_arginfo.h $(srcdir)/u8x_legacy_arginfo.h: ;
