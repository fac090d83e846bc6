# Benchmarks. tests/bench/NAME_bench.c is one program; ONLY=WORD picks among them.
# One that needs a peer's library adds to BENCH_LIBS and HOST_FLAGS for its own targets.

BENCHES := $(patsubst %.c,$(BUILD)/%,$(wildcard tests/bench/*$(ONLY)*_bench.c))

$(BUILD)/tests/bench/%_bench: $(BUILD)/obj/tests/bench/%_bench.o \
                              $(call objects,tests/bench/measure.c tests/bench/outside.c) $(HOST_LIBRARIES)
	$(call step,LD) $(CC) $(CFLAGS) $(LDFLAGS) $(HOST_LDFLAGS) $^ $(BENCH_LIBS) $(TOOL_LIBS) -o $@

.PHONY: bench bench-programs
bench-programs: $(BENCHES)
bench: all test-programs $(BENCHES) ## measure against the peers (after `make deps WITH=bench`)
	@for bench in $(BENCHES); do GNISTA_BUILD='$(abspath $(BUILD))' $$bench || exit; done

$(call objects,tests/bench/sound_bench.c) $(BUILD)/tidy/tests/bench/sound_bench.ok: \
    private HOST_FLAGS += $(call package_cflags,SDL2_mixer)
$(BUILD)/tests/bench/sound_bench: BENCH_LIBS += $(call package_libs,SDL2_mixer)
# The mixer is measured as moonshot runs it, and is quick enough without vectors everywhere.
$(call objects,$(call sources,core/sound)): HOST_FLAGS += -mgeneral-regs-only
