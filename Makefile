# One non-recursive build into build/. This file holds the flags, the libraries and the command;
# each file in mk/ adds one subject. `make help` lists the targets.

-include local.mk

# Flags come from installed packages, so goals that follow `deps` run in a make of their own.
ifneq ($(filter deps,$(MAKECMDGOALS)),)

LATER := $(filter-out deps,$(MAKECMDGOALS))
.PHONY: deps $(LATER)
deps: ## install what is missing; WITH="lint bench" adds groups from tools/setup/packages/
	@bash tools/setup/deps.sh build $(if $(filter-out demo all install,$(LATER)),test) $(WITH)
	$(if $(LATER),@$(MAKE) --no-print-directory $(if $(filter -j%,$(MAKEFLAGS)),,-j$$(nproc)) $(LATER))
$(LATER): deps ; @:

else

VERSION := $(shell awk '/^.define GN_VERSION_(MAJOR|MINOR|PATCH)/ { printf "%s%s", dot, $$3; dot = "." }' \
                 include/gnista/version.h)
BUILD   := build
CFLAGS  ?= -O2 -g

WARNINGS := -Wall -Wextra -Wshadow -Wconversion -Wno-sign-conversion -Wstrict-prototypes \
            -Wmissing-prototypes -Wvla -Wundef -Wwrite-strings $(if $(WERROR),-Werror)
PKG_CONFIG ?= pkg-config

# $(call package_cflags,NAMES), $(call package_libs,NAMES): system libraries' flags. A library that
# is missing leaves the others their flags, and `libraries` below names it.
package_flags  = $(foreach name,$(2),$(shell $(PKG_CONFIG) $(1) $(name) 2>/dev/null))
package_cflags = $(patsubst -I%,-isystem %,$(sort $(call package_flags,--cflags,$(1))))
package_libs   = $(call package_flags,--libs,$(1))
# $(call sources,FOLDERS): the C files below them. $(call objects,SOURCES): their host objects.
sources = $(sort $(shell find $(1) -name '*.c' 2>/dev/null))
objects = $(patsubst %.c,$(BUILD)/obj/%.o,$(1))

CAPTURE_PACKAGES := libpng libdeflate libxxhash
TOOL_PACKAGES    := jansson freetype2 expat zlib

COMMON_FLAGS := -std=c11 $(WARNINGS) -I. -Iinclude -I$(BUILD)/gen
HOST_FLAGS   := $(COMMON_FLAGS) -D_GNU_SOURCE -DGN_VERSION='"$(VERSION)"' -fPIC \
                -fno-semantic-interposition \
                $(call package_cflags,$(CAPTURE_PACKAGES) $(TOOL_PACKAGES))
# moonshot runs with SSE off and without a libc.
MOONSHOT_FLAGS := $(COMMON_FLAGS) -DGN_MOONSHOT -ffreestanding -fpie -mgeneral-regs-only \
                  -fno-stack-protector -fcf-protection=none -fno-asynchronous-unwind-tables \
                  -ffunction-sections -fdata-sections
CAPTURE_LIBS := $(call package_libs,$(CAPTURE_PACKAGES)) -ldl -pthread
TOOL_LIBS    := $(call package_libs,$(TOOL_PACKAGES)) $(CAPTURE_LIBS) -lgif -lm

ENGINE_SOURCES  := $(filter-out stage/main.c,$(call sources,core render stage))
CAPTURE_SOURCES := $(call sources,support moonshot/abi capture)
COMMAND_SOURCES := tools/main.c tools/real_time.c
TOOL_SOURCES    := $(filter-out $(COMMAND_SOURCES),$(call sources,tools))
# Headers that the build writes. They exist before anything that may include them is compiled.
GENERATED := $(BUILD)/gen/commands.inc
# Objects of generated or embedded files, for each library.
CAPTURE_EXTRAS :=
TOOL_EXTRAS    :=

ENGINE_LIBRARY  := $(BUILD)/libgnista.a
CAPTURE_LIBRARY := $(BUILD)/libgnista-capture.a
TOOL_LIBRARY    := $(BUILD)/libgnista-tools.a
HOST_LIBRARIES  := $(TOOL_LIBRARY) $(CAPTURE_LIBRARY) $(ENGINE_LIBRARY)
GNISTA          := $(BUILD)/gnista

