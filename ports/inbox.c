/* Each action is merged with the one before it as it comes in. */
#include "ports/inbox.h"

#include "core/mem.h"

static bool is_mouse(const GnAction *action)
{
    return action->kind == GN_ACTION_MOUSE || action->kind == GN_ACTION_MOUSE_OUT;
}

/* The buttons as they will be just before the action of that index. */
static int64_t buttons_before(const GnInbox *inbox, size_t index)
{
    while (index-- > 0) {
        if (is_mouse(&inbox->actions[index])) return inbox->actions[index].amount;
    }
    return inbox->buttons;
}

static bool merge(GnInbox *inbox, GnAction action)
{
    size_t index = inbox->count - 1;
    GnAction *last = &inbox->actions[index];
    bool repeats = last->kind == action.kind;
    bool only_moved = is_mouse(last) && last->amount == buttons_before(inbox, index);
    if (last->kind == GN_ACTION_KEY_DOWN && action.kind == GN_ACTION_KEY_UP && last->x == action.x)
        last->kind = GN_ACTION_KEY_TAP;
    else if (repeats && action.kind == GN_ACTION_WHEEL)
        last->amount += action.amount;
    else if ((repeats && action.kind == GN_ACTION_RESIZE) || (only_moved && is_mouse(&action)))
        *last = action;
    else
        return false;
    return true;
}

void gn_inbox_add(GnInbox *inbox, GnAction action)
{
    if (inbox->count == GN_INBOX_CAPACITY) return;
    if (action.kind == GN_ACTION_KEY_DOWN || action.kind == GN_ACTION_KEY_UP) {
        bool down = action.kind == GN_ACTION_KEY_DOWN;
        if (inbox->held[action.x] == down) return;
        inbox->held[action.x] = down;
    }
    if (inbox->count == 0 || !merge(inbox, action)) inbox->actions[inbox->count++] = action;
}

void gn_inbox_overhear(GnInbox *inbox, const GnAction *action)
{
    if (action->kind <= GN_ACTION_KEY_TAP)
        inbox->held[action->x] = action->kind == GN_ACTION_KEY_DOWN;
    if (is_mouse(action)) inbox->buttons = action->amount;
}

void gn_inbox_release_all(GnInbox *inbox)
{
    for (int32_t key = 0; key < GN_KEY_LIMIT; key++)
        gn_inbox_add(inbox, (GnAction){GN_ACTION_KEY_UP, .x = key});
    if (inbox->buttons != 0) gn_inbox_add(inbox, (GnAction){.kind = GN_ACTION_MOUSE_OUT});
}

size_t gn_inbox_take(GnInbox *inbox, GnAction *out, size_t capacity)
{
    GnAction *actions = inbox->actions;
    size_t count = 0;
    for (bool clicked = false; !clicked && count < capacity && count < inbox->count;) {
        const GnAction *action = &actions[count];
        clicked = is_mouse(action) && action->amount != inbox->buttons;
        if (clicked) inbox->buttons = action->amount;
        out[count++] = *action;
    }
    inbox->count -= count;
    if (count > 0) memmove(actions, actions + count, inbox->count * sizeof *actions);
    return count;
}
