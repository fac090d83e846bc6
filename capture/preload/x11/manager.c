/* A window manager with no decorations. The machine has one window, and it shows the program's
 * newest main window, which stands at the screen's top left corner. As under a tiling manager, that
 * window asks for a size and takes what it is given. Dialogs and menus appear over it. */
#include "capture/preload/x11/x11.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "capture/machine/machine.h"

#define WINDOW_LIMIT 64
#define ATOM(name) gn_display.atoms[GN_ATOM_##name]
#define SIZE_MASK (XCB_CONFIG_WINDOW_WIDTH | XCB_CONFIG_WINDOW_HEIGHT)

/* From the ICCCM and the EWMH. */
enum { WITHDRAWN_STATE, NORMAL_STATE };
enum { STATE_REMOVE, STATE_ADD, STATE_TOGGLE };
enum { HAS_MIN_SIZE = 16, HAS_MAX_SIZE = 32 };
enum { HINT_FLAGS, HINT_MIN_WIDTH = 5, HINT_MIN_HEIGHT, HINT_MAX_WIDTH, HINT_MAX_HEIGHT, HINTS };

/* A main window that is on the screen. */
typedef struct MainWindow {
    xcb_window_t id;
    GnSize wish; /* What it asked for when not fullscreen. */
    bool is_fullscreen;
    bool is_managed; /* Or it moves and sizes itself, and we can only put it back. */
} MainWindow;

static struct {
    MainWindow windows[WINDOW_LIMIT]; /* The last is captured. */
    size_t count;
    GnSize size;
    bool is_fixed;
} self;

static MainWindow *captured(void)
{
    return self.count > 0 ? &self.windows[self.count - 1] : NULL;
}

static MainWindow *find(xcb_window_t id)
{
    for (size_t i = 0; i < self.count; i++) {
        if (self.windows[i].id == id) return &self.windows[i];
    }
    return NULL;
}

xcb_window_t gn_manager_window(void)
{
    return self.count > 0 ? captured()->id : XCB_NONE;
}

GnSize gn_manager_size(void)
{
    return self.size;
}

bool gn_manager_is_fixed(void)
{
    return self.is_fixed;
}

static bool is_same(GnSize a, GnSize b)
{
    return a.width == b.width && a.height == b.height;
}

static void set_list(xcb_window_t window, xcb_atom_t name, xcb_atom_t type, const uint32_t *items,
                     uint32_t count)
{
    xcb_change_property(gn_display.x, XCB_PROP_MODE_REPLACE, window, name, type, 32, count, items);
}

static void read_size_hints(xcb_window_t window)
{
    uint32_t hints[HINTS] = {0};
    gn_display_property(window, XCB_ATOM_WM_NORMAL_HINTS, hints, HINTS);
    self.is_fixed = (hints[HINT_FLAGS] & HAS_MIN_SIZE) && (hints[HINT_FLAGS] & HAS_MAX_SIZE) &&
                    hints[HINT_MIN_WIDTH] == hints[HINT_MAX_WIDTH] &&
                    hints[HINT_MIN_HEIGHT] == hints[HINT_MAX_HEIGHT];
}

static void focus(xcb_window_t window)
{
    xcb_set_input_focus(gn_display.x, XCB_INPUT_FOCUS_POINTER_ROOT, window, XCB_CURRENT_TIME);
    set_list(gn_display.root, ATOM(_NET_ACTIVE_WINDOW), XCB_ATOM_WINDOW, &window, 1);
}

/* A program waits to hear where its window is, even if nothing has changed. */
static void place(GnSize size)
{
    const MainWindow *window = captured();
    self.size = size;
    if (!window) return;
    gn_modes_make_room(size);
    uint16_t mask =
        XCB_CONFIG_WINDOW_X | XCB_CONFIG_WINDOW_Y | SIZE_MASK | XCB_CONFIG_WINDOW_BORDER_WIDTH;
    xcb_configure_window(gn_display.x, window->id, mask,
                         (const int32_t[]){0, 0, size.width, size.height, 0});
    xcb_configure_notify_event_t notice = {XCB_CONFIGURE_NOTIFY, .event = window->id,
                                           .window = window->id, .width = (uint16_t)size.width,
                                           .height = (uint16_t)size.height};
    if (window->is_managed)
        gn_display_send(window->id, XCB_EVENT_MASK_STRUCTURE_NOTIFY, &notice, sizeof notice);
    gn_frames_overlook();
}

void gn_manager_follow(GnSize size)
{
    if (!is_same(size, self.size)) place(size);
}

static void negotiate(void)
{
    GnLink *link = gn_display.link;
    link->size = captured()->is_fullscreen ? gn_display.mode : captured()->wish;
    gn_link_ask(GN_LINK_RESIZE);
    place(link->size);
}

