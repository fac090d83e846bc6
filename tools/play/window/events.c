/* moonshot knows no game controller, so one presses keys: any game then works with it. */
#include "tools/play/window/events.h"

#include <sys/socket.h>

#include "capture/preload/sdl2/keys.h"

/* A stick has to come well back before its key is released, or it would chatter. */
#define STICK_PRESS 16000
#define STICK_RELEASE 10000

void gn_events_send(const GnEventSender *sender, GnWindowNews news)
{
    if (send(sender->socket, &news, sizeof news, MSG_NOSIGNAL) < 0) exit(0);
}

static void send_action(const GnEventSender *sender, GnAction action)
{
    gn_events_send(sender, (GnWindowNews){GN_WINDOW_INPUT, .action = action});
}

static void send_key(const GnEventSender *sender, int32_t code, bool down)
{
    if (code != 0)
        send_action(sender, (GnAction){down ? GN_ACTION_KEY_DOWN : GN_ACTION_KEY_UP, .x = code});
}

/* 0 for a key that the machine lacks. */
static int32_t code_of(SDL_Scancode scancode)
{
    /* These share a code with another key, as on moonshot. */
    static const uint8_t twins[SDL_NUM_SCANCODES] = {
        [SDL_SCANCODE_RCTRL] = GN_KEY_CTRL,     [SDL_SCANCODE_RALT] = GN_KEY_ALT,
        [SDL_SCANCODE_KP_ENTER] = GN_KEY_ENTER, [SDL_SCANCODE_KP_DIVIDE] = GN_KEY_SLASH,
        [SDL_SCANCODE_KP_0] = GN_KEY_INSERT,    [SDL_SCANCODE_KP_1] = GN_KEY_END,
        [SDL_SCANCODE_KP_2] = GN_KEY_DOWN,      [SDL_SCANCODE_KP_3] = GN_KEY_PAGE_DOWN,
        [SDL_SCANCODE_KP_4] = GN_KEY_LEFT,      [SDL_SCANCODE_KP_6] = GN_KEY_RIGHT,
        [SDL_SCANCODE_KP_7] = GN_KEY_HOME,      [SDL_SCANCODE_KP_8] = GN_KEY_UP,
        [SDL_SCANCODE_KP_9] = GN_KEY_PAGE_UP,   [SDL_SCANCODE_KP_PERIOD] = GN_KEY_DELETE};
    for (int32_t code = 0; code < GN_KEY_LIMIT; code++) {
        if (gn_key_scancode(code) == scancode) return code;
    }
    return twins[scancode];
}

static void translate_key(const GnEventSender *sender, const SDL_KeyboardEvent *key)
{
    SDL_Scancode scancode = key->keysym.scancode;
    if (scancode < SDL_SCANCODE_F5 || scancode > SDL_SCANCODE_F9) {
        if (!key->repeat) send_key(sender, code_of(scancode), key->state);
        return;
    }
    GnWindowNewsKind control = (GnWindowNewsKind)(GN_WINDOW_PAUSE + (scancode - SDL_SCANCODE_F5));
    if (key->state && (!key->repeat || control == GN_WINDOW_STEP))
        gn_events_send(sender, (GnWindowNews){.kind = control});
}

static void send_mouse(const GnEventSender *sender, int32_t x, int32_t y)
{
    send_action(sender, (GnAction){GN_ACTION_MOUSE, gn_clamp(x, INT16_MIN, INT16_MAX),
                                   gn_clamp(y, INT16_MIN, INT16_MAX), .amount = sender->buttons});
}

static void translate_click(GnEventSender *sender, const SDL_MouseButtonEvent *click)
{
    static const int64_t bits[] = {[SDL_BUTTON_LEFT] = GN_MOUSE_LEFT,
                                   [SDL_BUTTON_MIDDLE] = GN_MOUSE_MIDDLE,
                                   [SDL_BUTTON_RIGHT] = GN_MOUSE_RIGHT};
    if (click->button >= GN_COUNT(bits)) return;
    int64_t bit = bits[click->button];
    sender->buttons = click->state ? sender->buttons | bit : sender->buttons & ~bit;
    send_mouse(sender, click->x, click->y);
}

