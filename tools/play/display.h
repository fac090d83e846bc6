/* The end of the window's link that `gnista play` holds (window_link.h). */
#ifndef GN_TOOLS_PLAY_DISPLAY_H
#define GN_TOOLS_PLAY_DISPLAY_H

#include <sys/types.h>

#include "capture/image/image.h"
#include "gnista/errors.h"
#include "tools/play/window_link.h"

typedef struct GnDisplay {
    pid_t process;
    int socket;
    uint32_t *pixels;
    size_t bytes;
    bool ready; /* For another picture. */
} GnDisplay;

/* Opens a window of the settings' size. The error says what is missing. Close it either way. */
bool gn_display_open(GnDisplay *display, const GnSettings *settings, GnError *err);

/* Shows a picture, with `notice`, unless it is empty, written over it. It must be `ready`. */
void gn_display_show(GnDisplay *display, GnImage picture, bool fit, const char *title,
                     const char *notice);

/* Plays a block of sound, unless the window is too busy to take it. */
void gn_display_play(const GnDisplay *display, const GnCardBlock *block);

/* Waits at most that long for a message, or for a signal. A window that is gone counts as closed.
 */
bool gn_display_listen(GnDisplay *display, double seconds, GnWindowNews *out);

/* Closes the window. */
void gn_display_close(GnDisplay *display);

#endif
