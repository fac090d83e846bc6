/* The mouse: its events, and the state that a program can poll. */
#include "capture/preload/sdl2/sdl2.h"

#include "gnista/keys.h"

/* SDL's own defaults. */
#define DOUBLE_CLICK_MILLISECONDS 500
#define DOUBLE_CLICK_RADIUS 32

/* A button's last press. */
typedef struct Click {
    int64_t time;
    int x, y;
    Uint8 count;
} Click;

static struct {
    bool inside, relative;
    int x, y, moved_x, moved_y;
    Uint32 buttons;
    Click clicks[SDL_BUTTON_RIGHT + 1];
} self;

static int hinted(const char *name, int usual)
{
    const char *hint = REAL(SDL_GetHint)(name);
    return hint && *hint ? (int)strtol(hint, NULL, 10) : usual;
}

static void count_click(Click *last)
{
    int64_t now = gn_clock_peek();
    int64_t patience = hinted(SDL_HINT_MOUSE_DOUBLE_CLICK_TIME, DOUBLE_CLICK_MILLISECONDS);
    int radius = hinted(SDL_HINT_MOUSE_DOUBLE_CLICK_RADIUS, DOUBLE_CLICK_RADIUS);
    bool follows = now - last->time < patience * GN_MILLISECOND &&
                   abs(self.x - last->x) <= radius && abs(self.y - last->y) <= radius;
    *last = (Click){now, self.x, self.y, follows ? (Uint8)SDL_min(last->count + 1, UINT8_MAX) : 1};
}

static void press_buttons(int64_t wanted)
{
    static const Uint8 buttons[][2] = {{GN_MOUSE_LEFT, SDL_BUTTON_LEFT},
                                       {GN_MOUSE_RIGHT, SDL_BUTTON_RIGHT},
                                       {GN_MOUSE_MIDDLE, SDL_BUTTON_MIDDLE}};
    for (size_t i = 0; i < GN_COUNT(buttons); i++) {
        Uint8 button = buttons[i][1];
        bool down = wanted & buttons[i][0];
        if (down == ((self.buttons & SDL_BUTTON(button)) != 0)) continue;
        self.buttons ^= SDL_BUTTON(button);
        if (down) count_click(&self.clicks[button]);
        gn_input_push((SDL_Event){.button = {down ? SDL_MOUSEBUTTONDOWN : SDL_MOUSEBUTTONUP,
                                             .windowID = gn_video_window_id(), .button = button,
                                             .state = down, .clicks = self.clicks[button].count,
                                             .x = self.x, .y = self.y}});
    }
}

static void arrive(int x, int y, int dx, int dy)
{
    if (!self.inside) gn_input_push_window(SDL_WINDOWEVENT_ENTER, 0, 0);
    self.inside = true;
    self.x = x;
    self.y = y;
    self.moved_x += dx;
    self.moved_y += dy;
    gn_input_push(
        (SDL_Event){.motion = {SDL_MOUSEMOTION, .windowID = gn_video_window_id(),
                               .state = self.buttons, .x = x, .y = y, .xrel = dx, .yrel = dy}});
}

static void move(int x, int y)
{
    if (!self.inside)
        arrive(x, y, 0, 0);
    else if (x != self.x || y != self.y)
        arrive(x, y, x - self.x, y - self.y);
}

static void turn_wheel(Sint32 steps)
{
    SDL_Event event = {.wheel = {SDL_MOUSEWHEEL, .windowID = gn_video_window_id(), .y = steps,
                                 .preciseY = (float)steps}};
#if SDL_VERSION_ATLEAST(2, 26, 0)
    event.wheel.mouseX = self.x;
    event.wheel.mouseY = self.y;
#endif
    if (steps != 0) gn_input_push(event);
}

void gn_mouse_perform(const GnAction *action)
{
    switch (action->kind) {
    case GN_ACTION_MOUSE:
        move(action->x, action->y);
        press_buttons(action->amount);
        break;
    case GN_ACTION_MOUSE_OUT:
        press_buttons(0);
        if (self.inside) gn_input_push_window(SDL_WINDOWEVENT_LEAVE, 0, 0);
        self.inside = false;
        break;
    case GN_ACTION_WHEEL:
        turn_wheel((Sint32)-action->amount);
        break; /* SDL counts away from the user. */
    default: break;
    }
}

/* As in SDL, a warp is a motion by nothing, and in relative mode is no event at all. */
void SDL_WarpMouseInWindow(SDL_Window *window, int x, int y)
{
    if (!window && !self.inside) return;
    self.x = x;
    self.y = y;
    if (!self.relative) arrive(x, y, 0, 0);
}

/* The window is at the screen's corner. */
int SDL_WarpMouseGlobal(int x, int y)
{
    SDL_WarpMouseInWindow(gn_video_window(), x, y);
    return 0;
}

SDL_Window *SDL_GetMouseFocus(void)
{
    return self.inside ? gn_video_window() : NULL;
}

Uint32 SDL_GetMouseState(int *x, int *y)
{
    if (x) *x = self.x;
    if (y) *y = self.y;
    return self.buttons;
}

Uint32 SDL_GetGlobalMouseState(int *x, int *y)
{
    return SDL_GetMouseState(x, y);
}

Uint32 SDL_GetRelativeMouseState(int *x, int *y)
{
    if (x) *x = self.moved_x;
    if (y) *y = self.moved_y;
    self.moved_x = self.moved_y = 0;
    return self.buttons;
}

int SDL_SetRelativeMouseMode(SDL_bool enabled)
{
    self.relative = enabled;
    return 0;
}

SDL_bool SDL_GetRelativeMouseMode(void)
{
    return self.relative;
}
