/* A scenario's input as SDL's events, and as the state that a program can poll. As in SDL, both
 * change only when the program pumps events. */
#include "capture/preload/sdl2/sdl2.h"

#include "capture/preload/sdl2/keys.h"

static struct {
    Uint8 keys[SDL_NUM_SCANCODES];
    Uint16 modifiers;
    bool inside, relative;
    int x, y, moved_x, moved_y;
    Uint32 buttons;
} self;

void gn_input_push(SDL_Event event)
{
    if (REAL(SDL_EventState)(event.type, SDL_QUERY) == SDL_ENABLE) REAL(SDL_PushEvent)(&event);
}

void gn_input_push_window(SDL_WindowEventID what, int32_t first, int32_t second)
{
    gn_input_push((SDL_Event){.window = {SDL_WINDOWEVENT, .windowID = gn_video_window_id(),
                                         .event = (Uint8)what, .data1 = first, .data2 = second}});
}

static void press_modifier(SDL_Scancode scancode, bool down)
{
    static const Uint16 held[SDL_NUM_SCANCODES] = {
        [SDL_SCANCODE_LSHIFT] = KMOD_LSHIFT, [SDL_SCANCODE_RSHIFT] = KMOD_RSHIFT,
        [SDL_SCANCODE_LCTRL] = KMOD_LCTRL,   [SDL_SCANCODE_LALT] = KMOD_LALT,
        [SDL_SCANCODE_LGUI] = KMOD_LGUI,     [SDL_SCANCODE_RGUI] = KMOD_RGUI};
    self.modifiers = down ? self.modifiers | held[scancode] : self.modifiers & ~held[scancode];
    if (down && scancode == SDL_SCANCODE_CAPSLOCK) self.modifiers ^= KMOD_CAPS;
    if (down && scancode == SDL_SCANCODE_NUMLOCKCLEAR) self.modifiers ^= KMOD_NUM;
}

static void press_key(int32_t code, bool down)
{
    if (code == GN_KEY_CLOSE && down) {
        gn_input_push_window(SDL_WINDOWEVENT_CLOSE, 0, 0);
        gn_input_push((SDL_Event){SDL_QUIT});
    }
    SDL_Scancode scancode = gn_key_scancode(code);
    bool repeat = self.keys[scancode] == down;
    if (scancode == SDL_SCANCODE_UNKNOWN || (repeat && !down)) return;
    self.keys[scancode] = down;
    if (!repeat) press_modifier(scancode, down);
    SDL_Keysym key = {scancode, REAL(SDL_GetKeyFromScancode)(scancode), self.modifiers, 0};
    gn_input_push(
        (SDL_Event){.key = {down ? SDL_KEYDOWN : SDL_KEYUP, .windowID = gn_video_window_id(),
                            .state = down, .repeat = repeat, .keysym = key}});
}

/* One event for each character, as from a keyboard. */
static void type_text(const char *text)
{
    while (*text) {
        SDL_Event event = {.text = {SDL_TEXTINPUT, .windowID = gn_video_window_id()}};
        size_t length = 0;
        do event.text.text[length++] = *text++;
        while (length < 4 && (*text & 0xC0) == 0x80);
        gn_input_push(event);
    }
}

static void press_buttons(int64_t wanted)
{
    static const Uint8 buttons[][2] = {{GN_MOUSE_LEFT, SDL_BUTTON_LEFT},
                                       {GN_MOUSE_RIGHT, SDL_BUTTON_RIGHT},
                                       {GN_MOUSE_MIDDLE, SDL_BUTTON_MIDDLE}};
    for (size_t i = 0; i < GN_COUNT(buttons); i++) {
        Uint32 bit = SDL_BUTTON(buttons[i][1]);
        bool down = wanted & buttons[i][0];
        if (down == ((self.buttons & bit) != 0)) continue;
        self.buttons ^= bit;
        gn_input_push(
            (SDL_Event){.button = {down ? SDL_MOUSEBUTTONDOWN : SDL_MOUSEBUTTONUP,
                                   .windowID = gn_video_window_id(), .button = buttons[i][1],
                                   .state = down, .clicks = 1, .x = self.x, .y = self.y}});
    }
}

