# The engine's own flags.

# On a host too, the general kernels must be what moonshot runs, and not the compiler's vectors.
$(call objects,$(wildcard render/raster/kernels/general*.c)): HOST_FLAGS += -mgeneral-regs-only
# A draw's arguments are written field by field. Reading them back in vectors stalls for longer than a
# small sprite takes.
$(call objects,$(call sources,render)): HOST_FLAGS += -fno-tree-slp-vectorize

DRAW_PEERS := pixman-1 sdl2
DRAW_BENCHES := tests/bench/draw_bench tests/bench/draw_games_bench
$(call objects,$(DRAW_BENCHES:%=%.c)) $(DRAW_BENCHES:%=$(BUILD)/tidy/%.ok): \
    private HOST_FLAGS += $(call package_cflags,$(DRAW_PEERS))
$(DRAW_BENCHES:%=$(BUILD)/%): BENCH_LIBS += $(call package_libs,$(DRAW_PEERS))

# $(call game_suite,NAME,SOURCES): tests/games/NAME_test.c plays a game that is linked into it.
define game_suite
$(BUILD)/tests/games/$(1)_test: $(call objects,tests/games/$(1)_test.c tests/games/play.c $(2)) \
                                $(BUILD)/libgnista-test.a $(HOST_LIBRARIES)
	$$(link_suite)
endef
$(foreach game,bounce swarm,$(eval \
    $(call game_suite,$(game),tests/games/any_game.c $(wildcard games/$(game)/*.c))))
