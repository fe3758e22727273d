# Unused with an installed library. Naming the sources lets `sudo make install` run without Cargo.
$(U8X_BUILT): $(U8X_RUST_FILES)
	$(U8X_GNU_MAKE) -C $(U8X_SOURCE) lib CARGO=$(CARGO) CC="$(CC)" DIST=dist
	cp $(U8X_SOURCE)/dist/libu8x.a $@

# A source that has gone since configure is a change, not an error.
$(U8X_RUST_FILES):

# PHP tracks headers itself only from 8.1 on.
$(shared_objects_u8x): $(srcdir)/*.h $(srcdir)/accelerate/*.h $(U8X_INCLUDE)/u8x.h

# These are committed. PHP's own rule would download a parser to remake them.
$(srcdir)/u8x_arginfo.h $(srcdir)/u8x_legacy_arginfo.h: ;
