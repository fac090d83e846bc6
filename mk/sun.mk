# Sun's front end, which flex and bison write, and the two Luas that its benchmark runs beside.

FLEX  ?= flex
BISON ?= bison

SUN_FRONT_END := $(BUILD)/obj/gen/sun_lexer.o $(BUILD)/obj/gen/sun_parser.o
TOOL_EXTRAS   += $(SUN_FRONT_END)

$(BUILD)/gen/sun_parser.c: tools/sun/parser.y
	$(call step,YACC) $(BISON) -Wall $(if $(WERROR),-Werror) --defines=$(@:.c=.h) -o $@ $<

$(BUILD)/gen/sun_lexer.c: tools/sun/lexer.l
	$(call step,LEX) $(FLEX) -o $@ $<

# The generators' own code is not held to these warnings.
$(SUN_FRONT_END): $(BUILD)/obj/gen/%.o: $(BUILD)/gen/%.c $(BUILD)/gen/sun_parser.c
	$(call step,CC) $(CC) $(HOST_FLAGS) -Wno-conversion -Wno-unused -Wno-unused-parameter \
	    $(CPPFLAGS) $(CFLAGS) -MMD -MP -c $< -o $@

$(BUILD)/obj/tests/bench/sun_bench.o $(BUILD)/tidy/tests/bench/sun_bench.ok: \
    HOST_FLAGS += $(call package_cflags,lua5.4)
$(BUILD)/tests/bench/sun_bench: BENCH_LIBS += $(call package_libs,lua5.4)
$(BUILD)/obj/tests/bench/luajit.o $(BUILD)/tidy/tests/bench/luajit.ok: \
    private HOST_FLAGS += $(call package_cflags,luajit)
$(BUILD)/tests/bench/sun_bench: $(call objects,tests/bench/luajit.c)