static void bring_forward(xcb_window_t window)
{
    xcb_configure_window(gn_display.x, window, XCB_CONFIG_WINDOW_STACK_MODE,
                         (const uint32_t[]){XCB_STACK_MODE_ABOVE});
    xcb_map_window(gn_display.x, window);
    focus(window);
}

static void show_newest(void)
{
    negotiate();
    bring_forward(captured()->id);
    read_size_hints(captured()->id);
    gn_frames_overlook();
}

static void drop(MainWindow *window)
{
    self.count--;
    memmove(window, window + 1, (size_t)(self.windows + self.count - window) * sizeof *window);
}

static void add(MainWindow window)
{
    if (self.count == WINDOW_LIMIT) drop(self.windows);
    self.windows[self.count++] = window;
    xcb_change_window_attributes(gn_display.x, window.id, XCB_CW_EVENT_MASK,
                                 (const uint32_t[]){XCB_EVENT_MASK_PROPERTY_CHANGE});
    show_newest();
}

static void map(xcb_window_t id)
{
    GnSize size = gn_display_size_of(id);
    if (size.width == 0 || find(id)) return;
    set_list(id, ATOM(WM_STATE), ATOM(WM_STATE), (const uint32_t[]){NORMAL_STATE, XCB_NONE}, 2);
    xcb_window_t parent;
    if (self.count > 0 && gn_display_property(id, XCB_ATOM_WM_TRANSIENT_FOR, &parent, 1)) {
        int32_t corner[] = {gn_max(self.size.width - size.width, 0) / 2,
                            gn_max(self.size.height - size.height, 0) / 2};
        xcb_configure_window(gn_display.x, id, XCB_CONFIG_WINDOW_X | XCB_CONFIG_WINDOW_Y, corner);
        bring_forward(id);
        return;
    }
    bool fullscreen = gn_display_lists(id, GN_ATOM__NET_WM_STATE, GN_ATOM__NET_WM_STATE_FULLSCREEN);
    add((MainWindow){id, size, fullscreen, .is_managed = true});
}

/* A window that goes round the manager is a menu, unless it is the only one, or is the old way to
 * fill the screen. */
static void notice_unmanaged(xcb_window_t id)
{
    xcb_get_window_attributes_reply_t *attributes = xcb_get_window_attributes_reply(
        gn_display.x, xcb_get_window_attributes(gn_display.x, id), NULL);
    bool shows = attributes && attributes->_class == XCB_WINDOW_CLASS_INPUT_OUTPUT &&
                 attributes->map_state == XCB_MAP_STATE_VIEWABLE;
    free(attributes);
    GnSize size = gn_display_size_of(id);
    if (shows && !find(id) && (self.count == 0 || is_same(size, gn_display.mode)))
        add((MainWindow){id, .wish = size});
}

static void unmap(xcb_window_t id)
{
    MainWindow *window = find(id);
    bool was_captured = window && window == captured();
    uint32_t state[] = {WITHDRAWN_STATE, XCB_NONE}, old_state;
    bool was_managed = gn_display_property(id, ATOM(WM_STATE), &old_state, 1) > 0;
    if (was_managed) set_list(id, ATOM(WM_STATE), ATOM(WM_STATE), state, 2);
    if (window) drop(window);
    if (self.count == 0) return;

    xcb_window_t active = XCB_NONE;
    gn_display_property(gn_display.root, ATOM(_NET_ACTIVE_WINDOW), &active, 1);
    if (was_captured)
        show_newest();
    else if (active == id)
        focus(captured()->id);
}

static void configure(const xcb_configure_request_event_t *request)
{
    MainWindow *window = find(request->window);
    if (window && !window->is_fullscreen) {
        if (request->value_mask & XCB_CONFIG_WINDOW_WIDTH) window->wish.width = request->width;
        if (request->value_mask & XCB_CONFIG_WINDOW_HEIGHT) window->wish.height = request->height;
    }
    if (window && window == captured()) {
        negotiate();
        return;
    }
    /* In the order of the mask's bits. The order of the stack stays ours. */
    const int32_t asked[] = {request->x, request->y, request->width, request->height,
                             request->border_width};
    int32_t granted[GN_COUNT(asked)];
    uint16_t mask = request->value_mask & ((1u << GN_COUNT(asked)) - 1);
    size_t count = 0;
    for (size_t i = 0; i < GN_COUNT(asked); i++) {
        if (mask & (1u << i)) granted[count++] = asked[i];
    }
    xcb_configure_window(gn_display.x, request->window, mask, granted);
}

