# Two ways to test a renderer that knows nothing of gnista: see docs/testing-a-renderer.md.

flags = $(shell PKG_CONFIG_PATH="$$(gnista --pkg-config-path)" pkg-config --cflags --libs $(1))

all: clock_frames clock_test

clock_frames: clock_frames.c clock.c clock.h
	$(CC) -O2 clock_frames.c clock.c $(call flags,cairo) -o $@

clock_test: clock_test.c clock.c clock.h
	$(CC) -O2 clock_test.c clock.c $(call flags,cairo cmocka gnista-capture) -o $@
