# Two ways to test a renderer that knows nothing of gnista: see docs/testing-a-renderer.md.

CFLAGS  = -O2 $(shell pkg-config --cflags cairo cmocka gnista-capture)

all: clock_frames clock_test

clock_frames: clock_frames.c clock.c clock.h
	$(CC) $(CFLAGS) clock_frames.c clock.c $(shell pkg-config --libs cairo) -o $@

clock_test: clock_test.c clock.c clock.h
	$(CC) $(CFLAGS) clock_test.c clock.c $(shell pkg-config --libs cairo cmocka gnista-capture) -o $@
