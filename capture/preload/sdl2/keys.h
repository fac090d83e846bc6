/* The machine's keys as SDL2's scancodes. Both name a place on the keyboard, not a letter. */
#ifndef GN_CAPTURE_PRELOAD_SDL2_KEYS_H
#define GN_CAPTURE_PRELOAD_SDL2_KEYS_H

#include <SDL_scancode.h>

#include "gnista/keys.h"

/* The scancode of a key from 0 to GN_KEY_LIMIT - 1; SDL_SCANCODE_UNKNOWN if it has none. */
static inline SDL_Scancode gn_key_scancode(int code)
{
#define SAME(name) [GN_KEY_##name] = SDL_SCANCODE_##name
#define PAIR(key, name) [GN_KEY_##key] = SDL_SCANCODE_##name
    /* clang-format off */
    static const SDL_Scancode scancodes[GN_KEY_LIMIT] = {
        SAME(A), SAME(B), SAME(C), SAME(D), SAME(E), SAME(F), SAME(G), SAME(H), SAME(I), SAME(J),
        SAME(K), SAME(L), SAME(M), SAME(N), SAME(O), SAME(P), SAME(Q), SAME(R), SAME(S), SAME(T),
        SAME(U), SAME(V), SAME(W), SAME(X), SAME(Y), SAME(Z),
        SAME(0), SAME(1), SAME(2), SAME(3), SAME(4), SAME(5), SAME(6), SAME(7), SAME(8), SAME(9),
        SAME(F1), SAME(F2), SAME(F3), SAME(F4), SAME(F5), SAME(F6), SAME(F7), SAME(F8), SAME(F9),
        SAME(F10), SAME(F11), SAME(F12),
        SAME(UP), SAME(DOWN), SAME(LEFT), SAME(RIGHT), SAME(HOME), SAME(END), SAME(INSERT),
        SAME(DELETE), SAME(SPACE), SAME(TAB), SAME(BACKSPACE), SAME(MINUS), SAME(EQUALS),
        SAME(SEMICOLON), SAME(GRAVE), SAME(BACKSLASH), SAME(COMMA), SAME(PERIOD), SAME(SLASH),
        PAIR(ESC, ESCAPE), PAIR(ENTER, RETURN), PAIR(CTRL, LCTRL), PAIR(SHIFT, LSHIFT),
        PAIR(RIGHT_SHIFT, RSHIFT), PAIR(ALT, LALT), PAIR(CAPS_LOCK, CAPSLOCK),
        PAIR(LEFT_BRACKET, LEFTBRACKET), PAIR(RIGHT_BRACKET, RIGHTBRACKET),
        PAIR(QUOTE, APOSTROPHE), PAIR(PAGE_UP, PAGEUP), PAIR(PAGE_DOWN, PAGEDOWN),
        /* Those that a scenario knows only by their code. */
        [55] = SDL_SCANCODE_KP_MULTIPLY, [69] = SDL_SCANCODE_NUMLOCKCLEAR,
        [70] = SDL_SCANCODE_SCROLLLOCK, [74] = SDL_SCANCODE_KP_MINUS, [76] = SDL_SCANCODE_KP_5,
        [78] = SDL_SCANCODE_KP_PLUS, [86] = SDL_SCANCODE_NONUSBACKSLASH,
        [91] = SDL_SCANCODE_LGUI, [92] = SDL_SCANCODE_RGUI, [93] = SDL_SCANCODE_APPLICATION};
    /* clang-format on */
#undef PAIR
#undef SAME
    return scancodes[code];
}

#endif
