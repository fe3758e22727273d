# `make help` lists the targets; docs/install.md explains them.

CARGO      ?= cargo
PHP_CONFIG ?= php-config
DIST       ?= dist
# A Rust target triple, for a cross build; set CC to match.
TARGET     ?=
# The optional areas of the C libraries: any of collate, east-asian and transliterate, or none.
FEATURES   ?= default

VERSION := $(shell sed -n '/^version = /{s/.*"\(.*\)"/\1/p;q;}' Cargo.toml)
# The number in the soname. It is not the release's: it would change only if the C ABI broke.
ABI := 1

cargo_build_flags := --locked --release $(if $(TARGET),--target $(TARGET))
cargo_output := $(or $(CARGO_TARGET_DIR),target)$(if $(TARGET),/$(TARGET))/release
library_sources := Cargo.toml Cargo.lock build.rs $(shell find src -name '*.rs')
command_sources := cli/Cargo.toml $(shell find cli -name '*.rs')

export CARGO CC CXX LDFLAGS PHP_CONFIG

.DELETE_ON_ERROR:
.PHONY: all lib cli php demo test check test-full test-php-versions fetch-data lint abi-baseline bench clean help

all: lib cli ## The C libraries and the command, in dist/

# These two always ask Cargo, which alone knows whether flags or features have changed.
lib: ## The static and the shared library alone
	$(CARGO) rustc $(cargo_build_flags) --lib --crate-type staticlib \
	    --no-default-features --features "c-runtime $(FEATURES)"
	tools/seal $(cargo_output)/libu8x.a $(DIST) $(ABI)

cli: ## The command alone
	$(CARGO) build $(cargo_build_flags) --package u8x-cli
	mkdir -p $(DIST)
	install -m 755 $(cargo_output)/u8x $(DIST)/u8x

# Installing takes what was built, so that `sudo make install` needs no Cargo once `make` has run.
$(DIST)/libu8x.a: $(library_sources) tools/seal
	$(MAKE) lib

$(DIST)/u8x: $(library_sources) $(command_sources)
	$(MAKE) cli

php: lib ## The PHP extension, for the PHP that PHP_CONFIG names
	U8X_LIB=$(abspath $(DIST))/libu8x.a php-ext/tools/build.sh $(PHP_CONFIG)

demo: ## Install what is missing, build, and run the main job from C and from PHP
	@tools/setup php-cli php-dev
	@$(MAKE) --no-print-directory php
	$(CC) -Wall -Wextra -Werror -Iinclude examples/demo.c $(DIST)/libu8x.a -o $(DIST)/demo
	@echo; $(DIST)/demo
	@echo; "$$($(PHP_CONFIG) --php-binary)" -n \
	    -d extension="$$(php-ext/tools/build.sh $(PHP_CONFIG))" examples/demo.php

test: ## Install what is missing, then lint and test; ONLY="name ..." selects parts
	@tests/run --setup $(ONLY)

check: ## The same, installing nothing
	@tests/run $(ONLY)

test-full: ## `make test` and the slow parts: other processors, C libraries and PHP versions
	@tests/run --setup --full $(ONLY)

test-php-versions: ## The extension's tests on every supported PHP
	@tests/run --setup php-versions

fetch-data: ## Download the public test files into U8X_TEST_DATA (../shared/data)
	@tools/fetch-data

lint: ## Formatting and static checks alone
	@tests/run lint

abi-baseline: lib ## Record the C interface in tests/c-abi.txt, after an addition
	bash tests/scripts/c-abi.sh --record

bench: ## Speed against the peers; ROW=name selects rows
	@tools/setup php-cli php-dev
	@$(MAKE) --no-print-directory php
	bench/run $(ROW)

clean: ## Remove what was built
	rm -rf $(DIST) target bench/target fuzz/target

help: ## This list
	@sed -n 's/^\([a-z-]*\):.*## /\1|/p' $(MAKEFILE_LIST) | awk -F'|' '{ printf "%-18s %s\n", $$1, $$2 }'

include packaging/install.mk
