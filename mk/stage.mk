# The player for scripted games, and a pak of each folder in games/ that has a game.json.

SCRIPTED_GAMES := $(patsubst games/%/game.json,%,$(wildcard games/*/game.json))

$(BUILD)/player.so: $(call objects,stage/main.c) $(ENGINE_LIBRARY)
	$(link_game)
$(BUILD)/player.elf: $(call moonshot_objects,stage/main.c)
$(BUILD)/player.elf: ELF_LIMIT = 131072
# Code that touches no pixels is built for size: releases 0.2 and 0.3 load at most 64 KiB.
$(call moonshot_objects,$(call sources,stage core/assets)): MOONSHOT_CFLAGS += -Os

# A folder changes when a file in it is added or removed, so the folders count too.
define scripted_game
$(BUILD)/games/$(1).pak: $(shell find games/$(1) | sed 's/ /\\ /g') $(GNISTA)
	$$(call step,PACK) $(GNISTA) pack games/$(1) -o $$@
endef
$(foreach game,$(SCRIPTED_GAMES),$(eval $(call scripted_game,$(game))))

all: $(BUILD)/player.so $(call if_moonshot,$(BUILD)/player.elf) \
     $(SCRIPTED_GAMES:%=$(BUILD)/games/%.pak)
