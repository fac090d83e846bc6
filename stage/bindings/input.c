/* Bindings for the buttons and the mouse. */
#include "stage/bindings/bindings.h"

static GnSunValue any_key(GnSunCall *call, bool (*test)(const GnInput *, GnKey))
{
    const GnStage *stage = gn_caller_stage(call);
    const GnButtonRecord *button = gn_find(stage->game->buttons, gn_sun_key(call, 0));
    if (!button) return gn_call_lacks(call, "the game", "button", 0);
    for (uint32_t i = 0; i < gn_count(button->codes); i++) {
        if (test(stage->input, gn_items(button->codes)[i])) return true;
    }
    return false;
}

static const GnMouse *mouse_of(const GnSunCall *call)
{
    return &gn_caller_stage(call)->input->mouse;
}

/* The screen's pixel nearest to the pointer; returns whether the pointer is over it. */
static bool locate(const GnSunCall *call, GnCell *pixel)
{
    const GnMouse *mouse = mouse_of(call);
    const GnCanvas *canvas = gn_caller_stage(call)->canvas;
    return gn_canvas_locate(canvas, mouse->x, mouse->y, &pixel->x, &pixel->y) && mouse->inside;
}

/* Whether `buttons` holds the one that the argument names. */
static GnSunValue has_button(GnSunCall *call, uint32_t buttons)
{
    int32_t button = gn_sun_int_or(call, 0, GN_MOUSE_LEFT);
    if (button != GN_MOUSE_LEFT && button != GN_MOUSE_RIGHT && button != GN_MOUSE_MIDDLE)
        return gn_sun_raise(call, "a mouse button is MOUSE_LEFT, MOUSE_RIGHT or MOUSE_MIDDLE");
    return (buttons & button) != 0;
}

GnSunValue gn_bind_btn(GnSunCall *call)
{
    return any_key(call, gn_key_held);
}

GnSunValue gn_bind_btnp(GnSunCall *call)
{
    return any_key(call, gn_key_pressed);
}

GnSunValue gn_bind_mouse_x(GnSunCall *call)
{
    GnCell pixel;
    locate(call, &pixel);
    return pixel.x;
}

GnSunValue gn_bind_mouse_y(GnSunCall *call)
{
    GnCell pixel;
    locate(call, &pixel);
    return pixel.y;
}

GnSunValue gn_bind_mouse_inside(GnSunCall *call)
{
    GnCell pixel;
    return locate(call, &pixel);
}

GnSunValue gn_bind_mouse_btn(GnSunCall *call)
{
    return has_button(call, mouse_of(call)->held);
}

GnSunValue gn_bind_mouse_btnp(GnSunCall *call)
{
    return has_button(call, mouse_of(call)->pressed);
}

GnSunValue gn_bind_mouse_wheel(GnSunCall *call)
{
    return mouse_of(call)->wheel;
}
