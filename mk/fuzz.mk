# Fuzzing. tests/fuzz/NAME_fuzz.c is a target, seeded by the globs in tests/fuzz/seeds/NAME.txt.
# ONLY=WORD picks among them. What libFuzzer finds is left in build/fuzz/found/.

FUZZ_SECONDS ?= 300
FUZZ_TARGETS := $(patsubst tests/fuzz/%_fuzz.c,%,$(wildcard tests/fuzz/*$(ONLY)*_fuzz.c))
FUZZ_BUILD   := $(BUILD)/fuzz

$(BUILD)/tests/fuzz/%_fuzzer: $(BUILD)/obj/tests/fuzz/%_fuzz.o $(HOST_LIBRARIES)
	$(call step,LD) $(CC) $(CFLAGS) -fsanitize=fuzzer $^ $(TOOL_LIBS) -o $@

.PHONY: fuzz fuzz-programs
fuzz: $(FUZZ_TARGETS:%=fuzz-run-%) ## fuzz each reader for FUZZ_SECONDS (300), with ASan and UBSan

fuzz-programs: all test-programs
	@$(MAKE) --no-print-directory BUILD=$(FUZZ_BUILD) CC='$(CLANG)' \
	    CFLAGS='$(SANITIZE) -fsanitize=fuzzer-no-link' \
	    $(FUZZ_TARGETS:%=$(FUZZ_BUILD)/tests/fuzz/%_fuzzer)

fuzz-run-%: fuzz-programs
	@mkdir -p $(FUZZ_BUILD)/corpus/$* $(FUZZ_BUILD)/found
	@for seed in $$(cat tests/fuzz/seeds/$*.txt) $(wildcard tests/fuzz/regressions/$*/*); do \
	    cp "$$seed" "$(FUZZ_BUILD)/corpus/$*/$$(echo "$$seed" | tr / _)"; done
	@$(FUZZ_BUILD)/tests/fuzz/$*_fuzzer $(FUZZ_BUILD)/corpus/$* -max_total_time=$(FUZZ_SECONDS) \
	    -timeout=30 -artifact_prefix=$(FUZZ_BUILD)/found/$*- 2>$(FUZZ_BUILD)/$*.log || \
	    { tail -n 60 $(FUZZ_BUILD)/$*.log; exit 1; }
	@echo "$*: $$(tail -n 1 $(FUZZ_BUILD)/$*.log)"
