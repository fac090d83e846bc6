# The engine's own flags.

# On a host too, the general kernels must be what moonshot runs, and not the compiler's vectors.
$(call objects,render/kernels/general.c): HOST_FLAGS += -mgeneral-regs-only

DRAW_PEERS := pixman-1 sdl2
$(call objects,tests/bench/draw_bench.c) $(BUILD)/tidy/tests/bench/draw_bench.ok: \
    private HOST_FLAGS += $(call package_cflags,$(DRAW_PEERS))
$(BUILD)/tests/bench/draw_bench: BENCH_LIBS += $(call package_libs,$(DRAW_PEERS))