# Prints one short line for a step; V=1 shows the commands.
step = $(if $(V),,@printf '  %-4s %s\n' $(1) $@;) mkdir -p $(@D);

.DELETE_ON_ERROR:
.SECONDARY:
.PHONY: all demo help clean force libraries
all: $(GNISTA) ## build the command, the libraries and the games

# In this order: each file may use what those above it define, and may add to the lists above.
include mk/lint.mk
include mk/test.mk
include mk/bench.mk
include mk/fuzz.mk
include mk/games.mk
include mk/engine.mk
include mk/moonshot.mk
include mk/stage.mk
include mk/sun.mk
include mk/report.mk
include mk/preload.mk
include mk/sdl.mk
include mk/ports.mk
include mk/apps.mk
include mk/cross.mk
include mk/release.mk

libraries:
	@for name in $(CAPTURE_PACKAGES) $(TOOL_PACKAGES); do $(PKG_CONFIG) --exists $$name || { \
	    echo "pkg-config cannot find $$name.pc: install that library's development files" \
	        "(\`make deps\` does), or set PKG_CONFIG_PATH" >&2; exit 1; }; done

$(BUILD)/obj/%.o: %.c | libraries $(GENERATED)
	$(call step,CC) $(CC) $(HOST_FLAGS) $(CPPFLAGS) $(CFLAGS) -MMD -MP -c $< -o $@

$(ENGINE_LIBRARY): $(call objects,$(ENGINE_SOURCES))
$(CAPTURE_LIBRARY): $(call objects,$(CAPTURE_SOURCES)) $(CAPTURE_EXTRAS)
$(TOOL_LIBRARY): $(call objects,$(TOOL_SOURCES)) $(TOOL_EXTRAS)
$(BUILD)/%.a:
	$(call step,AR) rm -f $@ && $(AR) qcs $@ $^

# A native game finds gn_syscall in the executable that loads it.
HOST_LDFLAGS := -Wl,--export-dynamic-symbol=gn_syscall
# Loading a dozen shared libraries is half the time of a short command. So STATIC=yes links it with
# their archives, and that is the default where the system has them all.
ARCHIVES := $(filter-out -lm -ldl -pthread -lpthread, \
            $(call package_flags,--static --libs,$(TOOL_PACKAGES) $(CAPTURE_PACKAGES))) -lgif
archive_paths = $(foreach name,$(sort $(filter -l%,$(ARCHIVES))),$(shell $(CC) -print-file-name=$(name:-l%=lib%.a)))
ifndef STATIC
STATIC := $(if $(filter-out /%,$(archive_paths)),no,yes)
endif
COMMAND_LIBS = $(if $(filter no,$(STATIC)),$(TOOL_LIBS),-Xlinker -Bstatic $(ARCHIVES) -Xlinker -Bdynamic -lm -ldl -pthread)
$(GNISTA): $(call objects,$(COMMAND_SOURCES)) $(HOST_LIBRARIES)
	$(call step,LD) $(CC) $(CFLAGS) $(LDFLAGS) $(HOST_LDFLAGS) $^ $(COMMAND_LIBS) -o $@

# Each file in tools/commands/ is a subcommand.
COMMANDS := $(basename $(notdir $(filter tools/commands/%,$(TOOL_SOURCES))))
$(BUILD)/gen/commands.inc: force
	@mkdir -p $(@D); printf 'GN_COMMAND(%s)\n' $(COMMANDS) >$@.new; \
	    if cmp -s $@.new $@; then rm $@.new; else mv $@.new $@; fi

demo: all ## replay the example games and check every frame
	$(GNISTA) check --games $(BUILD)/games

help: ## list the targets
	@sed -n 's/^\([a-z-]*\):.*## \(.*\)/\1|\2/p' $(MAKEFILE_LIST) | sort | \
	    awk -F'|' '{ printf "  make %-14s %s\n", $$1, $$2 }'

clean: ## remove what the build wrote
	rm -rf $(BUILD) gnista-out

-include $(shell find $(BUILD)/obj $(BUILD)/moonshot -name '*.d' 2>/dev/null)

endif
