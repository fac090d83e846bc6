/* Keys and text. X has no event for text: a program works it out from the keys, so a character is
 * typed with the key that has it, or with a spare key that is given it first. */
#include "capture/preload/x11/x11.h"

#include <X11/keysym.h>
#include <stdlib.h>
#include <xcb/xtest.h>

#include "gnista/keys.h"

/* X's codes are Linux's plus 8, and Linux's are the machine's up to F12. */
#define CODE_OFFSET 8
#define SHIFT_CODE (GN_KEY_SHIFT + CODE_OFFSET)
#define LAST_TYPING_CODE (GN_KEY_SPACE + CODE_OFFSET)
/* No key of the machine's has one of these codes. A program reads the layout only when it reads the
 * key, so a spare key keeps its character for as long as possible. */
#define FIRST_SPARE_CODE 140
#define SPARE_COUNT 116
#define UNICODE_KEYSYMS 0x01000000u

static struct {
    bool is_down[256];
    xcb_keysym_t plain[LAST_TYPING_CODE + 1], shifted[LAST_TYPING_CODE + 1];
    xcb_keysym_t spares[SPARE_COUNT];
    size_t next_spare;
} self;

/* 0 for a key that X does not have. */
static uint8_t code_of(int32_t key)
{
    /* The machine's arrows and their neighbours share the keypad's codes. */
    static const uint8_t moved[GN_KEY_LIMIT] = {[GN_KEY_HOME] = 110,
                                                [GN_KEY_UP] = 111,
                                                [GN_KEY_PAGE_UP] = 112,
                                                [GN_KEY_LEFT] = 113,
                                                [GN_KEY_RIGHT] = 114,
                                                [GN_KEY_END] = 115,
                                                [GN_KEY_DOWN] = 116,
                                                [GN_KEY_PAGE_DOWN] = 117,
                                                [GN_KEY_INSERT] = 118,
                                                [GN_KEY_DELETE] = 119,
                                                [91] = 133 /* Super */,
                                                [92] = 134,
                                                [93] = 135 /* Menu */};
    if (moved[key]) return moved[key];
    return key > 0 && key <= GN_KEY_F12 ? (uint8_t)(key + CODE_OFFSET) : 0;
}

static void send_key(uint8_t code, bool down)
{
    xcb_test_fake_input(gn_display.x, down ? XCB_KEY_PRESS : XCB_KEY_RELEASE, code, 0, XCB_NONE, 0,
                        0, 0);
}

/* X repeats a key by releasing and pressing it at the same time. */
static void press(uint8_t code, bool down)
{
    if (self.is_down[code]) send_key(code, false);
    if (down) send_key(code, true);
    self.is_down[code] = down;
}

void gn_keyboard_press(int32_t key, bool down)
{
    if (code_of(key)) press(code_of(key), down);
}

static void tap(uint8_t code, bool with_shift)
{
    bool had_shift = self.is_down[SHIFT_CODE], was_down = self.is_down[code];
    if (with_shift != had_shift) press(SHIFT_CODE, with_shift);
    press(code, true);
    press(code, was_down);
    if (with_shift != had_shift) press(SHIFT_CODE, had_shift);
}

static uint8_t spare_code_for(xcb_keysym_t symbol)
{
    for (size_t i = 0; i < SPARE_COUNT; i++) {
        if (self.spares[i] == symbol) return (uint8_t)(FIRST_SPARE_CODE + i);
    }
    size_t spare = self.next_spare++ % SPARE_COUNT;
    uint8_t code = (uint8_t)(FIRST_SPARE_CODE + spare);
    self.spares[spare] = symbol;
    xcb_change_keyboard_mapping(gn_display.x, 1, code, 2, (const xcb_keysym_t[]){symbol, symbol});
    return code;
}

static void type_symbol(xcb_keysym_t symbol)
{
    for (int32_t code = CODE_OFFSET; code <= LAST_TYPING_CODE; code++) {
        if (self.plain[code] != symbol && self.shifted[code] != symbol) continue;
        tap((uint8_t)code, self.plain[code] != symbol);
        return;
    }
    tap(spare_code_for(symbol), false);
}

/* A scenario's text is valid UTF-8. */
void gn_keyboard_type(const char *text)
{
    for (const uint8_t *byte = (const uint8_t *)text; *byte;) {
        uint32_t point = *byte++;
        if (point >= 0xC0) point &= point >= 0xF0 ? 0x07 : point >= 0xE0 ? 0x0F : 0x1F;
        while ((*byte & 0xC0) == 0x80) point = point << 6 | (*byte++ & 0x3F);
        if (point == '\t' || point == '\n')
            type_symbol(point == '\t' ? XK_Tab : XK_Return);
        else
            type_symbol(point <= XK_ydiaeresis ? point : UNICODE_KEYSYMS | point);
    }
}

void gn_keyboard_start(void)
{
    /* The first key from a device announces a new keyboard. That is over before the program looks.
     */
    tap(SHIFT_CODE, false);

    xcb_connection_t *x = gn_display.x;
    uint8_t count = LAST_TYPING_CODE - CODE_OFFSET + 1;
    xcb_get_keyboard_mapping_reply_t *layout =
        xcb_get_keyboard_mapping_reply(x, xcb_get_keyboard_mapping(x, CODE_OFFSET, count), NULL);
    for (size_t i = 0; layout && layout->keysyms_per_keycode >= 2 && i < count; i++) {
        const xcb_keysym_t *symbols =
            xcb_get_keyboard_mapping_keysyms(layout) + i * layout->keysyms_per_keycode;
        self.plain[CODE_OFFSET + i] = symbols[0];
        self.shifted[CODE_OFFSET + i] = symbols[1];
    }
    free(layout);
}
