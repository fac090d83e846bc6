# moonshot executables: each C game and each freestanding fixture, and what a user's own game needs
# to become one (MOONSHOT_KIT, whose files must stay side by side). To add a program:
#
#     $(BUILD)/NAME.elf: $(call moonshot_objects,SOURCES)
#     $(BUILD)/NAME.elf: ELF_LIMIT = 262144    # if it need not run before 0.4
#     all: $(call if_moonshot,$(BUILD)/NAME.elf)

MOONSHOT_COMPILER ?= $(CC)
MOONSHOT_CFLAGS   ?= -O2 -g
ELF_LIMIT          = 65536

HAS_MOONSHOT    := $(filter x86_64-%,$(shell $(MOONSHOT_COMPILER) -dumpmachine))
if_moonshot      = $(if $(HAS_MOONSHOT),$(1))
moonshot_objects = $(patsubst %,$(BUILD)/moonshot/%.o,$(basename $(1)))

MOONSHOT_CC      := $(BUILD)/moonshot-cc
MOONSHOT_LIBRARY := $(BUILD)/libgnista-moonshot.a
MOONSHOT_KIT     := $(MOONSHOT_CC) $(MOONSHOT_LIBRARY) $(BUILD)/moonshot.ld
moonshot_cc       = CC='$(MOONSHOT_COMPILER)' $(MOONSHOT_CC)

$(MOONSHOT_CC): moonshot/cc.sh
	$(call step,GEN) sed 's/@FLAGS@/$(filter-out $(COMMON_FLAGS),$(MOONSHOT_FLAGS))/' $< >$@ && chmod +x $@
$(BUILD)/moonshot.ld: moonshot/moonshot.ld
	$(call step,CP) cp $< $@
$(MOONSHOT_LIBRARY): $(call moonshot_objects,$(ENGINE_SOURCES) $(wildcard moonshot/*.c))

$(BUILD)/moonshot/%.o: %.c | $(GENERATED) $(MOONSHOT_CC)
	$(call step,CC) $(moonshot_cc) $(COMMON_FLAGS) $(CPPFLAGS) $(MOONSHOT_CFLAGS) -MMD -MP -c $< -o $@

link_elf = $(call step,LD) $(moonshot_cc) --limit $(ELF_LIMIT) $(ELF_FLAGS) $(filter %.o,$^) -o $@
$(BUILD)/%.elf: $(MOONSHOT_KIT)
	$(link_elf)

$(foreach game,$(C_GAMES),$(eval \
    $(BUILD)/games/$(game).elf: $(call moonshot_objects,$(wildcard games/$(game)/*.c))))

# A fixture is freestanding unless it includes the C library or host code.
HOSTED_INCLUDE := include (<|"(support|capture|tools|tests)/)
ELF_FIXTURES   := $(patsubst tests/%.c,$(BUILD)/%.elf,$(shell grep -LE '$(HOSTED_INCLUDE)' tests/fixtures/*.c))
$(ELF_FIXTURES): $(BUILD)/%.elf: $(BUILD)/moonshot/tests/%.o

# The stand-in kernel holds the simulated machine, and takes the rest from the engine's library.
KERNEL := $(BUILD)/kernel.elf
$(BUILD)/moonshot/%.o: %.S | $(MOONSHOT_CC)
	$(call step,AS) $(moonshot_cc) -I. -MMD -MP -c $< -o $@
$(KERNEL): moonshot/kernel/kernel.ld $(call moonshot_objects,moonshot/kernel/entry.S \
           $(call sources,moonshot/kernel moonshot/abi capture/machine)) $(MOONSHOT_LIBRARY)
	$(call step,LD) $(MOONSHOT_COMPILER) -nostdlib -static -T $^ -o $@ \
	    -Wl,--nmagic,--gc-sections,--build-id=none,-z,noexecstack

all: $(call if_moonshot,$(MOONSHOT_KIT) $(KERNEL) $(C_GAMES:%=$(BUILD)/games/%.elf))
test-programs: $(call if_moonshot,$(ELF_FIXTURES))

$(call tidy_stamps,$(call sources,moonshot)): TIDY_FLAGS = $(MOONSHOT_FLAGS) --target=x86_64-linux-gnu

ifeq ($(HAS_MOONSHOT),)
.PHONY: no-moonshot
all: no-moonshot
no-moonshot:
	@echo 'Skipping the moonshot executables and the stand-in kernel: they need a compiler for' \
	    'x86-64, such as MOONSHOT_COMPILER=x86_64-linux-gnu-gcc.'
endif
