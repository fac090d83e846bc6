# Scenarios and `play` read the folder game/ as it stands; the pak is for release.

GNISTA ?= @GNISTA@

.PHONY: all check play clean
all:
	$(GNISTA) pack game -o build/games/@NAME@.pak

check:
	$(GNISTA) check

play:
	$(GNISTA) play ./game --watch

clean:
	rm -rf build gnista-out
