/* A scenario's input as SDL's events, and as the state that a program can poll. As in SDL, both
 * change only when the program pumps events. */
#include "capture/preload/sdl2/sdl2.h"

#include "capture/preload/sdl2/keys.h"

static struct {
    Uint8 keys[SDL_NUM_SCANCODES];
    Uint16 modifiers;
} self;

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

static void perform(const GnAction *action)
{
    switch (action->kind) {
    case GN_ACTION_KEY_DOWN:
    case GN_ACTION_KEY_UP:
    case GN_ACTION_KEY_TAP:
        if (action->kind != GN_ACTION_KEY_UP) press_key(action->x, true);
        if (action->kind != GN_ACTION_KEY_DOWN) press_key(action->x, false);
        break;
    case GN_ACTION_TEXT: type_text(action->text); break;
    default: gn_mouse_perform(action); break;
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

/* A controller that happens to be plugged in must not change the frames. */
int SDL_NumJoysticks(void)
{
    return 0;
}
