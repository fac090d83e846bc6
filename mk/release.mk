# Installing and packaging. An installation finds its own parts, so it can be moved as a whole.

PREFIX ?= /usr/local
# Only some shells expand the ~ in PREFIX=~/.local.
root = $(DESTDIR)$(if $(filter ~/%,$(PREFIX)),$(PREFIX:~/%=$(HOME)/%),$(PREFIX))

PUBLIC_HEADERS := $(sort $(shell find include -name '*.h'))
# What the command looks for at run time: see gn_path_resource.
RESOURCES = $(BUILD)/source.txt $(BUILD)/player.so $(if $(filter yes,$(SDL)),$(BUILD)/preload.so $(BUILD)/gnista-window) \
            $(APP_RESOURCES) $(PORT_RESOURCES) $(call if_moonshot,$(MOONSHOT_PLAYERS) $(KERNEL) $(MOONSHOT_KIT))
PACKAGES := gnista gnista-capture gnista-sun $(call if_moonshot,gnista-moonshot) $(call if_web,gnista-web)

gnista_about   := The gnista engine, for a native game
gnista_libs    := -L$${libdir} -lgnista -Wl,-Bsymbolic
gnista-capture_about := Golden frames for any renderer
gnista-capture_libs  := -L$${libdir} -lgnista-capture -lgnista $(CAPTURE_LIBS)
gnista-sun_about := The Sun compiler and its VM
gnista-sun_libs  := -L$${libdir} -lgnista-tools -lgnista-capture -lgnista
gnista-web_about := The gnista engine and web port, for a game in WebAssembly
gnista-web_more  := cc=$${kit}/wasm-cc
gnista-moonshot_about  := The gnista engine and shim, for a moonshot executable
gnista-moonshot_more   := cc=$${kit}/moonshot-cc
gnista-moonshot_cflags := $(filter-out $(COMMON_FLAGS),$(MOONSHOT_FLAGS))
gnista-moonshot_libs   := -nostdlib -static -T$${kit}/moonshot.ld $${kit}/libgnista-moonshot.a -lgcc \
                          -Wl,--nmagic,--gc-sections,--no-relax,--build-id=none,-z,norelro -s

# $(call package_file,NAME,LIBRARIES,KIT,INCLUDES): prints a pkg-config file, given those folders.
# The paths of release 0.1, such as "core/arena.h", are searched last, so they hide no other header.
package_file = printf '%s\n' 'libdir=$(2)' 'kit=$(3)' '$($(1)_more)' 'Name: $(1)' \
               'Description: $($(1)_about)' 'Version: $(VERSION)' \
               'Cflags: -I$(4) -idirafter$(4)/gnista $($(1)_cflags)' 'Libs: $($(1)_libs)'
here    := $${pcfiledir}
checkout = $(here)/$(shell realpath -m --relative-to=$(BUILD)/pkgconfig .)

# These let a game be built against the checkout itself.
$(BUILD)/pkgconfig/%.pc: mk/release.mk Makefile
	$(call step,GEN) $(call package_file,$*,$(here)/..,$(here)/..,$(checkout)/include) >$@
$(BUILD)/pkgconfig/installed/%.pc: mk/release.mk Makefile
	$(call step,GEN) $(call package_file,$*,$(here)/..,$(here)/../gnista,$(here)/../../include) >$@
$(BUILD)/templates:
	$(call step,LN) ln -sfnr templates $@
all: $(PACKAGES:%=$(BUILD)/pkgconfig/%.pc) | $(BUILD)/templates

# The capture library, for CMake and for languages that load one. It has no unversioned name, so
# -lgnista-capture goes on finding the archive. It stays loaded, since it has work to do at exit.
SONAME         := libgnista-capture.so.0
SHARED_LIBRARY := $(BUILD)/$(SONAME)
$(SHARED_LIBRARY): capture/library/exports.map $(CAPTURE_LIBRARY) $(ENGINE_LIBRARY)
	$(call step,LD) $(CC) $(CFLAGS) $(LDFLAGS) -shared -u gn_capture -u gn_pixels \
	    -Wl,-soname,$(SONAME),--version-script=$<,--gc-sections,--no-undefined,-z,nodelete \
	    $(filter %.a,$^) $(CAPTURE_LIBS) -o $@

