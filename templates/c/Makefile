# One source, two builds: a shared object for this machine, and an executable for moonshot.

GNISTA ?= @GNISTA@
CFLAGS ?= -O2 -g -Wall -Wextra

GAME    := build/games/@NAME@
SOURCES := $(wildcard src/*.c)
package  = $(shell PKG_CONFIG_PATH="$$($(GNISTA) --pkg-config-path)" pkg-config $(1))
# Empty where gnista was built with no compiler for x86-64.
MOONSHOT_CC := $(call package,--variable=cc gnista-moonshot 2>/dev/null)

.PHONY: all check play clean
all: $(GAME).so $(if $(MOONSHOT_CC),$(GAME).elf)

$(GAME).so: $(wildcard src/*)
	@mkdir -p $(@D)
	$(CC) $(CFLAGS) -shared -fPIC $(SOURCES) $(call package,--cflags --libs gnista) -o $@

$(GAME).elf: $(wildcard src/*)
	@mkdir -p $(@D)
	$(MOONSHOT_CC) -O2 -g $(SOURCES) $(call package,--cflags gnista-moonshot) -o $@

check: all
	$(GNISTA) check

play: all
	$(GNISTA) play $(GAME).so --watch

clean:
	rm -rf build gnista-out
