# Benchmarks. tests/bench/NAME_bench.c is one program; ONLY=WORD picks among them.
# One that needs a peer's library adds to BENCH_LIBS and HOST_FLAGS for its own targets.

BENCHES := $(patsubst %.c,$(BUILD)/%,$(wildcard tests/bench/*$(ONLY)*_bench.c))

$(BUILD)/tests/bench/%_bench: $(BUILD)/obj/tests/bench/%_bench.o \
                              $(call objects,tests/bench/measure.c) $(HOST_LIBRARIES)
	$(call step,LD) $(CC) $(CFLAGS) $(LDFLAGS) $(HOST_LDFLAGS) $^ $(BENCH_LIBS) $(TOOL_LIBS) -o $@

.PHONY: bench bench-programs
bench-programs: $(BENCHES)
bench: all test-programs $(BENCHES) ## measure against the peers (after `make deps WITH=bench`)
	@for bench in $(BENCHES); do GNISTA_BUILD='$(abspath $(BUILD))' $$bench || exit; done
