# Cargo knows best whether the library is up to date, so it is asked every time.
$(U8X_LIB): u8x-ask-cargo
	$(CARGO) rustc --locked --release --lib --features c-runtime --crate-type staticlib \
		--manifest-path $(srcdir)/../Cargo.toml --target-dir $(U8X_TARGET_DIR)

.PHONY: u8x-ask-cargo
u8x-ask-cargo:

# These are committed. PHP's own rule would download a parser to remake them.
$(srcdir)/u8x_arginfo.h $(srcdir)/u8x_legacy_arginfo.h: ;
