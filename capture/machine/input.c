/* The keyboard's queue, the chords that the window manager keeps for itself, and the mouse. */
#include "capture/machine/machine_internal.h"

#include "gnista/keys.h"

#define CLOSE_PATIENCE_TICKS 100
#define MOUSE_Y_LIMIT 1024

/* A full queue loses the newest event. */
static void queue_key(GnMachineInput *input, int32_t code, bool released)
{
    if (input->key_count == GN_KEY_QUEUE_CAPACITY) return;
    int32_t slot = (input->first_key + input->key_count++) % GN_KEY_QUEUE_CAPACITY;
    input->keys[slot] = (uint8_t)(code * 2 + released);
}

/* Alt+W closes the window, unless the program asked to be told and is still listening. */
static void close_window(GnMachine *machine)
{
    GnMachineInput *input = &machine->input;
    bool deaf = input->close_unread && machine->now - input->close_tick > CLOSE_PATIENCE_TICKS;
    if (!input->wants_close_key || deaf) {
        gn_machine_end(machine, GN_END_EXIT);
        return;
    }
    if (!input->close_unread) input->close_tick = machine->now;
    input->close_unread = true;
    queue_key(input, GN_KEY_CLOSE, false);
    queue_key(input, GN_KEY_CLOSE, true);
}

static bool is_withheld(const GnMachine *machine, int32_t code)
{
    if (machine->settings.release < GN_RELEASE_0_7) return false;
    bool chord = code == GN_KEY_TAB || code == GN_KEY_W || code == GN_KEY_M || code == GN_KEY_L ||
                 code == GN_KEY_ENTER;
    return code == GN_KEY_F12 || (chord && machine->input.alt_down);
}

void gn_machine_key(GnMachine *machine, int32_t code, bool released)
{
    GnMachineInput *input = &machine->input;
    machine->counts.keys++;
    if (!machine->settings.plain_keys) {
        if (code == GN_KEY_ALT) input->alt_down = !released;
        if (code == GN_KEY_W && input->alt_down && !released) close_window(machine);
        if (is_withheld(machine, code)) return;
    }
    queue_key(input, code, released);
}

int64_t gn_machine_key_poll(GnMachine *machine)
{
    GnMachineInput *input = &machine->input;
    if (input->key_count == 0) return -1;
    int64_t event = input->keys[input->first_key];
    input->first_key = (input->first_key + 1) % GN_KEY_QUEUE_CAPACITY;
    input->key_count--;
    if (event / 2 == GN_KEY_CLOSE) input->close_unread = false;
    return event;
}

int64_t gn_machine_mouse_poll(const GnMachine *machine)
{
    const GnMachineInput *input = &machine->input;
    /* The answer has no room for a y past the limit, which no real screen reaches. */
    GnRect window = {0, 0, machine->size.width, gn_min(machine->size.height, MOUSE_Y_LIMIT)};
    if (machine->is_hidden || !input->mouse_inside ||
        !gn_rect_contains(window, input->mouse_x, input->mouse_y))
        return -1;
    return ((int64_t)input->mouse_x * MOUSE_Y_LIMIT + input->mouse_y) * 8 + input->mouse_buttons;
}
