# Formatting and static checks, over all code, tests included.

CLANG ?= clang

CODE_FOLDERS := $(wildcard core render stage support capture moonshot ports tools games tests \
                           include examples templates)
CODE    := $(sort $(shell find $(CODE_FOLDERS) -name '*.[ch]'))
SCRIPTS := .ci/run $(sort $(shell find $(CODE_FOLDERS) -name '*.sh'))
# A file that needs other flags sets TIDY_FLAGS on $(call tidy_stamps,FILES).
TIDY_FLAGS = $(HOST_FLAGS)
# How far the analyser follows each function. Its default, three times this, doubles the time.
ANALYSIS := -Xclang -analyzer-config -Xclang max-nodes=75000
tidy_stamps = $(patsubst %.c,$(BUILD)/tidy/%.ok,$(1))

$(BUILD)/tidy/%.ok: %.c .clang-tidy | $(GENERATED)
	$(call step,TIDY) clang-tidy --quiet $< -- $(TIDY_FLAGS) $(ANALYSIS) >$@.log 2>&1 || { cat $@.log; exit 1; }
	@mv $@.log $@

.PHONY: format lint tidy
format: ## rewrite the code in the project's style
	@clang-format -i $(CODE)

tidy: $(call tidy_stamps,$(filter %.c,$(CODE)))

lint: tidy ## check style, includes and scripts, and run clang-tidy
	@clang-format --dry-run -Werror $(CODE)
	@shellcheck -x $(SCRIPTS)
	@bash tools/setup/check_includes.sh

$(call tidy_stamps,$(call sources,examples)): TIDY_FLAGS += $(call package_cflags,cairo)
$(call tidy_stamps,$(call sources,tests/compat)): TIDY_FLAGS += -idirafter include/gnista

# The C template includes ../build/assets.h, which its own Makefile would write.
$(call tidy_stamps,$(call sources,templates)): TIDY_FLAGS += -I$(BUILD)/tidy/build
$(call tidy_stamps,$(call sources,templates)): $(BUILD)/tidy/build/assets.h
$(BUILD)/tidy/build/assets.h:
	@mkdir -p $(@D) && echo 'static const unsigned char packed_assets[1];' >$@