# $(call cmake_file,LIBRARIES,INCLUDES,COMMAND): prints $<, given the ways there from its own folder.
cmake_file = sed -e 's|@LIBRARIES@|$(1)|; s|@INCLUDES@|$(2)|; s|@COMMAND@|$(3)|' \
                 -e 's|@SONAME@|$(SONAME)|; s|@VERSION@|$(VERSION)|' $<
CMAKE_FILES := gnista-config.cmake gnista-config-version.cmake
$(BUILD)/cmake/%.cmake: tools/setup/cmake/%.cmake.in mk/release.mk include/gnista/version.h
	$(call step,GEN) $(call cmake_file,..,$(shell realpath -m --relative-to=$(@D) include),../gnista) >$@
$(BUILD)/cmake/installed/%.cmake: tools/setup/cmake/%.cmake.in mk/release.mk include/gnista/version.h
	$(call step,GEN) $(call cmake_file,../..,../../../include,../../../bin/gnista) >$@
all: $(SHARED_LIBRARY) $(CMAKE_FILES:%=$(BUILD)/cmake/%)
install: $(SHARED_LIBRARY) $(CMAKE_FILES:%=$(BUILD)/cmake/installed/%)

# Which commit this is, and where from, for the CI that `gnista new` writes. Empty outside a clone.
$(BUILD)/source.txt: force
	@mkdir -p $(@D); { test -e .git && git rev-parse HEAD && git remote get-url origin; } >$@ 2>/dev/null || :
all: $(BUILD)/source.txt

$(BUILD)/gnista.1: tools/setup/man_page.sh $(GNISTA)
	$(call step,GEN) bash $^ >$@

.PHONY: install uninstall dist deb
.SECONDEXPANSION:
install: $(GNISTA) $$(RESOURCES) $(BUILD)/gnista.1 $(PACKAGES:%=$(BUILD)/pkgconfig/installed/%.pc) ## install under PREFIX (/usr/local); DESTDIR stages it
	@rm -rf "$(root)/lib/gnista" "$(root)/include/gnista" "$(root)/share/doc/gnista"
	@install -D -t "$(root)/bin" $(GNISTA)
	@install -D -m 644 -t "$(root)/lib" $(HOST_LIBRARIES) $(SHARED_LIBRARY)
	@install -D -m 644 -t "$(root)/lib/cmake/gnista" $(filter %.cmake,$^)
	@install -D -m 644 -t "$(root)/lib/pkgconfig" $(filter %.pc,$^)
	@install -D -t "$(root)/lib/gnista" $(RESOURCES)
	@for header in $(PUBLIC_HEADERS); do install -D -m 644 $$header "$(root)/$$header" || exit; done
	@find templates -type f -exec install -D -m 644 {} "$(root)/lib/gnista/{}" ';'
	@find README.md LICENSE docs -type f -exec install -D -m 644 {} "$(root)/share/doc/gnista/{}" ';'
	@install -D -m 644 $(BUILD)/gnista.1 "$(root)/share/man/man1/gnista.1"
	@install -D -m 644 tools/setup/completion.bash "$(root)/share/bash-completion/completions/gnista"
	@echo "Installed gnista $(VERSION) in $(root)"

uninstall: ## remove what install put under PREFIX
	@cd "$(root)" && rm -rf bin/gnista lib/gnista include/gnista include/gnista.h share/doc/gnista \
	    $(HOST_LIBRARIES:$(BUILD)/%=lib/%) $(PACKAGES:%=lib/pkgconfig/%.pc) \
	    lib/$(SONAME) lib/cmake/gnista share/man/man1/gnista.1 share/bash-completion/completions/gnista

dist: ## write the last commit's source to build/gnista-VERSION.tar.gz
	@mkdir -p $(BUILD)
	git archive --prefix=gnista-$(VERSION)/ -o $(BUILD)/gnista-$(VERSION).tar.gz HEAD

deb: ## write a Debian package to build/
	@rm -rf $(BUILD)/deb
	@$(MAKE) --no-print-directory install DESTDIR=$(BUILD)/deb PREFIX=/usr \
	    STATIC=no GNISTA=$(BUILD)/shared/gnista
	@bash tools/setup/make_deb.sh $(BUILD)/deb $(VERSION) $(BUILD)
