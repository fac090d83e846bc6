# Scenarios and `play` read the folder game/ as it stands; the pak is for release.

GNISTA ?= @GNISTA@

.PHONY: all check play web clean
all:
	$(GNISTA) pack game -o build/games/@NAME@.pak

check:
	$(GNISTA) check

play:
	$(GNISTA) play ./game --watch

web: all
	$(GNISTA) export build/games/@NAME@.pak --web -o build/web/index.html

clean:
	rm -rf build gnista-out
