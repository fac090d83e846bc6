/* QEMU's standard VGA card as a 1024x768 framebuffer: a title, the window, and a status bar. */
#include "core/font8x8.h"
#include "core/mem.h"
#include "moonshot/kernel/kernel.h"

#define WIDTH 1024
#define HEIGHT 768
#define TITLE_COLOR 0x3060C0u
#define STATUS_COLOR 0x202028u
#define TEXT_COLOR 0xFFFFFFu

#define PCI_ADDRESS 0xCF8
#define PCI_DATA 0xCFC
#define PCI_DEVICE_LIMIT 32
#define PCI_FIRST_MEMORY 0x10
#define CARD_IDENTITY 0x11111234u
#define CARD_INDEX 0x1CE
#define CARD_DATA 0x1CF

enum { CARD_WIDTH = 1, CARD_HEIGHT, CARD_DEPTH, CARD_ENABLE };
#define CARD_ON_AND_LINEAR 0x41

static uint32_t *pixels;

static uint32_t read_pci(uint32_t device, uint32_t offset)
{
    port_write32(PCI_ADDRESS, 0x80000000u | device << 11 | offset);
    return port_read32(PCI_DATA);
}

static void set_card(uint16_t index, uint16_t value)
{
    port_write16(CARD_INDEX, index);
    port_write16(CARD_DATA, value);
}

static void draw_bar(size_t top, uint32_t color, const char *text)
{
    size_t length = gn_string_length(text);
    for (size_t column = 0; column < WIDTH / GN_FONT8X8_SIZE; column++) {
        bool has_letter = column >= 1 && column <= length;
        const uint8_t *rows = gn_font8x8_glyph(has_letter ? (uint8_t)text[column - 1] : ' ');
        uint32_t *cell = pixels + top * WIDTH + column * GN_FONT8X8_SIZE;
        for (size_t y = 0; y < GN_FONT8X8_SIZE; y++) {
            for (size_t x = 0; x < GN_FONT8X8_SIZE; x++)
                cell[y * WIDTH + x] = rows[y] & 0x80 >> x ? TEXT_COLOR : color;
        }
    }
}

bool screen_start(const char *title, const char *status)
{
    uint32_t device = 0;
    while (device < PCI_DEVICE_LIMIT && read_pci(device, 0) != CARD_IDENTITY) device++;
    if (device == PCI_DEVICE_LIMIT) return false;
    uint64_t address = read_pci(device, PCI_FIRST_MEMORY) & ~0xFu;
    memory_map_device(address, WIDTH * HEIGHT * sizeof *pixels);
    pixels = (uint32_t *)address;

    set_card(CARD_WIDTH, WIDTH);
    set_card(CARD_HEIGHT, HEIGHT);
    set_card(CARD_DEPTH, 32);
    set_card(CARD_ENABLE, CARD_ON_AND_LINEAR);
    draw_bar(0, TITLE_COLOR, title);
    draw_bar(HEIGHT - GN_FONT8X8_SIZE, STATUS_COLOR, status);
    return true;
}

void screen_show(const uint32_t *window)
{
    memcpy(pixels + GN_FONT8X8_SIZE * WIDTH, window, LIVE_WINDOW.height * WIDTH * sizeof *pixels);
}
