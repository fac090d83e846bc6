/* A scenario's input, sent through the server's test devices, so that events, polled state and
 * grabs all behave as they do with a real keyboard and mouse. */
#include "capture/preload/x11/x11.h"

#include <stdlib.h>
#include <string.h>
#include <xcb/xtest.h>

#include "gnista/keys.h"

#define STEPS_AT_ONCE 100

enum { BUTTON_LEFT = 1, BUTTON_MIDDLE, BUTTON_RIGHT, BUTTON_WHEEL_UP, BUTTON_WHEEL_DOWN };

static int64_t held_buttons;
static int64_t wheel_steps; /* Still to be turned. */

static void press_button(uint8_t button, bool down)
{
    xcb_test_fake_input(gn_display.x, down ? XCB_BUTTON_PRESS : XCB_BUTTON_RELEASE, button, 0,
                        XCB_NONE, 0, 0, 0);
}

static void press_buttons(int64_t wanted)
{
    static const uint8_t buttons[][2] = {{GN_MOUSE_LEFT, BUTTON_LEFT},
                                         {GN_MOUSE_RIGHT, BUTTON_RIGHT},
                                         {GN_MOUSE_MIDDLE, BUTTON_MIDDLE}};
    for (size_t i = 0; i < GN_COUNT(buttons); i++) {
        if ((wanted ^ held_buttons) & buttons[i][0])
            press_button(buttons[i][1], wanted & buttons[i][0]);
    }
    held_buttons = wanted;
}

/* By a distance, as a mouse does: that is what a program that reads raw motion expects. */
static void move_mouse(int32_t to_x, int32_t to_y)
{
    xcb_connection_t *x = gn_display.x;
    xcb_query_pointer_reply_t *from =
        xcb_query_pointer_reply(x, xcb_query_pointer(x, gn_display.root), NULL);
    if (from && (to_x != from->root_x || to_y != from->root_y))
        xcb_test_fake_input(x, XCB_MOTION_NOTIFY, true, 0, XCB_NONE, (int16_t)(to_x - from->root_x),
                            (int16_t)(to_y - from->root_y), 0);
    free(from);
}

static void move_mouse_away(void)
{
    move_mouse(gn_display.link->screen.width - 1, gn_display.link->screen.height - 1);
}

/* More events than a socket holds would reach the program at the server's pace. */
static void turn_wheel(void)
{
    int64_t steps = gn_clamp64(wheel_steps, -STEPS_AT_ONCE, STEPS_AT_ONCE);
    wheel_steps -= steps;
    for (int64_t i = 0; i < 2 * llabs(steps); i++)
        press_button(steps < 0 ? BUTTON_WHEEL_UP : BUTTON_WHEEL_DOWN, i % 2 == 0);
}

void gn_input_continue(void)
{
    if (wheel_steps == 0) return;
    gn_display_keep_time();
    turn_wheel();
    gn_display_settle();
}

static void press_key(int32_t key, bool down)
{
    if (key != GN_KEY_CLOSE)
        gn_keyboard_press(key, down);
    else if (down)
        gn_manager_close();
}

static void perform(const GnAction *action)
{
    switch (action->kind) {
    case GN_ACTION_KEY_DOWN:
    case GN_ACTION_KEY_UP:
    case GN_ACTION_KEY_TAP:
        if (action->kind != GN_ACTION_KEY_UP) press_key(action->x, true);
        if (action->kind != GN_ACTION_KEY_DOWN) press_key(action->x, false);
        break;
    case GN_ACTION_TEXT: gn_keyboard_type(action->text); break;
    case GN_ACTION_MOUSE:
        move_mouse(action->x, action->y);
        press_buttons(action->amount);
        break;
    case GN_ACTION_MOUSE_OUT:
        press_buttons(0);
        move_mouse_away();
        break;
    case GN_ACTION_WHEEL:
        wheel_steps += action->amount;
        turn_wheel();
        break;
    default: break;
    }
}

void gn_input_deliver(void)
{
    const GnLink *link = gn_display.link;
    /* With no window it would be lost, so the host keeps it until there is one. */
    if (gn_manager_window() == XCB_NONE) return;
    if (gn_display.app->saved_looks < gn_display.app->idle_looks) {
        gn_display.app->saved_looks++;
        return;
    }
    bool is_news = false;
    do {
        gn_link_ask(GN_LINK_PUMP);
        GnSize size = gn_manager_size();
        if (link->input_count == 0 && memcmp(&size, &link->size, sizeof size) == 0) break;
        is_news = true;
        gn_display_keep_time();
        gn_manager_follow(link->size);
        for (size_t i = 0; i < link->input_count; i++) perform(&link->input[i]);
    } while (link->input_count == GN_LINK_INPUT_BATCH);
    if (is_news) gn_display_settle();
}

void gn_input_start(void)
{
    move_mouse_away();
    gn_keyboard_start();
}
