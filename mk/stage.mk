# The players for scripted games, and a pak of each folder in games/ that has a game.json.

SCRIPTED_GAMES := $(patsubst games/%/game.json,%,$(wildcard games/*/game.json))

$(BUILD)/player.so: $(call objects,stage/main.c) $(ENGINE_LIBRARY)
	$(link_game)

$(BUILD)/player-full.elf: $(call moonshot_objects,stage/main.c)

# The small player is the same source with GN_SMALL_PLAYER, for releases 0.2 and 0.3, which load at
# most 64 KiB. Only its pixels and its interpreter are built for speed. A compiler that cannot make
# it fit still builds it, for later releases.
small_objects = $(patsubst %.c,$(BUILD)/moonshot/small/%.o,$(1))
$(BUILD)/moonshot/small/%.o: %.c | $(GENERATED) $(MOONSHOT_CC)
	$(call step,CC) $(moonshot_cc) $(COMMON_FLAGS) $(CPPFLAGS) $(MOONSHOT_CFLAGS) -DGN_SMALL_PLAYER \
	    -MMD -MP -c $< -o $@
$(call small_objects,$(filter-out core/sun/vm.c render/raster/kernels/%,$(ENGINE_SOURCES))): MOONSHOT_CFLAGS += -Os
# Optimising it as a whole saves 4 KB. gcc can do that with the usual linker; clang cannot.
ifneq ($(filter /%,$(shell $(MOONSHOT_COMPILER) -print-prog-name=lto-wrapper)),)
$(call small_objects,stage/main.c $(ENGINE_SOURCES)): MOONSHOT_CFLAGS += -flto
$(BUILD)/player.elf: ELF_FLAGS = -flto -flto-partition=one
endif
$(BUILD)/player.elf: $(call small_objects,stage/main.c $(ENGINE_SOURCES))
MOONSHOT_PLAYERS := $(BUILD)/player.elf $(BUILD)/player-full.elf
$(MOONSHOT_PLAYERS): ELF_LIMIT = 262144

# A folder changes when a file in it is added or removed, so the folders count too.
define scripted_game
$(BUILD)/games/$(1).pak: $(shell find games/$(1) | sed 's/ /\\ /g') $(GNISTA)
	$$(call step,PACK) $(GNISTA) pack games/$(1) -o $$@
endef
$(foreach game,$(SCRIPTED_GAMES),$(eval $(call scripted_game,$(game))))

all: $(BUILD)/player.so $(call if_moonshot,$(MOONSHOT_PLAYERS)) \
     $(SCRIPTED_GAMES:%=$(BUILD)/games/%.pak)
