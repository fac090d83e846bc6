/* What the `app` host and the X11 adapter share, in the link's `adapter` bytes. */
#ifndef GN_CAPTURE_PRELOAD_X11_LINK_H
#define GN_CAPTURE_PRELOAD_X11_LINK_H

#include "capture/preload/common/link.h"

/* What a process has reached for. It explains a run that ends with no frame. */
typedef enum GnAppNeed {
    GN_APP_NEEDS_GLX,
    GN_APP_NEEDS_EGL,
    GN_APP_NEEDS_VULKAN,
    GN_APP_NEEDS_WAYLAND,
    GN_APP_NEED_COUNT
} GnAppNeed;

typedef struct GnAppLink {
    /* From the host. */
    int32_t idle_socket, clock_memory; /* See capture/preload/xvfb/idle.h. */
    int32_t refresh_rate;
    char display[16]; /* As in DISPLAY. */
    bool has_news;    /* As of the last answer, a GN_LINK_PUMP would bring something. */
    /* How many more looks for input could have no effect. The adapter only counts those, in
     * `saved_looks`, and the host makes their calls before it answers the next request. */
    int32_t idle_looks, saved_looks;

    /* From any process of the run. */
    bool needs[GN_APP_NEED_COUNT];
} GnAppLink;

#endif
