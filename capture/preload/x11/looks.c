/* The calls by which a program looks for input. Each is a poll of the machine, so a loop that does
 * nothing else still sets the clock going. */
#include "capture/preload/x11/x11.h"

#include <X11/Xlib.h>
#include <X11/extensions/XShm.h>

/* NOLINTBEGIN(bugprone-macro-parentheses): both lists bring their own. */
/* The libraries' own calls are not looks. */
#define LOOK(type, name, parameters, arguments)                               \
    type name parameters                                                      \
    {                                                                         \
        if (gn_caller_of(GN_CALLER) == GN_CALLER_PROGRAM) gn_frames_looked(); \
        return REAL(name) arguments;                                          \
    }
/* NOLINTEND(bugprone-macro-parentheses) */

typedef Bool (*Predicate)(Display *display, XEvent *event, XPointer user);

/* NOLINTBEGIN(readability-inconsistent-declaration-parameter-name) */
/* clang-format off */
LOOK(int, XPending, (Display *display), (display))
LOOK(int, XEventsQueued, (Display *display, int mode), (display, mode))
LOOK(Bool, XCheckIfEvent, (Display *display, XEvent *out, Predicate wanted, XPointer user),
     (display, out, wanted, user))
LOOK(Bool, XCheckMaskEvent, (Display *display, long mask, XEvent *out), (display, mask, out))
LOOK(Bool, XCheckWindowEvent, (Display *display, Window window, long mask, XEvent *out),
     (display, window, mask, out))
LOOK(Bool, XCheckTypedEvent, (Display *display, int type, XEvent *out), (display, type, out))
LOOK(Bool, XCheckTypedWindowEvent, (Display *display, Window window, int type, XEvent *out),
     (display, window, type, out))
LOOK(int, XQueryKeymap, (Display *display, char keys[32]), (display, keys))
LOOK(Bool, XQueryPointer,
     (Display *display, Window window, Window *root, Window *child, int *root_x, int *root_y,
      int *x, int *y, unsigned *held),
     (display, window, root, child, root_x, root_y, x, y, held))
LOOK(xcb_generic_event_t *, xcb_poll_for_event, (xcb_connection_t *connection), (connection))
/* clang-format on */

/* A thread that leaves the looking to another may show picture after picture, and do nothing else.
 * So a picture that fills most of the window counts as a look too. */
static void has_put(Display *display, unsigned width, unsigned height, const void *caller)
{
    GnSize window = gn_manager_size();
    if (!gn_link() || gn_caller_of(caller) != GN_CALLER_PROGRAM ||
        2 * (int64_t)width * height <= (int64_t)window.width * window.height)
        return;
    REAL(XFlush)(display);
    gn_frames_looked();
}

int XPutImage(Display *display, Drawable target, GC pen, XImage *image, int from_x, int from_y,
              int x, int y, unsigned width, unsigned height)
{
    int result = REAL(XPutImage)(display, target, pen, image, from_x, from_y, x, y, width, height);
    has_put(display, width, height, GN_CALLER);
    return result;
}

Bool XShmPutImage(Display *display, Drawable target, GC pen, XImage *image, int from_x, int from_y,
                  int x, int y, unsigned width, unsigned height, Bool announce)
{
    Bool result = REAL(XShmPutImage)(display, target, pen, image, from_x, from_y, x, y, width,
                                     height, announce);
    has_put(display, width, height, GN_CALLER);
    return result;
}

/* Every wait for an event ends here, Xlib's too. Another thread may read the event while this one
 * watches the socket, so it looks again in each tick. */
xcb_generic_event_t *xcb_wait_for_event(xcb_connection_t *connection)
{
    if (!gn_link()) return REAL(xcb_wait_for_event)(connection);
    for (;;) {
        xcb_generic_event_t *event = REAL(xcb_poll_for_event)(connection);
        if (event || xcb_connection_has_error(connection)) return event;
        gn_poll_until(&(struct pollfd){xcb_get_file_descriptor(connection), POLLIN, 0}, 1,
                      (gn_clock_peek() / GN_TICK + 1) * GN_TICK);
    }
}

/* NOLINTEND(readability-inconsistent-declaration-parameter-name) */
