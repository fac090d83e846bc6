# Each folder of C files in games/, and each file in tests/fixtures/, builds as a native game.

C_GAMES  := $(sort $(notdir $(patsubst %/,%,$(dir $(wildcard games/*/*.c)))))
FIXTURES := $(basename $(notdir $(wildcard tests/fixtures/*.c)))

link_game = $(call step,LD) $(CC) $(CFLAGS) $(LDFLAGS) -shared -Wl,-Bsymbolic $^ -o $@

define native_game
$(BUILD)/games/$(1).so: $(call objects,$(wildcard games/$(1)/*.c)) $(ENGINE_LIBRARY)
	$$(link_game)
endef
$(foreach game,$(C_GAMES),$(eval $(call native_game,$(game))))

$(BUILD)/fixtures/%.so: $(BUILD)/obj/tests/fixtures/%.o $(ENGINE_LIBRARY)
	$(link_game)

all: $(C_GAMES:%=$(BUILD)/games/%.so)
test-programs: $(FIXTURES:%=$(BUILD)/fixtures/%.so)
