# Installing, uninstalling and the source release; included by the Makefile.

PREFIX     ?= /usr/local
BINDIR     ?= $(PREFIX)/bin
LIBDIR     ?= $(PREFIX)/lib
INCLUDEDIR ?= $(PREFIX)/include
DATADIR    ?= $(PREFIX)/share
MANDIR     ?= $(DATADIR)/man
LDCONFIG   ?= ldconfig
STRIP      ?= strip
SYSTEM     := $(shell $(CC) -dumpmachine 2>/dev/null)

ifneq ($(findstring -darwin,$(SYSTEM)),)
shared_library := libu8x.$(ABI).dylib
shared_link    := libu8x.dylib
drop_unused    := -Wl,-dead_strip
override LDCONFIG := true
else
shared_library := libu8x.so.$(ABI)
shared_link    := libu8x.so
drop_unused    := -Wl,--gc-sections
endif

# Both directions run the same lists, so that uninstall cannot fall behind install. An entry is
# `$(1) MODE SOURCE DESTINATION`.
define library_files
$(1) 644 include/u8x.h "$(DESTDIR)$(INCLUDEDIR)/u8x.h"
$(1) 644 $(DIST)/libu8x.a "$(DESTDIR)$(LIBDIR)/libu8x.a"
$(1) 755 $(DIST)/$(shared_library) "$(DESTDIR)$(LIBDIR)/$(shared_library)"
$(1) link $(shared_library) "$(DESTDIR)$(LIBDIR)/$(shared_link)"
$(1) template packaging/u8x.pc.in "$(DESTDIR)$(LIBDIR)/pkgconfig/u8x.pc"
$(1) template packaging/u8x-config.cmake.in "$(DESTDIR)$(LIBDIR)/cmake/u8x/u8x-config.cmake"
$(1) template packaging/u8x-config-version.cmake.in "$(DESTDIR)$(LIBDIR)/cmake/u8x/u8x-config-version.cmake"
$(1) 644 LICENSE-MIT "$(DESTDIR)$(DATADIR)/doc/u8x/LICENSE-MIT"
$(1) 644 LICENSE-ANYASCII "$(DESTDIR)$(DATADIR)/doc/u8x/LICENSE-ANYASCII"
$(1) 644 LICENSE-APACHE "$(DESTDIR)$(DATADIR)/doc/u8x/LICENSE-APACHE"
$(1) 644 LICENSE-UNICODE "$(DESTDIR)$(DATADIR)/doc/u8x/LICENSE-UNICODE"
$(1) 644 LICENSE-WHATWG "$(DESTDIR)$(DATADIR)/doc/u8x/LICENSE-WHATWG"
endef

define command_files
$(1) 755 $(DIST)/u8x "$(DESTDIR)$(BINDIR)/u8x"
$(1) 644 cli/u8x.1 "$(DESTDIR)$(MANDIR)/man1/u8x.1"
$(1) 644 cli/completions/u8x.bash "$(DESTDIR)$(DATADIR)/bash-completion/completions/u8x"
$(1) 644 cli/completions/_u8x "$(DESTDIR)$(DATADIR)/zsh/site-functions/_u8x"
$(1) 644 cli/completions/u8x.fish "$(DESTDIR)$(DATADIR)/fish/vendor_completions.d/u8x.fish"
endef

place := @PREFIX="$(PREFIX)" LIBDIR="$(LIBDIR)" INCLUDEDIR="$(INCLUDEDIR)" VERSION=$(VERSION) \
    SHARED=$(shared_library) UNUSED=$(drop_unused) packaging/place
# Only root can refresh the loader's cache, and a staged installation must not.
refresh_loader = $(if $(DESTDIR),,@if [ "$$(id -u)" = 0 ]; then PATH="$$PATH:/sbin" $(LDCONFIG) || true; fi)
release := u8x-$(VERSION)

.PHONY: install install-lib install-strip uninstall dist release

install: install-lib $(DIST)/u8x ## Libraries, header, pkg-config and CMake files, and the command, under PREFIX
	$(call command_files,$(place) install)

install-lib: $(DIST)/libu8x.a ## The same without the command
	$(call library_files,$(place) install)
	$(refresh_loader)

install-strip: install ## The same as install, without debug information and local symbols
	$(STRIP) -x "$(DESTDIR)$(BINDIR)/u8x" "$(DESTDIR)$(LIBDIR)/$(shared_library)"
	$(STRIP) -S "$(DESTDIR)$(LIBDIR)/libu8x.a"

uninstall: ## Remove what `make install` put there
	$(call library_files,$(place) remove)
	$(call command_files,$(place) remove)
	$(refresh_loader)

dist: ## The source of the current commit, as dist/u8x-VERSION.tar.gz
	mkdir -p $(DIST)
	git archive --prefix=$(release)/ --output=$(DIST)/$(release).tar.gz HEAD

release: dist ## Binary archives, a source tarball that builds offline, and Debian packages, in dist/
	packaging/release $(DIST) $(VERSION) $(ABI)
