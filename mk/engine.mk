# The engine's own flags.

# On a host too, the general kernels must be what moonshot runs, and not the compiler's vectors.
$(call objects,render/kernels/general.c): HOST_FLAGS += -mgeneral-regs-only
