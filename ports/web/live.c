/* The module as a page plays it. The other side is page/game.js. */
#include "ports/port.h"
#include "ports/web/module.h"

GN_IMPORT("print") void page_print(const void *text, size_t size);
GN_IMPORT("sound") void page_sound(const void *samples, size_t frames);
/* `contents` is NULL for a file that has been removed. */
GN_IMPORT("save") void page_save(const char *path, const void *contents, size_t size);
GN_IMPORT("write") void page_write(const void *text, size_t size);
/* It throws. `failure` is empty after a good end. */
GN_IMPORT("end") void page_end(const char *failure);

GN_EXPORT("open") void gn_page_open(const uint8_t *bundle, size_t size);
GN_EXPORT("add_save") bool gn_page_add_save(const char *path, const uint8_t *contents, size_t size);
GN_EXPORT("start") void gn_page_start(void);
GN_EXPORT("key") void gn_page_key(int32_t code, bool is_down);
GN_EXPORT("mouse") void gn_page_mouse(int32_t x, int32_t y, int32_t buttons);
GN_EXPORT("mouse_out") void gn_page_mouse_out(void);
GN_EXPORT("wheel") void gn_page_wheel(int32_t steps);
GN_EXPORT("ticks") double gn_page_ticks(void);
GN_EXPORT("frames") double gn_page_frames(void);
/* The window as a canvas wants it: red, green, blue and alpha. */
GN_EXPORT("picture") const uint32_t *gn_page_picture(void);
GN_EXPORT("report") void gn_page_report(bool has_stopped);

static GnPort *port;
static uint32_t *picture;

static void print(void *user, GnBytes text)
{
    (void)user;
    page_print(text.data, text.size);
}

static void wait_for_page(void *user, int64_t ticks, bool is_gap)
{
    (void)user, (void)ticks, (void)is_gap;
    gn_web_pause();
}

static void play_block(void *user, const GnCardBlock *block, int32_t frames)
{
    (void)user;
    if (frames > 0) page_sound(block->samples, GN_CARD_BLOCK_FRAMES);
}

static void save(void *user, const char *path, const GnBytes *contents)
{
    (void)user;
    page_save(path, contents ? contents->data : NULL, contents ? contents->size : 0);
}

static void end(void)
{
    page_end(gn_machine_has_failed(&port->machine) ? port->machine.why.message : "");
}

void gn_page_open(const uint8_t *bundle, size_t size)
{
    GnError err;
    port = gn_web_take(sizeof *port);
    if (!gn_port_open(port, (GnBytes){bundle, size}, &err)) page_end(err.message);
}

bool gn_page_add_save(const char *path, const uint8_t *contents, size_t size)
{
    return gn_root_put(&port->root, path, (GnBytes){contents, size});
}

void gn_page_start(void)
{
    static GnObserver observer = {
        .advanced = wait_for_page, .took_sound = play_block, .saved = save};
    GnSettings settings = gn_port_settings(port);
    GnBacking host = gn_web_host(&settings);
    host.print = print;
    picture = gn_web_take((size_t)settings.window.width * settings.window.height * sizeof *picture);
    gn_port_start(port, host, &observer);
    gn_web_connect(&port->machine, end);
}

void gn_page_key(int32_t code, bool is_down)
{
    gn_inbox_add(&port->inbox,
                 (GnAction){is_down ? GN_ACTION_KEY_DOWN : GN_ACTION_KEY_UP, .x = code});
}

void gn_page_mouse(int32_t x, int32_t y, int32_t buttons)
{
    gn_inbox_add(&port->inbox, (GnAction){GN_ACTION_MOUSE, gn_clamp(x, INT16_MIN, INT16_MAX),
                                          gn_clamp(y, INT16_MIN, INT16_MAX), .amount = buttons});
}

void gn_page_mouse_out(void)
{
    gn_inbox_add(&port->inbox, (GnAction){.kind = GN_ACTION_MOUSE_OUT});
}

void gn_page_wheel(int32_t steps)
{
    gn_inbox_add(&port->inbox, (GnAction){GN_ACTION_WHEEL, .amount = steps});
}

double gn_page_ticks(void)
{
    return (double)port->machine.now;
}

double gn_page_frames(void)
{
    return (double)port->machine.frame_count;
}

const uint32_t *gn_page_picture(void)
{
    const uint32_t *window = port->machine.host.window;
    size_t count = (size_t)port->machine.size.width * port->machine.size.height;
    for (size_t i = 0; i < count; i++)
        picture[i] =
            0xFF000000u | (window[i] & 0xFF) << 16 | (window[i] & 0xFF00) | window[i] >> 16;
    return picture;
}

static void write_piece(void *user, GnBytes text)
{
    (void)user;
    page_write(text.data, text.size);
}

void gn_page_report(bool has_stopped)
{
    gn_port_report(port, has_stopped, write_piece, NULL);
}