static void move_mouse(int32_t x, int32_t y)
{
    int dx = self.inside ? x - self.x : 0, dy = self.inside ? y - self.y : 0;
    if (self.inside && dx == 0 && dy == 0) return;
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

static void perform(const GnAction *action)
{
    Sint32 steps = (Sint32)-action->amount; /* SDL counts away from the user. */
    switch (action->kind) {
    case GN_ACTION_KEY_DOWN:
    case GN_ACTION_KEY_UP:
    case GN_ACTION_KEY_TAP:
        if (action->kind != GN_ACTION_KEY_UP) press_key(action->x, true);
        if (action->kind != GN_ACTION_KEY_DOWN) press_key(action->x, false);
        break;
    case GN_ACTION_TEXT: type_text(action->text); break;
    case GN_ACTION_MOUSE:
        move_mouse(action->x, action->y);
        press_buttons(action->amount);
        break;
    case GN_ACTION_MOUSE_OUT:
        press_buttons(0);
        if (self.inside) gn_input_push_window(SDL_WINDOWEVENT_LEAVE, 0, 0);
        self.inside = false;
        break;
    case GN_ACTION_WHEEL:
        gn_input_push((SDL_Event){.wheel = {SDL_MOUSEWHEEL, .windowID = gn_video_window_id(),
                                            .y = steps, .preciseY = (float)steps}});
        break;
    default: break;
    }
}

/* SDL's own is never called: all it could add is the real machine's joysticks. */
void SDL_PumpEvents(void)
{
    for (size_t count = GN_LINK_INPUT_BATCH; count == GN_LINK_INPUT_BATCH;) {
        /* The program's event filters may ask the host things, so the answer is copied first. */
        GnAction input[GN_LINK_INPUT_BATCH];
        const GnLink *link = gn_link_take();
        gn_link_ask(GN_LINK_PUMP);
        GnSize size = link->size;
        count = link->input_count;
        memcpy(input, link->input, count * sizeof *input);
        gn_link_release();

        gn_video_follow(size);
        for (size_t i = 0; i < count; i++) perform(&input[i]);
    }
    gn_callbacks_catch_up();
}

/* SDL's stamps count from when it started, and SDL_GetTicks here from the machine's zero. */
int SDL_PeepEvents(SDL_Event *events, int numevents, SDL_eventaction action, Uint32 minType,
                   Uint32 maxType)
{
    int count = REAL(SDL_PeepEvents)(events, numevents, action, minType, maxType);
    for (int i = 0; events && action != SDL_ADDEVENT && i < count; i++)
        events[i].common.timestamp = (Uint32)(gn_clock_peek() / GN_MILLISECOND);
    return count;
}

int SDL_WaitEventTimeout(SDL_Event *event, int timeout)
{
    SDL_Event unwanted;
    for (int64_t end = gn_clock_peek() + timeout * GN_MILLISECOND;;) {
        SDL_PumpEvents();
        int count =
            SDL_PeepEvents(event ? event : &unwanted, 1, event ? SDL_GETEVENT : SDL_PEEKEVENT,
                           SDL_FIRSTEVENT, SDL_LASTEVENT);
        int64_t now = gn_clock_peek();
        if (count != 0 || timeout == 0 || (timeout > 0 && now >= end)) return count > 0;
        int64_t step = GN_TICK - now % GN_TICK;
        gn_clock_sleep(timeout > 0 && end - now < step ? end - now : step);
    }
}

int SDL_WaitEvent(SDL_Event *event)
{
    return SDL_WaitEventTimeout(event, -1);
}

int SDL_PollEvent(SDL_Event *event)
{
    return SDL_WaitEventTimeout(event, 0);
}

const Uint8 *SDL_GetKeyboardState(int *numkeys)
{
    if (numkeys) *numkeys = SDL_NUM_SCANCODES;
    return self.keys;
}

SDL_Keymod SDL_GetModState(void)
{
    return (SDL_Keymod)self.modifiers;
}

void SDL_SetModState(SDL_Keymod modstate)
{
    self.modifiers = (Uint16)modstate;
}

SDL_Window *SDL_GetKeyboardFocus(void)
{
    return gn_video_window();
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

void SDL_WarpMouseInWindow(SDL_Window *window, int x, int y)
{
    (void)window;
    self.x = x;
    self.y = y;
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

/* A controller that happens to be plugged in must not change the frames. */
int SDL_NumJoysticks(void)
{
    return 0;
}
