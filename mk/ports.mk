# What a shipped game runs in (docs/shipping.md). The web port is left out where clang, lld or
# Binaryen is missing, or with WEB=no; the desktop port where SDL2 is.

PORT_SOURCES := $(wildcard ports/*.c)
TOOL_SOURCES += $(PORT_SOURCES) ports/desktop/keeper.c

WASM_OPT ?= wasm-opt
ifndef WEB
WEB := $(shell command -v $(WASM_OPT) >/dev/null && \
               command -v "$$($(CLANG) --target=wasm32 -print-prog-name=wasm-ld 2>/dev/null)" >/dev/null && echo yes)
endif
if_web = $(if $(filter yes,$(WEB)),$(1))

WASM_FLAGS  := --target=wasm32 -DGN_NO_HARNESS -DGN_NO_SIMD -ffreestanding -mbulk-memory -msign-ext
WASM_CFLAGS ?= -O2
WASM_CC     := $(BUILD)/wasm-cc
WASM_KIT    := $(WASM_CC) $(BUILD)/libgnista-web.a
WEB_SOURCES := $(wildcard ports/web/*.c)
WEB_SCRIPTS := $(wildcard ports/web/*.js ports/web/page/*.js)
wasm_objects = $(patsubst %.c,$(BUILD)/obj/wasm/%.o,$(1))
wasm_cc      = CLANG='$(CLANG)' WASM_OPT='$(WASM_OPT)' $(WASM_CC)

$(WASM_CC): ports/web/cc.sh
	$(call step,GEN) sed 's/@FLAGS@/$(WASM_FLAGS)/' $< >$@ && chmod +x $@
$(BUILD)/obj/wasm/%.o: %.c | $(GENERATED) $(WASM_CC)
	$(call step,CC) $(wasm_cc) $(COMMON_FLAGS) $(CPPFLAGS) $(WASM_CFLAGS) -MMD -MP -c $< -o $@
$(BUILD)/libgnista-web.a: $(call wasm_objects,$(ENGINE_SOURCES) $(call sources,capture/machine) \
                                              $(PORT_SOURCES) $(WEB_SOURCES))
$(BUILD)/%.wasm: $(WASM_KIT)
	$(call step,LD) $(wasm_cc) $(filter %.o,$^) -o $@

$(BUILD)/player.wasm: $(call wasm_objects,stage/main.c)
$(foreach game,$(C_GAMES),$(eval \
    $(BUILD)/games/$(game).wasm: $(call wasm_objects,$(wildcard games/$(game)/*.c))))
$(call tidy_stamps,$(WEB_SOURCES)): TIDY_FLAGS = $(COMMON_FLAGS) $(WASM_FLAGS)

$(BUILD)/game.html: ports/web/page/index.html ports/web/page/game.css $(WEB_SCRIPTS)
	$(inline_page)
$(BUILD)/replay.cjs: ports/web/module.js ports/web/node.js
	$(call step,GEN) cat $^ >$@

DESKTOP_SOURCES := $(wildcard ports/desktop/*.c)
$(call objects,$(DESKTOP_SOURCES)) $(call tidy_stamps,$(DESKTOP_SOURCES)): \
    HOST_FLAGS += $(call package_cflags,sdl2)
$(BUILD)/gnista-desktop: $(call objects,$(DESKTOP_SOURCES) $(PORT_SOURCES)) $(CAPTURE_LIBRARY) $(ENGINE_LIBRARY)
	$(call step,LD) $(CC) $(CFLAGS) $(LDFLAGS) $(HOST_LDFLAGS) -s $^ $(SDL_LIBS) -ldl -pthread -o $@

PORT_RESOURCES := $(BUILD)/game.html $(BUILD)/replay.cjs $(if $(filter yes,$(SDL)),$(BUILD)/gnista-desktop) \
                  $(call if_web,$(BUILD)/player.wasm $(WASM_KIT))
all: $(PORT_RESOURCES) $(call if_web,$(C_GAMES:%=$(BUILD)/games/%.wasm))

.PHONY: check-port-types
test-browser: check-port-types
check-port-types:
	@tsc --allowJs --checkJs --noEmit --strict --target es2022 $(WEB_SCRIPTS)