static void notice_configured(const xcb_configure_notify_event_t *notice)
{
    MainWindow *window = captured();
    if (notice->window == gn_display.root) {
        gn_display.mode = gn_display_size_of(gn_display.root);
        if (window && window->is_fullscreen) negotiate();
    }
    if (!window || window->id != notice->window || window->is_managed) return;
    GnSize size = gn_display_size_of(window->id);
    if (is_same(size, self.size) && notice->x == 0 && notice->y == 0) return;
    window->wish = size;
    negotiate();
}

static void change_state(const xcb_client_message_event_t *message)
{
    MainWindow *window = find(message->window);
    const uint32_t *data = message->data.data32;
    xcb_atom_t fullscreen = ATOM(_NET_WM_STATE_FULLSCREEN);
    if (!window || message->type != ATOM(_NET_WM_STATE)) return;
    if (data[1] != fullscreen && data[2] != fullscreen) return;
    window->is_fullscreen = data[0] == STATE_TOGGLE ? !window->is_fullscreen : data[0] == STATE_ADD;
    set_list(window->id, ATOM(_NET_WM_STATE), XCB_ATOM_ATOM, &fullscreen, window->is_fullscreen);
    if (window == captured()) negotiate();
}

bool gn_manager_handle(const xcb_generic_event_t *event)
{
    const xcb_map_notify_event_t *mapped = (const void *)event;
    const xcb_property_notify_event_t *property = (const void *)event;
    switch (event->response_type & 0x7F) {
    case XCB_MAP_REQUEST: map(((const xcb_map_request_event_t *)event)->window); break;
    case XCB_MAP_NOTIFY:
        if (mapped->override_redirect) notice_unmanaged(mapped->window);
        break;
    case XCB_UNMAP_NOTIFY: unmap(((const xcb_unmap_notify_event_t *)event)->window); break;
    case XCB_CONFIGURE_REQUEST: configure((const void *)event); break;
    case XCB_CONFIGURE_NOTIFY: notice_configured((const void *)event); break;
    case XCB_CLIENT_MESSAGE: change_state((const void *)event); break;
    case XCB_PROPERTY_NOTIFY:
        if (property->window == gn_manager_window() && property->atom == XCB_ATOM_WM_NORMAL_HINTS)
            read_size_hints(property->window);
        break;
    default: return false;
    }
    return true;
}

void gn_manager_close(void)
{
    /* An unmanaged window stands in front of the one that has the close button. */
    const MainWindow *window = captured();
    while (window && !window->is_managed && window > self.windows) window--;
    if (!window) return;
    /* A desktop ends a program that has not asked to be told. */
    if (!gn_display_lists(window->id, GN_ATOM_WM_PROTOCOLS, GN_ATOM_WM_DELETE_WINDOW)) _exit(0);
    xcb_client_message_event_t message = {XCB_CLIENT_MESSAGE, .format = 32, .window = window->id,
                                          .type = ATOM(WM_PROTOCOLS),
                                          .data.data32 = {ATOM(WM_DELETE_WINDOW)}};
    gn_display_send(window->id, XCB_EVENT_MASK_NO_EVENT, &message, sizeof message);
}

/* Toolkits ask for fullscreen in the modern way only if a manager has announced itself so. */
void gn_manager_start(void)
{
    static const char name[] = "gnista";
    xcb_connection_t *x = gn_display.x;
    xcb_window_t root = gn_display.root, sign = xcb_generate_id(x);
    xcb_create_window(x, 0, sign, root, -1, -1, 1, 1, 0, XCB_WINDOW_CLASS_INPUT_ONLY, 0, 0, NULL);
    set_list(root, ATOM(_NET_SUPPORTING_WM_CHECK), XCB_ATOM_WINDOW, &sign, 1);
    set_list(sign, ATOM(_NET_SUPPORTING_WM_CHECK), XCB_ATOM_WINDOW, &sign, 1);
    xcb_change_property(x, XCB_PROP_MODE_REPLACE, sign, ATOM(_NET_WM_NAME), ATOM(UTF8_STRING), 8,
                        sizeof name - 1, name);
    const xcb_atom_t supported[] = {ATOM(_NET_ACTIVE_WINDOW), ATOM(_NET_WM_STATE),
                                    ATOM(_NET_WM_STATE_FULLSCREEN)};
    set_list(root, ATOM(_NET_SUPPORTED), XCB_ATOM_ATOM, supported, GN_COUNT(supported));

    /* What a window has not drawn shows the root's colour. */
    const uint32_t attributes[] = {GN_LINK_UNDRAWN, XCB_EVENT_MASK_SUBSTRUCTURE_REDIRECT |
                                                        XCB_EVENT_MASK_SUBSTRUCTURE_NOTIFY |
                                                        XCB_EVENT_MASK_STRUCTURE_NOTIFY};
    xcb_change_window_attributes(x, root, XCB_CW_BACK_PIXEL | XCB_CW_EVENT_MASK, attributes);
    xcb_clear_area(x, false, root, 0, 0, 0, 0);
}
