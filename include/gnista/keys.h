/* Keys are PS/2 set 1 make codes, as moonshot delivers them. It drops the E0 prefix, so the arrows
 * share the keypad's codes, and right Ctrl and Alt share the left ones'. */
#ifndef GNISTA_KEYS_H
#define GNISTA_KEYS_H

/* Codes run from 0 to GN_KEY_LIMIT - 1. */
#define GN_KEY_LIMIT 128

/* KEY(constant, the name in scenarios, code) */
/* clang-format off */
#define GN_KEYS(KEY)                                                                               \
    KEY(ESC, "esc", 1) KEY(1, "1", 2) KEY(2, "2", 3) KEY(3, "3", 4) KEY(4, "4", 5) KEY(5, "5", 6)  \
    KEY(6, "6", 7) KEY(7, "7", 8) KEY(8, "8", 9) KEY(9, "9", 10) KEY(0, "0", 11)                   \
    KEY(MINUS, "minus", 12) KEY(EQUALS, "equals", 13) KEY(BACKSPACE, "backspace", 14)              \
    KEY(TAB, "tab", 15) KEY(Q, "q", 16) KEY(W, "w", 17) KEY(E, "e", 18) KEY(R, "r", 19)            \
    KEY(T, "t", 20) KEY(Y, "y", 21) KEY(U, "u", 22) KEY(I, "i", 23) KEY(O, "o", 24)                \
    KEY(P, "p", 25) KEY(LEFT_BRACKET, "lbracket", 26) KEY(RIGHT_BRACKET, "rbracket", 27)           \
    KEY(ENTER, "enter", 28) KEY(CTRL, "ctrl", 29) KEY(A, "a", 30) KEY(S, "s", 31) KEY(D, "d", 32)  \
    KEY(F, "f", 33) KEY(G, "g", 34) KEY(H, "h", 35) KEY(J, "j", 36) KEY(K, "k", 37)                \
    KEY(L, "l", 38) KEY(SEMICOLON, "semicolon", 39) KEY(QUOTE, "quote", 40)                        \
    KEY(GRAVE, "grave", 41) KEY(SHIFT, "shift", 42) KEY(BACKSLASH, "backslash", 43)                \
    KEY(Z, "z", 44) KEY(X, "x", 45) KEY(C, "c", 46) KEY(V, "v", 47) KEY(B, "b", 48)                \
    KEY(N, "n", 49) KEY(M, "m", 50) KEY(COMMA, "comma", 51) KEY(PERIOD, "period", 52)              \
    KEY(SLASH, "slash", 53) KEY(RIGHT_SHIFT, "rshift", 54) KEY(ALT, "alt", 56)                     \
    KEY(SPACE, "space", 57) KEY(CAPS_LOCK, "capslock", 58) KEY(F1, "f1", 59) KEY(F2, "f2", 60)     \
    KEY(F3, "f3", 61) KEY(F4, "f4", 62) KEY(F5, "f5", 63) KEY(F6, "f6", 64) KEY(F7, "f7", 65)      \
    KEY(F8, "f8", 66) KEY(F9, "f9", 67) KEY(F10, "f10", 68) KEY(HOME, "home", 71)                  \
    KEY(UP, "up", 72) KEY(PAGE_UP, "pageup", 73) KEY(LEFT, "left", 75) KEY(RIGHT, "right", 77)     \
    KEY(END, "end", 79) KEY(DOWN, "down", 80) KEY(PAGE_DOWN, "pagedown", 81)                       \
    KEY(INSERT, "insert", 82) KEY(DELETE, "delete", 83) KEY(F11, "f11", 87) KEY(F12, "f12", 88)    \
    KEY(CLOSE, "close", 127)
/* clang-format on */

#define GN_KEY_ENUM(constant, name, code) GN_KEY_##constant = (code),
typedef enum GnKey { GN_KEYS(GN_KEY_ENUM) } GnKey;
#undef GN_KEY_ENUM

/* The bits of mouse_poll's buttons. */
typedef enum GnMouseButton {
    GN_MOUSE_LEFT = 1,
    GN_MOUSE_RIGHT = 2,
    GN_MOUSE_MIDDLE = 4
} GnMouseButton;

#endif