static void translate_button(const GnEventSender *sender, const SDL_ControllerButtonEvent *button)
{
    static const uint8_t keys[UINT8_MAX + 1] = {[SDL_CONTROLLER_BUTTON_DPAD_UP] = GN_KEY_UP,
                                                [SDL_CONTROLLER_BUTTON_DPAD_DOWN] = GN_KEY_DOWN,
                                                [SDL_CONTROLLER_BUTTON_DPAD_LEFT] = GN_KEY_LEFT,
                                                [SDL_CONTROLLER_BUTTON_DPAD_RIGHT] = GN_KEY_RIGHT,
                                                [SDL_CONTROLLER_BUTTON_A] = GN_KEY_SPACE,
                                                [SDL_CONTROLLER_BUTTON_B] = GN_KEY_X,
                                                [SDL_CONTROLLER_BUTTON_X] = GN_KEY_Z,
                                                [SDL_CONTROLLER_BUTTON_Y] = GN_KEY_C,
                                                [SDL_CONTROLLER_BUTTON_START] = GN_KEY_ENTER,
                                                [SDL_CONTROLLER_BUTTON_BACK] = GN_KEY_ESC};
    send_key(sender, keys[button->button], button->state);
}

static void translate_stick(GnEventSender *sender, const SDL_ControllerAxisEvent *stick)
{
    static const uint8_t keys[2][3] = {{GN_KEY_LEFT, 0, GN_KEY_RIGHT}, {GN_KEY_UP, 0, GN_KEY_DOWN}};
    if (stick->axis > SDL_CONTROLLER_AXIS_LEFTY) return;
    int old = sender->lean[stick->axis], lean = stick->value / STICK_PRESS;
    lean = stick->value * old > STICK_RELEASE ? old : gn_clamp(lean, -1, 1);
    if (lean == old) return;
    send_key(sender, keys[stick->axis][old + 1], false);
    send_key(sender, keys[stick->axis][lean + 1], true);
    sender->lean[stick->axis] = lean;
}

static void translate_window(const GnEventSender *sender, const SDL_WindowEvent *window)
{
    if (window->event == SDL_WINDOWEVENT_LEAVE)
        send_action(sender, (GnAction){.kind = GN_ACTION_MOUSE_OUT});
    if (window->event == SDL_WINDOWEVENT_RESIZED)
        send_action(sender, (GnAction){GN_ACTION_RESIZE, .x = window->data1, .y = window->data2});
}

void gn_events_translate(GnEventSender *sender, const SDL_Event *event)
{
    GnAction typed = {.kind = GN_ACTION_TEXT};
    switch (event->type) {
    case SDL_WINDOWEVENT: translate_window(sender, &event->window); break;
    case SDL_KEYDOWN:
    case SDL_KEYUP: translate_key(sender, &event->key); break;
    case SDL_TEXTINPUT:
        SDL_strlcpy(typed.text, event->text.text, sizeof typed.text);
        if (typed.text[0]) send_action(sender, typed);
        break;
    case SDL_MOUSEMOTION: send_mouse(sender, event->motion.x, event->motion.y); break;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP: translate_click(sender, &event->button); break;
    case SDL_MOUSEWHEEL:
        if (event->wheel.y != 0)
            send_action(sender, (GnAction){GN_ACTION_WHEEL, .amount = -event->wheel.y});
        break;
    case SDL_CONTROLLERDEVICEADDED: SDL_GameControllerOpen(event->cdevice.which); break;
    case SDL_CONTROLLERDEVICEREMOVED:
        SDL_GameControllerClose(SDL_GameControllerFromInstanceID(event->cdevice.which));
        break;
    case SDL_CONTROLLERBUTTONDOWN:
    case SDL_CONTROLLERBUTTONUP: translate_button(sender, &event->cbutton); break;
    case SDL_CONTROLLERAXISMOTION: translate_stick(sender, &event->caxis); break;
    default: break;
    }
}
