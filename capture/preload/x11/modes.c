/* The monitor's modes. Xvfb has only one, with a rate of 0, which programs divide by. This adds the
 * screen's own size at the scenario's rate, and the usual smaller ones, to which a game may switch
 * as it goes fullscreen. */
#include "capture/preload/x11/x11.h"

#include <stdio.h>
#include <stdlib.h>
#include <xcb/randr.h>

/* A mode's rate is its dot clock over its two totals, which need not match its size. */
#define MODE_TOTAL 1000
#define DOTS_PER_INCH 96

static struct {
    xcb_randr_output_t output;
    xcb_randr_crtc_t controller;
    xcb_randr_mode_t full;
    xcb_timestamp_t configured_at;
} self;

/* XCB_NONE if an earlier process of the run has added it. */
static xcb_randr_mode_t add(GnSize size)
{
    xcb_connection_t *x = gn_display.x;
    char name[48];
    int32_t rate = gn_display.app->refresh_rate;
    int length = snprintf(name, sizeof name, "%dx%d_%d", size.width, size.height, rate);
    xcb_randr_mode_info_t wanted = {.width = (uint16_t)size.width,
                                    .height = (uint16_t)size.height,
                                    .dot_clock = (uint32_t)rate * MODE_TOTAL * MODE_TOTAL,
                                    .htotal = MODE_TOTAL,
                                    .vtotal = MODE_TOTAL,
                                    .name_len = (uint16_t)length};
    xcb_randr_create_mode_reply_t *made = xcb_randr_create_mode_reply(
        x, xcb_randr_create_mode(x, gn_display.root, wanted, wanted.name_len, name), NULL);
    xcb_randr_mode_t mode = made ? made->mode : XCB_NONE;
    if (made) xcb_randr_add_output_mode(x, self.output, mode);
    free(made);
    return mode;
}

static uint32_t millimetres(int32_t pixels)
{
    return (uint32_t)pixels * 254 / (10 * DOTS_PER_INCH) + 1;
}

static void switch_to_full(void)
{
    xcb_connection_t *x = gn_display.x;
    xcb_randr_set_crtc_config_cookie_t set =
        xcb_randr_set_crtc_config(x, self.controller, XCB_CURRENT_TIME, self.configured_at, 0, 0,
                                  self.full, XCB_RANDR_ROTATION_ROTATE_0, 1, &self.output);
    xcb_discard_reply(x, set.sequence);
}

bool gn_modes_make_room(GnSize size)
{
    GnSize now = gn_display.mode, screen = gn_display.link->screen;
    if (size.width <= now.width && size.height <= now.height) return false;
    gn_display.mode = screen;
    xcb_randr_set_screen_size(gn_display.x, gn_display.root, (uint16_t)screen.width,
                              (uint16_t)screen.height, millimetres(screen.width),
                              millimetres(screen.height));
    if (self.full) switch_to_full();
    return true;
}

void gn_modes_start(void)
{
    static const GnSize usual[] = {{1920, 1080}, {1600, 900}, {1366, 768}, {1280, 1024},
                                   {1280, 720},  {1024, 768}, {800, 600},  {640, 480}};
    xcb_connection_t *x = gn_display.x;
    xcb_randr_get_screen_resources_reply_t *parts = xcb_randr_get_screen_resources_reply(
        x, xcb_randr_get_screen_resources(x, gn_display.root), NULL);
    if (!parts || parts->num_outputs == 0 || parts->num_crtcs == 0)
        gn_link_refuse("needs an Xvfb with RandR 1.2, which this one lacks: install a newer one");
    self.output = *xcb_randr_get_screen_resources_outputs(parts);
    self.controller = *xcb_randr_get_screen_resources_crtcs(parts);
    self.configured_at = parts->config_timestamp;
    free(parts);

    GnSize screen = gn_display.link->screen;
    gn_display.mode = gn_display_size_of(gn_display.root);
    self.full = add(screen);
    if (!self.full) return;
    for (size_t i = 0; i < GN_COUNT(usual); i++) {
        if (usual[i].width <= screen.width && usual[i].height <= screen.height) add(usual[i]);
    }
    switch_to_full();
}
