# One source, three builds: a shared object for this machine, an executable for moonshot, and
# WebAssembly for the web.

GNISTA ?= @GNISTA@
CFLAGS ?= -O2 -g -Wall -Wextra

GAME    := build/games/@NAME@
SOURCES := $(wildcard src/*.c)
package  = $(shell PKG_CONFIG_PATH="$$($(GNISTA) --pkg-config-path)" pkg-config $(1))
# Empty where gnista was built with no compiler for x86-64.
MOONSHOT_CC := $(call package,--variable=cc gnista-moonshot 2>/dev/null)
# Empty where it was built without clang, lld and Binaryen.
WASM_CC     := $(call package,--variable=cc gnista-web 2>/dev/null)

.PHONY: all check play web clean
all: $(GAME).so $(if $(MOONSHOT_CC),$(GAME).elf) $(if $(WASM_CC),$(GAME).wasm)

$(GAME).so: $(wildcard src/*)
	@mkdir -p $(@D)
	$(CC) $(CFLAGS) -shared -fPIC $(SOURCES) $(call package,--cflags --libs gnista) -o $@

$(GAME).elf: $(wildcard src/*)
	@mkdir -p $(@D)
	$(MOONSHOT_CC) -O2 -g $(SOURCES) $(call package,--cflags gnista-moonshot) -o $@

$(GAME).wasm: $(wildcard src/*)
	@mkdir -p $(@D)
	$(WASM_CC) -O2 $(SOURCES) $(call package,--cflags gnista-web) -o $@

check: all
	$(GNISTA) check

play: all
	$(GNISTA) play $(GAME).so --watch

web: all
	$(GNISTA) export @NAME@ --web -o build/web/index.html

clean:
	rm -rf build gnista-out

# The art is packed into the program, so the game is one file wherever it goes.
$(GAME).so $(GAME).elf $(GAME).wasm: build/assets.h
build/assets.h: $(shell find assets | sed 's/ /\\ /g')
	$(GNISTA) pack assets --header -o $@
