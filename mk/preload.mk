# The libraries that are preloaded under unchanged programs. Each is PRELOAD_COMMON and one adapter,
# and none is part of the command.

PRELOAD_SOURCES := $(call sources,capture/preload)
PRELOAD_COMMON  := $(call objects,$(call sources,capture/preload/common))
PRELOAD_RENDERER := $(call objects,$(call sources,capture/preload/renderer))
CAPTURE_SOURCES := $(filter-out $(PRELOAD_SOURCES),$(CAPTURE_SOURCES))

# They are loaded at start-up, and run inside malloc and signal handlers, where finding a thread's
# variables must not allocate.
$(call objects,$(PRELOAD_SOURCES)): HOST_FLAGS += -ftls-model=initial-exec
# See dlsym in that file.
$(call objects,capture/preload/common/lookup.c): override CFLAGS += -O2 -fno-sanitize=all

# The older kind of hash table says how many symbols there are, which an adapter reads.
link_preload = $(call step,LD) $(CC) $(CFLAGS) $(LDFLAGS) -shared -Wl,-Bsymbolic,--hash-style=both \
               $^ -ldl -pthread -o $@
