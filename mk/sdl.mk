# What needs SDL2: the library that is preloaded under SDL2 programs, and the window of `play`.
# Both stand apart from the command, and are left out where SDL2 is missing, or with SDL=no.

SDL ?= $(shell $(PKG_CONFIG) --atleast-version=2.0.22 sdl2 2>/dev/null && echo yes)

SDL_ADAPTER     := $(call sources,capture/preload/sdl2)
WINDOW_SOURCES  := $(call sources,tools/play/window)
SDL_FIXTURES    := $(call sources,tests/fixtures/sdl)
SDL_SOURCES     := $(SDL_ADAPTER) $(WINDOW_SOURCES) $(SDL_FIXTURES)
TOOL_SOURCES    := $(filter-out $(SDL_SOURCES),$(TOOL_SOURCES))

ifeq ($(SDL),yes)

SDL_LIBS := $(call package_libs,sdl2)
$(call objects,$(SDL_SOURCES)) $(call tidy_stamps,$(SDL_SOURCES)): \
    HOST_FLAGS += $(call package_cflags,sdl2)

$(BUILD)/preload.so: $(call objects,$(SDL_ADAPTER)) $(PRELOAD_COMMON) $(PRELOAD_RENDERER)
	$(link_preload)

$(BUILD)/gnista-window: $(call objects,$(WINDOW_SOURCES) ports/desktop/controls.c ports/desktop/speaker.c)
	$(call step,LD) $(CC) $(CFLAGS) $(LDFLAGS) $^ $(SDL_LIBS) -o $@

$(BUILD)/fixtures/sdl/%.so: $(BUILD)/obj/tests/fixtures/sdl/%.o
	$(call step,LD) $(CC) $(CFLAGS) $(LDFLAGS) -shared $^ -ldl -o $@

$(BUILD)/fixtures/sdl/late: SDL_LIBS := -ldl
$(BUILD)/fixtures/sdl/%: $(BUILD)/obj/tests/fixtures/sdl/%.o
	$(call step,LD) $(CC) $(CFLAGS) $(LDFLAGS) $^ $(SDL_LIBS) -pthread -o $@

all: $(BUILD)/preload.so $(BUILD)/gnista-window
test-programs: $(addprefix $(BUILD)/fixtures/sdl/,probe beeper late threads waits world pad.so)

endif

.PHONY: test-sdl-games
test-sdl-games: all ## replay three of Debian's SDL2 games (after `make deps WITH=sdl-games`)
	@GNISTA_BUILD='$(abspath $(BUILD))' bash tests/e2e/sdl_games.sh
