/* The adapter's own connection to the server, and the wait that keeps the two in step. */
#include "capture/preload/x11/x11.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <unistd.h>
#include <xcb/xtest.h>

#include "capture/preload/xvfb/idle.h"

#define EVENT_BYTES 32
#define LIST_LIMIT 32

GnXDisplay gn_display;

static GnXvfbClock *server_clock;
static _Thread_local bool is_inside;
static _Thread_local int program_errno;

static void take(void)
{
    program_errno = errno;
    is_inside = true;
    gn_own_begin();
    gn_link_take();
}

bool gn_display_enter(void)
{
    if (is_inside || !gn_display.x || !gn_link()) return false;
    take();
    return true;
}

void gn_display_leave(void)
{
    gn_link_release();
    gn_own_end();
    is_inside = false;
    errno = program_errno;
}

static void wait_for_server(void)
{
    int socket = gn_display.app->idle_socket;
    char bell = 0;
    ssize_t count;
    do count = send(socket, &bell, 1, MSG_NOSIGNAL);
    while (count < 0 && errno == EINTR);
    do count = recv(socket, &bell, 1, 0);
    while (count < 0 && errno == EINTR);
    if (count != 1) gn_link_refuse("has lost its X server");
}

void gn_display_wake(void)
{
    if (is_inside) wait_for_server();
}

void gn_display_keep_time(void)
{
    server_clock->milliseconds = gn_clock_peek() / GN_MILLISECOND;
}

void gn_display_settle(void)
{
    wait_for_server();
    for (bool busy = true; busy;) {
        xcb_flush(gn_display.x); /* Any write of ours waits for the server too. */
        busy = false;
        /* Errors come this way too, and are dropped: a window may be gone before we act on it. */
        for (xcb_generic_event_t *event; (event = xcb_poll_for_event(gn_display.x)); free(event)) {
            busy |= gn_manager_handle(event);
            gn_frames_handle(event);
        }
    }
}

GnSize gn_display_size_of(xcb_window_t window)
{
    xcb_get_geometry_reply_t *reply =
        xcb_get_geometry_reply(gn_display.x, xcb_get_geometry(gn_display.x, window), NULL);
    GnSize size = reply ? (GnSize){reply->width, reply->height} : (GnSize){0, 0};
    free(reply);
    return size;
}

size_t gn_display_property(xcb_window_t window, xcb_atom_t name, uint32_t *out, size_t capacity)
{
    xcb_connection_t *x = gn_display.x;
    xcb_get_property_reply_t *reply = xcb_get_property_reply(
        x, xcb_get_property(x, false, window, name, XCB_ATOM_ANY, 0, (uint32_t)capacity), NULL);
    size_t count = reply && reply->format == 32 ? reply->value_len : 0;
    if (count > 0) memcpy(out, xcb_get_property_value(reply), count * sizeof *out);
    free(reply);
    return count;
}

bool gn_display_lists(xcb_window_t window, GnAtom list, GnAtom atom)
{
    xcb_atom_t items[LIST_LIMIT];
    size_t count = gn_display_property(window, gn_display.atoms[list], items, LIST_LIMIT);
    for (size_t i = 0; i < count; i++) {
        if (items[i] == gn_display.atoms[atom]) return true;
    }
    return false;
}

void gn_display_send(xcb_window_t window, uint32_t mask, const void *event, size_t size)
{
    char bytes[EVENT_BYTES] = {0};
    memcpy(bytes, event, size);
    xcb_send_event(gn_display.x, false, window, mask, bytes);
}

static void name_atoms(void)
{
#define NAME(name) #name,
    static const char *const names[] = {GN_ATOMS(NAME)};
#undef NAME
    xcb_intern_atom_cookie_t cookies[GN_ATOM_COUNT];
    for (size_t i = 0; i < GN_ATOM_COUNT; i++)
        cookies[i] = xcb_intern_atom(gn_display.x, false, (uint16_t)strlen(names[i]), names[i]);
    for (size_t i = 0; i < GN_ATOM_COUNT; i++) {
        xcb_intern_atom_reply_t *reply = xcb_intern_atom_reply(gn_display.x, cookies[i], NULL);
        gn_display.atoms[i] = reply ? reply->atom : XCB_NONE;
        free(reply);
    }
}

void gn_display_open(void)
{
    if (is_inside || !gn_link_claim()) return;
    take();
    if (!gn_display.x) {
        gn_clock_adopt_thread();
        gn_display.link = gn_link();
        gn_display.app = (GnAppLink *)gn_display.link->adapter;
        server_clock = mmap(NULL, sizeof *server_clock, PROT_WRITE | PROT_READ, MAP_SHARED,
                            gn_display.app->clock_memory, 0);
        if (server_clock == MAP_FAILED) gn_link_refuse("has closed its link to the X server");
        gn_display_keep_time();
        wait_for_server(); /* An earlier process of the run may have been the window manager. */
        gn_display.x = xcb_connect(gn_display.app->display, NULL);
        if (xcb_connection_has_error(gn_display.x)) gn_link_refuse("cannot reach its X server");
        gn_display.root = xcb_setup_roots_iterator(xcb_get_setup(gn_display.x)).data->root;
        /* Or a program that grabs the server would wait for us, and we for it. */
        xcb_test_grab_control(gn_display.x, true);
        name_atoms();
        gn_modes_start();
        gn_manager_start();
        gn_frames_start();
        gn_input_start();
    }
    gn_display_settle();
    gn_display_leave();
}
