# The same pixels everywhere: the one set of goldens, from both compilers at -O0 and -O2, with SIMD on
# and off, on this processor and on aarch64, and from the oldest compilers.

CROSS_BUILDS  := gcc-O0 gcc-O2 clang-O0 clang-O2
# The oldest that we support. They build everything, and any warning is an error.
OLDEST_COMPILERS := gcc-11 clang-14
aarch64_gcc   := aarch64-linux-gnu-gcc
aarch64_clang := clang --target=aarch64-linux-gnu
cross_compiler = $(firstword $(subst -, ,$*))
cross_level    = -$(lastword $(subst -, ,$*))
cross_make     = $(MAKE) -s --no-print-directory CFLAGS=$(cross_level) MOONSHOT_CFLAGS=$(cross_level) WEB=no
# $(call cross_step,WHAT,COMMAND): one line for a pass, and all of the output for a failure.
cross_step = output=$$($(2) 2>&1) && printf '%-32s %s\n' "$* $(1)" "$$(echo "$$output" | grep ^Scenarios)" \
             || { echo "$* $(1) failed:"; echo "$$output"; exit 1; }

.PHONY: test-cross
test-cross: $(OLDEST_COMPILERS:%=cross-oldest-%) $(CROSS_BUILDS:%=cross-host-%) $(CROSS_BUILDS:%=cross-aarch64-%) ## check the goldens across compilers and processors (after `make deps WITH="lint cross"`)

cross-oldest-%: folder = $(BUILD)/cross/oldest-$*
cross-oldest-%:
	@+$(MAKE) -s --no-print-directory BUILD=$(folder) CC=$* CFLAGS=-O2 WERROR=1 all >/dev/null
	@$(call cross_step,with -Werror,$(folder)/gnista check --games $(folder)/games --out $(folder)/out)

cross-host-%: folder = $(BUILD)/cross/$*
cross-host-%: check = $(folder)/gnista check --games $(folder)/games --out $(folder)/out
cross-host-%:
	@+$(cross_make) BUILD=$(folder) CC=$(cross_compiler) all >/dev/null
	@$(call cross_step,with SIMD,$(check))
	@$(call cross_step,without SIMD,GNISTA_SIMD=off $(check))
	@$(if $(HAS_MOONSHOT),$(call cross_step,as ELF,$(check) --on elf))

cross-aarch64-%: folder = $(BUILD)/cross/aarch64-$*
cross-aarch64-%: check = bash tests/cross/check_aarch64.sh $(BUILD) $(folder)
cross-aarch64-%: all
	@+$(cross_make) BUILD=$(folder) CC='$(aarch64_$(cross_compiler))' CPPFLAGS=-DXXH_INLINE_ALL \
	    $(folder)/replay $(folder)/player.so $(C_GAMES:%=$(folder)/games/%.so) >/dev/null
	@$(call cross_step,aarch64 with NEON,$(check))
	@$(call cross_step,aarch64 without NEON,GNISTA_SIMD=off $(check))

REPLAY_SOURCES := tests/cross/replay.c capture/golden/manifest.c capture/host/native.c \
                  capture/host/fault.c capture/host/route.c moonshot/abi/executable.c \
                  $(wildcard capture/image/hash*.c) capture/sound/hashes.c \
                  $(addprefix capture/image/,compare.c image.c look.c tolerance.c) \
                  $(call sources,support $(addprefix capture/,machine rules run saves scenario))
$(BUILD)/replay: $(call objects,$(REPLAY_SOURCES)) $(ENGINE_LIBRARY)
	$(call step,LD) $(CC) $(CFLAGS) -Wl,--export-dynamic-symbol=gn_syscall $^ \
	    $(if $(filter -DXXH_INLINE_ALL,$(CPPFLAGS)),,$(call package_libs,libxxhash)) -o $@
test-programs: $(BUILD)/replay # So that `make test` notices when it lacks a file.
