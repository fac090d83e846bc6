# Programs that were written against release 0.1, which also made their goldens. Never edit them.

CFLAGS  := -O1 -Wall -Wextra -Werror
package  = $(shell PKG_CONFIG_PATH="$$(gnista --pkg-config-path)" pkg-config $(1))
MOONSHOT_CC := $(call package,--variable=cc gnista-moonshot 2>/dev/null)
GAMES   := build/games/catch build/games/parts

all: $(GAMES:=.so) $(if $(MOONSHOT_CC),$(GAMES:=.elf)) renderer embedder

build/games/%.so: %.c
	@mkdir -p $(@D)
	$(CC) $(CFLAGS) -shared -fPIC $< $(call package,--cflags --libs gnista) -o $@
build/games/%.elf: %.c
	@mkdir -p $(@D)
	$(MOONSHOT_CC) -O2 $< $(call package,--cflags gnista-moonshot) -o $@
renderer: renderer.c
	$(CC) $(CFLAGS) $< $(call package,--cflags --libs gnista-capture) -o $@
embedder: embedder.c
	$(CC) $(CFLAGS) $< $(call package,--cflags --libs gnista-sun) -o $@
