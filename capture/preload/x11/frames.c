/* When there is a frame. A frame is what the screen shows where the window is, as in a screenshot.
 *
 * A program that swaps buffers says when. The swap then waits for the monitor's next refresh,
 * unless one has passed since the last swap, as it has for a program that paces itself. A program
 * that only draws through X does not say, so it has a frame when it has drawn and then waits, at
 * most once in a tick. One that never waits is given away by looking for input again and again with
 * more drawn each time: its looks then count as swaps. */
#include "capture/preload/x11/x11.h"

#include <xcb/damage.h>

/* A toolkit may draw and look a few times on its way to one picture. */
#define RESTLESS_LOOKS 16

static struct {
    uint8_t damage_event;
    uint32_t overlooked_up_to; /* One of our requests. Damage that came before it is old. */

    bool is_drawn, is_drawn_since_look; /* Since the last frame. */
    int32_t restless_looks;             /* Since the program last waited. */
    int64_t frame_tick;                 /* Of the last frame, or -1. */
    int64_t swap_end;                   /* When the last swap let the program go on, or -1. */
} self = {.frame_tick = -1, .swap_end = -1};

static int64_t tick_now(void)
{
    return gn_clock_peek() / GN_TICK;
}

void gn_frames_overlook(void)
{
    self.overlooked_up_to = xcb_no_operation(gn_display.x).sequence;
}

void gn_frames_handle(const xcb_generic_event_t *event)
{
    if (event->response_type != self.damage_event) return;
    if ((int32_t)(event->full_sequence - self.overlooked_up_to) < 0) return;
    self.is_drawn = self.is_drawn_since_look = true;
}

static void deliver_news(void)
{
    if (gn_display.app->has_news) gn_input_deliver();
}

/* The host reads the pixels from the server's own memory. */
static void capture(void)
{
    self.is_drawn = self.is_drawn_since_look = false;
    if (gn_manager_window() == XCB_NONE) return;
    if (gn_modes_make_room(gn_manager_size())) {
        gn_frames_overlook();
        gn_display_settle();
    }
    gn_display.link->window_is_fixed = gn_manager_is_fixed();
    gn_versions_report_sdl();
    self.frame_tick = tick_now();
    gn_link_ask(GN_LINK_PRESENT);
    deliver_news();
}

/* When the first refresh after `time` begins. They are counted from the clock's zero. */
static int64_t refresh_after(int64_t time)
{
    int64_t rate = gn_display.app->refresh_rate, within = time % GN_SECOND;
    int64_t next = within * rate / GN_SECOND + 1;
    return time - within + (next * GN_SECOND + rate - 1) / rate;
}

/* Takes the frame, gives the desktop back, and waits for the monitor. */
static void swap_and_leave(void)
{
    int64_t refresh = refresh_after(self.swap_end < 0 ? gn_clock_peek() : self.swap_end);
    capture();
    int64_t wait = refresh - gn_clock_peek();
    int32_t restless_looks = self.restless_looks;
    gn_display_leave();
    if (wait > 0)
        gn_clock_sleep(wait);
    else
        gn_turn_offer();
    if (!gn_display_enter()) return;
    self.restless_looks = restless_looks; /* That wait was ours, and not the program's. */
    self.swap_end = gn_clock_peek();
    gn_display_leave();
}

void gn_frames_swapped(void)
{
    if (!gn_display_enter()) return;
    self.restless_looks = 0;
    swap_and_leave();
}

void gn_frames_looked(void)
{
    if (!gn_display_enter()) return;
    if (self.is_drawn_since_look && self.restless_looks == RESTLESS_LOOKS) {
        swap_and_leave();
        return;
    }
    if (self.is_drawn_since_look) {
        self.restless_looks++;
        self.is_drawn_since_look = false;
    }
    int64_t before = tick_now();
    gn_input_deliver();
    bool has_moved = tick_now() != before;
    gn_display_leave();
    if (!has_moved) return;
    gn_frames_polled();
    gn_turn_offer();
}

/* Watching the clock until it moves is a way to wait. */
void gn_frames_polled(void)
{
    gn_frames_idle();
    gn_frames_advanced();
}

void gn_frames_idle(void)
{
    if (!gn_display_enter()) return;
    self.restless_looks = 0;
    if (self.is_drawn && self.frame_tick != tick_now()) capture();
    gn_display_leave();
}

/* It also runs as the process exits. */
__attribute__((destructor)) void gn_frames_finish(void)
{
    if (!gn_display_enter()) return;
    if (self.is_drawn) capture();
    gn_display_leave();
}

/* What was drawn too soon after a frame gets its own in the next tick. */
int64_t gn_frames_next_stop(void)
{
    return self.is_drawn ? (tick_now() + 1) * GN_TICK : GN_NEVER;
}

void gn_frames_advanced(void)
{
    if (!gn_display_enter()) return;
    gn_input_continue();
    deliver_news();
    gn_display_leave();
}

void gn_frames_start(void)
{
    xcb_connection_t *x = gn_display.x;
    xcb_discard_reply(x, xcb_damage_query_version(x, 1, 1).sequence);
    self.damage_event = xcb_get_extension_data(x, &xcb_damage_id)->first_event + XCB_DAMAGE_NOTIFY;
    xcb_damage_create(x, xcb_generate_id(x), gn_display.root,
                      XCB_DAMAGE_REPORT_LEVEL_RAW_RECTANGLES);
    gn_frames_overlook();
}
