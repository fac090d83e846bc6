/* capture/scenario/read_event.c reads these words back. */
#include "capture/machine/action_text.h"

#include "gnista/format.h"
#include "gnista/keys.h"

const char *gn_key_name(int32_t code)
{
#define NAME(constant, name, number) [number] = (name),
    static const char *const names[GN_KEY_LIMIT] = {GN_KEYS(NAME)};
#undef NAME
    return code >= 0 && code < GN_KEY_LIMIT ? names[code] : NULL;
}

GN_PRINTF(1, 2) static GnActionText text_of(const char *format, ...)
{
    GnActionText out;
    va_list arguments;
    va_start(arguments, format);
    gn_format_list(out.text, sizeof out.text, format, arguments);
    va_end(arguments);
    return out;
}

static GnActionText key_text(int32_t code, const char *move)
{
    return gn_key_name(code) ? text_of("key %s %s", gn_key_name(code), move)
                             : text_of("key code:%d %s", code, move);
}

GnActionText gn_action_text(const GnAction *action)
{
    long long amount = action->amount;
    switch (action->kind) {
    case GN_ACTION_KEY_DOWN: return key_text(action->x, "down");
    case GN_ACTION_KEY_UP: return key_text(action->x, "up");
    case GN_ACTION_KEY_TAP: return key_text(action->x, "tap");
    case GN_ACTION_MOUSE:
        return text_of(
            "mouse %d %d%s%s%s", action->x, action->y, amount & GN_MOUSE_LEFT ? " left" : "",
            amount & GN_MOUSE_RIGHT ? " right" : "", amount & GN_MOUSE_MIDDLE ? " middle" : "");
    case GN_ACTION_MOUSE_OUT: return text_of("mouse out");
    case GN_ACTION_WHEEL: return text_of("wheel %lld", amount);
    case GN_ACTION_RESIZE: return text_of("resize %d %d", action->x, action->y);
    case GN_ACTION_HIDE: return text_of("hide");
    case GN_ACTION_SHOW: return text_of("show");
    case GN_ACTION_GAP: return text_of("gap %lld", amount);
    case GN_ACTION_LOAD: return text_of("load %lld", amount);
    case GN_ACTION_MARK: return text_of("mark %s", action->text);
    case GN_ACTION_TEXT: break;
    }
    return text_of("text ");
}
