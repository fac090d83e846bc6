/* Each key has three bits: its level, and the two edges seen since the frame began. */
#include "gnista/input.h"

#include "gnista/syscall.h"

enum { DOWN = 1, PRESSED = 2, RELEASED = 4 };

static int64_t ask(GnCall number, int64_t argument)
{
    return gn_syscall(number, argument, 0, 0, 0, 0);
}

static void release_all_but_alt(GnInput *input)
{
    for (size_t code = 0; code < GN_KEY_LIMIT; code++) {
        uint8_t *key = &input->keys[code];
        if (code != GN_KEY_ALT && (*key & DOWN)) *key = (uint8_t)((*key ^ DOWN) | RELEASED);
    }
}

void gn_input_poll(GnInput *input)
{
    for (size_t key = 0; key < GN_KEY_LIMIT; key++) input->keys[key] &= DOWN;
    for (int64_t event; (event = ask(GN_CALL_KEY_POLL, 0)) >= 0;) {
        uint8_t *key = &input->keys[event / 2 % GN_KEY_LIMIT];
        bool down = event % 2 == 0, was_down = (*key & DOWN) != 0;
        if (down != was_down) *key = (uint8_t)((*key ^ DOWN) | (down ? PRESSED : RELEASED));
        if (down && event / 2 == GN_KEY_ALT && input->releases_on_alt) release_all_but_alt(input);
    }
}

/* A missing call is logged each time, and its -1 is also an answer that mouse_poll and wheel can
 * give. So ask once, through a harmless call that came in the same release. */
static void probe(GnInput *input)
{
    input->probed = true;
    input->has_mouse = ask(GN_CALL_GLYPH, ' ') >= 0;
    input->has_wheel = input->has_mouse && ask(GN_CALL_CLOCK, 1) >= 0;
}

void gn_input_poll_mouse(GnInput *input)
{
    if (!input->probed) probe(input);
    GnMouse *mouse = &input->mouse;
    int64_t state = input->has_mouse ? ask(GN_CALL_MOUSE_POLL, 0) : -1;
    uint32_t held = 0;
    mouse->inside = state >= 0;
    if (mouse->inside) {
        mouse->x = (int32_t)(state / 8 / 1024);
        mouse->y = (int32_t)(state / 8 % 1024);
        held = (uint32_t)(state % 8);
    }
    mouse->pressed = held & ~mouse->held;
    mouse->released = mouse->held & ~held;
    mouse->held = held;
    mouse->wheel = input->has_wheel ? gn_clamp(ask(GN_CALL_WHEEL, 0), INT32_MIN, INT32_MAX) : 0;
}

static bool has(const GnInput *input, GnKey key, int bits)
{
    return (uint32_t)key < GN_KEY_LIMIT && (input->keys[key] & bits) != 0;
}

bool gn_key_held(const GnInput *input, GnKey key)
{
    return has(input, key, DOWN | PRESSED);
}

bool gn_key_pressed(const GnInput *input, GnKey key)
{
    return has(input, key, PRESSED);
}

bool gn_key_released(const GnInput *input, GnKey key)
{
    return has(input, key, RELEASED);
}

static int32_t either(const GnInput *input, GnKey a, GnKey b)
{
    return gn_key_held(input, a) || gn_key_held(input, b);
}

int32_t gn_input_axis_x(const GnInput *input)
{
    return either(input, GN_KEY_RIGHT, GN_KEY_D) - either(input, GN_KEY_LEFT, GN_KEY_A);
}

int32_t gn_input_axis_y(const GnInput *input)
{
    return either(input, GN_KEY_DOWN, GN_KEY_S) - either(input, GN_KEY_UP, GN_KEY_W);
}
