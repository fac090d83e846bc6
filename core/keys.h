/* Keys are PS/2 set 1 make codes, as moonshot delivers them. It drops the E0 prefix, so the arrows
 * share the keypad's codes, and right Ctrl and Alt share the left ones'. */
#ifndef GN_CORE_KEYS_H
#define GN_CORE_KEYS_H

/* Codes run from 0 to GN_KEY_LIMIT - 1. */
#define GN_KEY_LIMIT 128

/* K(constant, the name in scenarios, code) */
/* clang-format off */
#define GN_KEYS(K)                                                                                 \
    K(ESC, "esc", 1) K(1, "1", 2) K(2, "2", 3) K(3, "3", 4) K(4, "4", 5) K(5, "5", 6)              \
    K(6, "6", 7) K(7, "7", 8) K(8, "8", 9) K(9, "9", 10) K(0, "0", 11) K(MINUS, "minus", 12)       \
    K(EQUALS, "equals", 13) K(BACKSPACE, "backspace", 14) K(TAB, "tab", 15)                        \
    K(Q, "q", 16) K(W, "w", 17) K(E, "e", 18) K(R, "r", 19) K(T, "t", 20) K(Y, "y", 21)            \
    K(U, "u", 22) K(I, "i", 23) K(O, "o", 24) K(P, "p", 25) K(LEFT_BRACKET, "lbracket", 26)        \
    K(RIGHT_BRACKET, "rbracket", 27) K(ENTER, "enter", 28) K(CTRL, "ctrl", 29)                     \
    K(A, "a", 30) K(S, "s", 31) K(D, "d", 32) K(F, "f", 33) K(G, "g", 34) K(H, "h", 35)            \
    K(J, "j", 36) K(K, "k", 37) K(L, "l", 38) K(SEMICOLON, "semicolon", 39) K(QUOTE, "quote", 40)  \
    K(GRAVE, "grave", 41) K(SHIFT, "shift", 42) K(BACKSLASH, "backslash", 43)                      \
    K(Z, "z", 44) K(X, "x", 45)  K(C, "c", 46) K(V, "v", 47) K(B, "b", 48) K(N, "n", 49)           \
    K(M, "m", 50) K(COMMA, "comma", 51) K(PERIOD, "period", 52) K(SLASH, "slash", 53)              \
    K(RIGHT_SHIFT, "rshift", 54) K(ALT, "alt", 56) K(SPACE, "space", 57)                           \
    K(CAPS_LOCK, "capslock", 58) K(F1, "f1", 59) K(F2, "f2", 60) K(F3, "f3", 61) K(F4, "f4", 62)   \
    K(F5, "f5", 63) K(F6, "f6", 64) K(F7, "f7", 65) K(F8, "f8", 66) K(F9, "f9", 67)                \
    K(F10, "f10", 68) K(HOME, "home", 71) K(UP, "up", 72) K(PAGE_UP, "pageup", 73)                 \
    K(LEFT, "left", 75) K(RIGHT, "right", 77) K(END, "end", 79) K(DOWN, "down", 80)                \
    K(PAGE_DOWN, "pagedown", 81) K(INSERT, "insert", 82) K(DELETE, "delete", 83)                   \
    K(F11, "f11", 87) K(F12, "f12", 88) K(CLOSE, "close", 127)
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
