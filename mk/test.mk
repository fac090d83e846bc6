# Tests. tests/**/NAME_test.c is a cmocka suite; tests/e2e/NAME_test.sh drives the command.
# ONLY=WORD keeps the suites with that word in their path.

# Public test files (PngSuite, Aseprite renders...). Tests that need them skip when they are absent.
TEST_DATA ?= ../shared/data

only = $(if $(ONLY),$(foreach suite,$(1),$(if $(findstring $(ONLY),$(suite)),$(suite))),$(1))
UNIT_SUITES  := $(call only,$(patsubst %.c,$(BUILD)/%,$(filter %_test.c,$(call sources,tests))) \
                $(patsubst %_fuzz.c,$(BUILD)/%_replay,$(wildcard tests/fuzz/*_fuzz.c)))
E2E_SUITES   := $(call only,$(wildcard tests/e2e/*_test.sh))
TEST_LIBRARY := $(BUILD)/libgnista-test.a
run_suites    = GNISTA_BUILD='$(abspath $(BUILD))' GNISTA_TEST_DATA='$(abspath $(TEST_DATA))' \
                bash tests/run.sh

$(TEST_LIBRARY): $(call objects,$(call sources,tests/support))
link_suite = $(call step,LD) $(CC) $(CFLAGS) $(LDFLAGS) $^ $(TOOL_LIBS) -lcmocka -o $@
$(BUILD)/tests/%_test: $(BUILD)/obj/tests/%_test.o $(TEST_LIBRARY) $(HOST_LIBRARIES)
	$(link_suite)
$(BUILD)/tests/%_replay: $(BUILD)/obj/tests/%_fuzz.o $(call objects,tests/fuzz/replay.c) \
                         $(TEST_LIBRARY) $(HOST_LIBRARIES)
	$(link_suite)

# Tests keep out of the user's cache.
test test-unit test-browser bench: export GNISTA_CACHE = /dev/null

.PHONY: test test-unit test-programs test-sanitize
test: all test-programs $(UNIT_SUITES) ## run the unit and end-to-end tests
	@$(run_suites) $(E2E_SUITES) $(UNIT_SUITES)

test-unit: $(UNIT_SUITES) ## run the unit tests alone
	@$(run_suites) $^

SANITIZE := -O1 -g1 -fsanitize=address,undefined -fno-sanitize-recover=all
test-sanitize: all test-programs ## run the unit tests under ASan and UBSan, built by clang with -Werror
	@$(MAKE) --no-print-directory BUILD=$(BUILD)/sanitize CC='$(CLANG)' CFLAGS='$(SANITIZE)' \
	    WERROR=1 test-unit

.PHONY: test-objects
test-objects: $(call objects,$(filter %_test.c %_fuzz.c %_bench.c,$(call sources,tests)) \
              $(call sources,tests/support)) ## compile every suite, without linking or running it
