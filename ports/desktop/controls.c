/* moonshot knows no game controller, so one presses keys: any game then works with it. */
#include "ports/desktop/controls.h"

#include "capture/preload/sdl2/keys.h"

/* A stick has to come well back before its key is released, or it would chatter. */
#define STICK_PRESS 16000
#define STICK_RELEASE 10000

static void send_action(const GnControls *controls, GnAction action)
{
    controls->act(controls->user, action);
}

static void send_key(const GnControls *controls, int32_t code, bool down)
{
    if (code != 0)
        send_action(controls, (GnAction){down ? GN_ACTION_KEY_DOWN : GN_ACTION_KEY_UP, .x = code});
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

static void send_mouse(const GnControls *controls, int32_t x, int32_t y)
{
    send_action(controls,
                (GnAction){GN_ACTION_MOUSE, gn_clamp(x, INT16_MIN, INT16_MAX),
                           gn_clamp(y, INT16_MIN, INT16_MAX), .amount = controls->buttons});
}

static void translate_click(GnControls *controls, const SDL_MouseButtonEvent *click)
{
    static const int64_t bits[] = {[SDL_BUTTON_LEFT] = GN_MOUSE_LEFT,
                                   [SDL_BUTTON_MIDDLE] = GN_MOUSE_MIDDLE,
                                   [SDL_BUTTON_RIGHT] = GN_MOUSE_RIGHT};
    if (click->button >= GN_COUNT(bits)) return;
    int64_t bit = bits[click->button];
    controls->buttons = click->state ? controls->buttons | bit : controls->buttons & ~bit;
    send_mouse(controls, click->x, click->y);
}

static void translate_button(const GnControls *controls, const SDL_ControllerButtonEvent *button)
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
    send_key(controls, keys[button->button], button->state);
}

static void translate_stick(GnControls *controls, const SDL_ControllerAxisEvent *stick)
{
    static const uint8_t keys[2][3] = {{GN_KEY_LEFT, 0, GN_KEY_RIGHT}, {GN_KEY_UP, 0, GN_KEY_DOWN}};
    if (stick->axis > SDL_CONTROLLER_AXIS_LEFTY) return;
    int old = controls->lean[stick->axis], lean = stick->value / STICK_PRESS;
    lean = stick->value * old > STICK_RELEASE ? old : gn_clamp(lean, -1, 1);
    if (lean == old) return;
    send_key(controls, keys[stick->axis][old + 1], false);
    send_key(controls, keys[stick->axis][lean + 1], true);
    controls->lean[stick->axis] = lean;
}

void gn_controls_translate(GnControls *controls, const SDL_Event *event)
{
    switch (event->type) {
    case SDL_WINDOWEVENT:
        if (event->window.event == SDL_WINDOWEVENT_LEAVE)
            send_action(controls, (GnAction){.kind = GN_ACTION_MOUSE_OUT});
        break;
    case SDL_KEYDOWN:
    case SDL_KEYUP:
        if (!event->key.repeat)
            send_key(controls, code_of(event->key.keysym.scancode), event->key.state);
        break;
    case SDL_MOUSEMOTION: send_mouse(controls, event->motion.x, event->motion.y); break;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP: translate_click(controls, &event->button); break;
    case SDL_MOUSEWHEEL:
        if (event->wheel.y != 0)
            send_action(controls, (GnAction){GN_ACTION_WHEEL, .amount = -event->wheel.y});
        break;
    case SDL_CONTROLLERDEVICEADDED: SDL_GameControllerOpen(event->cdevice.which); break;
    case SDL_CONTROLLERDEVICEREMOVED:
        SDL_GameControllerClose(SDL_GameControllerFromInstanceID(event->cdevice.which));
        break;
    case SDL_CONTROLLERBUTTONDOWN:
    case SDL_CONTROLLERBUTTONUP: translate_button(controls, &event->cbutton); break;
    case SDL_CONTROLLERAXISMOTION: translate_stick(controls, &event->caxis); break;
    default: break;
    }
}
