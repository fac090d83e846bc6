/* The adapter that is preloaded under an `app` (docs/apps.md). It knows no toolkit: the program
 * talks to a real X server, and this library plays the rest of the desktop over a connection of its
 * own. It is the window manager, the keyboard and mouse, and the monitor.
 *
 * A server is another process, so its events would reach the program at any moment. Here they
 * cannot: whenever the program writes to the server, it is held until the server and the window
 * manager have done all that follows from that. So while the program runs the desktop stands still,
 * and what there is to read depends only on what the program has done. */
#ifndef GN_CAPTURE_PRELOAD_X11_X11_H
#define GN_CAPTURE_PRELOAD_X11_X11_H

#include <xcb/xcb.h>

#include "capture/preload/common/preload.h"
#include "capture/preload/x11/link.h"

/* The function that one of ours stands in front of, or any other of the program's libraries. */
#define REAL(name) GN_FOUND_BY(gn_hook_real, name)
/* The same for one of OpenGL's, which a library may offer only through GetProcAddress. */
#define GL(name) GN_FOUND_BY(gn_gl_find, name)

#pragma GCC visibility push(hidden)

/* hooks.c */

/* gn_find_loaded for REAL. It ends the process if there is none. */
void *gn_hook_real(const char *name);

/* The program has looked `function` up by name. Returns ours in its place, if we have one. */
void *gn_hook_substitute(const char *name, void *function);

/* display.c */

#define GN_ATOMS(X)             \
    X(WM_STATE)                 \
    X(WM_PROTOCOLS)             \
    X(WM_DELETE_WINDOW)         \
    X(UTF8_STRING)              \
    X(_NET_SUPPORTED)           \
    X(_NET_SUPPORTING_WM_CHECK) \
    X(_NET_WM_NAME)             \
    X(_NET_ACTIVE_WINDOW)       \
    X(_NET_WM_STATE)            \
    X(_NET_WM_STATE_FULLSCREEN)

#define GN_ATOM_ENUM(name) GN_ATOM_##name,
typedef enum GnAtom { GN_ATOMS(GN_ATOM_ENUM) GN_ATOM_COUNT } GnAtom;
#undef GN_ATOM_ENUM

typedef struct GnXDisplay {
    xcb_connection_t *x; /* NULL unless this process is replayed, and has connected. */
    xcb_window_t root;
    GnSize mode; /* The root's size: the screen's, unless the program has made it smaller. */
    xcb_atom_t atoms[GN_ATOM_COUNT];
    GnLink *link;
    GnAppLink *app;
} GnXDisplay;

extern GnXDisplay gn_display;

/* Claims the link and sets the desktop up, if that is still to do. */
void gn_display_open(void);

/* Takes the desktop for this thread, and gives it back. In between, calls are our own and the link
 * is taken. False, with nothing taken, if there is no desktop or this thread has it already. All
 * that follows in this header needs it taken, unless it says otherwise. */
bool gn_display_enter(void);
void gn_display_leave(void);

/* Has the server act on what this thread has just written, if that was for the desktop's own
 * connection. It needs nothing taken. */
void gn_display_wake(void);

/* Brings the server's clock up to the machine's. */
void gn_display_keep_time(void);

/* Waits until the server and the window manager have nothing left to do. */
void gn_display_settle(void);

/* A window's size; zero if it is gone. */
GnSize gn_display_size_of(xcb_window_t window);

/* Reads up to `capacity` 32-bit items of a window's property, and returns their number. */
size_t gn_display_property(xcb_window_t window, xcb_atom_t name, uint32_t *out, size_t capacity);

/* Whether a property that is a list holds `atom`. */
bool gn_display_lists(xcb_window_t window, GnAtom list, GnAtom atom);

/* Sends an event, of any size up to the protocol's 32 bytes, to the window's owner. */
void gn_display_send(xcb_window_t window, uint32_t mask, const void *event, size_t size);

/* modes.c */

void gn_modes_start(void);

/* If the program has switched to a mode that is too small for this size, switches back, and returns
 * true. */
bool gn_modes_make_room(GnSize size);

/* manager.c */

void gn_manager_start(void);

/* Returns whether the event was one that it acts on. */
bool gn_manager_handle(const xcb_generic_event_t *event);

/* The window that is captured, or XCB_NONE. It stands at the screen's top left corner. */
xcb_window_t gn_manager_window(void);

/* Its size, and whether it has said that this cannot change. */
GnSize gn_manager_size(void);
bool gn_manager_is_fixed(void);

/* Gives it the size that the host has just answered. */
void gn_manager_follow(GnSize size);

/* Does what the window's close button would. */
void gn_manager_close(void);

/* input.c */

void gn_input_start(void);

/* Passes the scenario's input and resizes that have fallen due to the server. The machine counts
 * it as a poll. */
void gn_input_deliver(void);

/* The clock has moved: passes on more of a long turn of the wheel. */
void gn_input_continue(void);

/* keyboard.c */

void gn_keyboard_start(void);
void gn_keyboard_press(int32_t key, bool down);
void gn_keyboard_type(const char *text);

/* frames.c */

void gn_frames_start(void);
void gn_frames_handle(const xcb_generic_event_t *event);

/* Keeps what has been drawn so far, such as a new window's background, from making a frame. */
void gn_frames_overlook(void);

/* The rest take the desktop themselves. */

/* The program has swapped its buffers. */
void gn_frames_swapped(void);

/* It looks for input. */
void gn_frames_looked(void);

/* It is about to close a connection, and may have drawn its last picture. */
void gn_frames_finish(void);

/* For gn_adapter. */
void gn_frames_idle(void);
int64_t gn_frames_next_stop(void);
void gn_frames_advanced(void);
void gn_frames_polled(void);

/* gl.c */

/* An OpenGL function, by whichever way the program's libraries offer. It needs nothing taken. */
void *gn_gl_find(const char *name);

#pragma GCC visibility pop

#endif
