/* The PC's oldest devices, as QEMU has them: a serial port, the timer, the keyboard and a drive. */
#include "moonshot/abi/disk.h"
#include "moonshot/kernel/kernel.h"

#define SERIAL_DATA 0x3F8
#define SERIAL_INTERRUPTS 0x3F9
#define SERIAL_FORMAT 0x3FB
#define SERIAL_MODEM 0x3FC
#define SERIAL_STATUS 0x3FD
#define SERIAL_HAS_BYTE 0x01
#define SERIAL_HAS_ROOM 0x20

#define TIMER_COUNTER 0x40
#define TIMER_COMMAND 0x43
#define TIMER_DIVISOR 11931

#define KEYBOARD_DATA 0x60
#define KEYBOARD_STATUS 0x64
#define KEYBOARD_HAS_BYTE 0x01
#define KEYBOARD_FROM_MOUSE 0x20
#define KEYBOARD_PREFIX 0xE0

#define DRIVE_DATA 0x1F0
#define DRIVE_COUNT 0x1F2
#define DRIVE_SECTOR 0x1F3
#define DRIVE_SELECT 0x1F6
#define DRIVE_COMMAND 0x1F7 /* Reads as the status. */
#define DRIVE_READ 0x20
#define DRIVE_HAS_DATA 0x08
#define DRIVE_BUSY 0x80
#define DRIVE_SECTORS_PER_READ 256 /* Which a count of 0 asks for. */

static volatile int64_t ticks;
static volatile uint8_t keys[GN_KEY_QUEUE_CAPACITY];
static volatile uint32_t keys_added, keys_taken;

void serial_start(void)
{
    port_write8(SERIAL_FORMAT, 0x03);     /* 8 bits, no parity. */
    port_write8(SERIAL_MODEM, 0x08);      /* Connects the interrupt line... */
    port_write8(SERIAL_INTERRUPTS, 0x01); /* ...for bytes that arrive. */
    cpu_listen(LINE_SERIAL, NULL);
}

void serial_write(GnBytes bytes)
{
    for (size_t i = 0; i < bytes.size; i++) {
        while (!(port_read8(SERIAL_STATUS) & SERIAL_HAS_ROOM)) continue;
        port_write8(SERIAL_DATA, bytes.data[i]);
    }
}

void serial_await_byte(void)
{
    while (!(port_read8(SERIAL_STATUS) & SERIAL_HAS_BYTE)) await_interrupt();
    port_read8(SERIAL_DATA);
}

static void count_tick(void)
{
    ticks++;
}

void timer_start(void)
{
    port_write8(TIMER_COMMAND, 0x34); /* Counter 0 divides, by the two bytes that follow. */
    port_write8(TIMER_COUNTER, TIMER_DIVISOR % 256);
    port_write8(TIMER_COUNTER, TIMER_DIVISOR / 256);
    cpu_listen(LINE_TIMER, count_tick);
}

int64_t timer_ticks(void)
{
    return ticks;
}

void timer_catch_up(int64_t tick)
{
    if (ticks < tick) ticks = tick;
}

/* As on moonshot, prefixes are dropped, and a full queue loses the newest key. */
static void read_keys(void)
{
    for (uint8_t status; (status = port_read8(KEYBOARD_STATUS)) & KEYBOARD_HAS_BYTE;) {
        uint8_t code = port_read8(KEYBOARD_DATA);
        bool is_key = !(status & KEYBOARD_FROM_MOUSE) && code < KEYBOARD_PREFIX;
        if (is_key && keys_added - keys_taken < GN_COUNT(keys))
            keys[keys_added++ % GN_COUNT(keys)] = code;
    }
}

/* The BIOS leaves the controller interrupting, and translating to set 1. */
void keyboard_start(void)
{
    cpu_listen(LINE_KEYBOARD, read_keys);
    read_keys();
}

int32_t keyboard_take(void)
{
    return keys_taken == keys_added ? -1 : keys[keys_taken++ % GN_COUNT(keys)];
}

static void request_sectors(size_t first, size_t count)
{
    port_write8(DRIVE_SELECT, 0xE0); /* The master, by sector number. */
    port_write8(DRIVE_COUNT, count < DRIVE_SECTORS_PER_READ ? (uint8_t)count : 0);
    for (int i = 0; i < 3; i++)
        port_write8((uint16_t)(DRIVE_SECTOR + i), (uint8_t)(first >> 8 * i));
    port_write8(DRIVE_COMMAND, DRIVE_READ);
}

bool drive_read(uint8_t *to, size_t size)
{
    size_t count = size / GN_SECTOR_BYTES;
    for (size_t sector = 0; sector < count; sector++) {
        if (sector % DRIVE_SECTORS_PER_READ == 0) request_sectors(sector, count - sector);
        uint8_t status;
        while ((status = port_read8(DRIVE_COMMAND)) & DRIVE_BUSY && status != 0xFF) continue;
        if ((status & (DRIVE_BUSY | DRIVE_HAS_DATA)) != DRIVE_HAS_DATA) return false;
        for (size_t i = 0; i < GN_SECTOR_BYTES; i += 4, to += 4)
            gn_store32(to, port_read32(DRIVE_DATA));
    }
    return true;
}
