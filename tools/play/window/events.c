/* What only `gnista play` takes from its window: its own keys, resizes and typed text. */
#include "tools/play/window/events.h"

#include <sys/socket.h>

void gn_events_send(const GnEventSender *sender, GnWindowNews news)
{
    if (send(sender->socket, &news, sizeof news, MSG_NOSIGNAL) < 0) exit(0);
}

static void send_action(void *sender, GnAction action)
{
    gn_events_send(sender, (GnWindowNews){GN_WINDOW_INPUT, .action = action});
}

static bool is_own_key(const SDL_Event *event)
{
    if (event->type != SDL_KEYDOWN && event->type != SDL_KEYUP) return false;
    SDL_Scancode scancode = event->key.keysym.scancode;
    return scancode >= SDL_SCANCODE_F5 && scancode <= SDL_SCANCODE_F9;
}

static void send_own_key(const GnEventSender *sender, const SDL_KeyboardEvent *key)
{
    GnWindowNewsKind control =
        (GnWindowNewsKind)(GN_WINDOW_PAUSE + (key->keysym.scancode - SDL_SCANCODE_F5));
    if (key->state && (!key->repeat || control == GN_WINDOW_STEP))
        gn_events_send(sender, (GnWindowNews){.kind = control});
}

void gn_events_translate(GnEventSender *sender, const SDL_Event *event)
{
    const SDL_WindowEvent *window = &event->window;
    if (is_own_key(event)) {
        send_own_key(sender, &event->key);
    } else if (event->type == SDL_WINDOWEVENT && window->event == SDL_WINDOWEVENT_RESIZED) {
        send_action(sender, (GnAction){GN_ACTION_RESIZE, .x = window->data1, .y = window->data2});
    } else if (event->type == SDL_TEXTINPUT) {
        GnAction typed = {.kind = GN_ACTION_TEXT};
        SDL_strlcpy(typed.text, event->text.text, sizeof typed.text);
        if (typed.text[0]) send_action(sender, typed);
    } else {
        sender->controls.act = send_action;
        sender->controls.user = sender;
        gn_controls_translate(&sender->controls, event);
    }
}
