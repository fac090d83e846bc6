# What `app` needs: the libraries that are preloaded under an X11 program and under its server. They
# are left out where the packages of `make deps WITH=apps` are missing, or with APPS=no.

X11_PACKAGES := xcb xcb-damage xcb-randr xcb-xtest
APP_PACKAGES := $(X11_PACKAGES) x11 xext gl egl glesv2 vulkan alsa
APPS ?= $(shell $(PKG_CONFIG) --exists $(APP_PACKAGES) 2>/dev/null && echo yes)

X11_SOURCES     := $(call sources,capture/preload/x11)
XVFB_SOURCES    := $(call sources,capture/preload/xvfb)
APP_SOURCES     := $(X11_SOURCES) $(XVFB_SOURCES) $(call sources,tests/fixtures/x11)

ifeq ($(APPS),yes)

APP_RESOURCES := $(addprefix $(BUILD)/,preload-x11.so preload-xvfb.so vulkan_layer.json)
$(call objects,$(APP_SOURCES)) $(call tidy_stamps,$(APP_SOURCES)): \
    HOST_FLAGS += $(call package_cflags,$(APP_PACKAGES))

$(BUILD)/preload-x11.so: $(call objects,$(X11_SOURCES)) $(PRELOAD_COMMON) $(PRELOAD_RENDERER)
	$(link_preload) $(call package_libs,$(X11_PACKAGES))

$(BUILD)/preload-xvfb.so: $(call objects,$(XVFB_SOURCES))
	$(link_preload)

$(BUILD)/vulkan_layer.json: capture/preload/x11/vulkan_layer.json
	$(call step,CP) cp $< $@

APP_FIXTURES := $(addprefix $(BUILD)/fixtures/x11/,xlib glx egl vulkan wayland)
xlib_packages   := x11 alsa xcb xcb-randr
glx_packages    := x11 gl
egl_packages    := x11
vulkan_packages := xcb vulkan
$(addprefix $(BUILD)/fixtures/x11/,xlib glx egl): $(call objects,tests/fixtures/x11/window.c)
$(BUILD)/fixtures/x11/%: $(BUILD)/obj/tests/fixtures/x11/%.o
	$(call step,LD) $(CC) $(CFLAGS) $(LDFLAGS) $^ $(call package_libs,$($*_packages)) -ldl -o $@

# `why` names lines of theirs.
$(call objects,tests/fixtures/x11/glx.c tests/fixtures/x11/egl.c): HOST_FLAGS += -g

all: $(APP_RESOURCES)
test-programs: $(APP_FIXTURES)

endif

.PHONY: test-apps
test-apps: all ## replay Debian's own programs as `app`s (after `make deps WITH="apps real-apps"`)
	@GNISTA_BUILD='$(abspath $(BUILD))' bash tests/apps/prove.sh $(ONLY)
