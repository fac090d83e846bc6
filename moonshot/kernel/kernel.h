/* The stand-in kernel: just enough of a PC's operating system to run one moonshot executable in
 * ring 3, with the simulated machine answering its calls. It is gnista's own, and shares nothing
 * with moonshot but the interface. It either replays for gnista (replay.c) or runs live (live.c).
 *
 * Interrupts are off in the kernel, except inside await_interrupt. */
#ifndef GN_MOONSHOT_KERNEL_KERNEL_H
#define GN_MOONSHOT_KERNEL_KERNEL_H

#include "moonshot/abi/link.h"
#include "moonshot/kernel/numbers.h"

/* A program's registers, as entry.S pushes them. */
typedef struct Trap {
    uint64_t destroyed[8]; /* rdi, rsi, rdx, r10, r8, r9, rcx and r11: the arguments come first. */
    uint64_t rax;
    uint64_t preserved[6];
    uint64_t vector, error_code;
    uint64_t rip, cs, flags, rsp, ss;
} Trap;

/* What replaying and running live do differently. */
typedef struct Mode {
    GnBacking host; /* Its files, printing, warnings and copy_and_hash. */
    GnObserver observer;
    void (*end)(GnKernelEnd how, const char *why); /* It does not return. */
} Mode;

typedef enum Line {
    LINE_TIMER = 0,
    LINE_KEYBOARD = 1,
    LINE_SERIAL = 4,
    LINE_SOUND = 5,
    LINE_COUNT = 8
} Line;

static inline uint8_t port_read8(uint16_t port)
{
    uint8_t value;
    __asm__ volatile("inb %1, %0" : "=a"(value) : "Nd"(port) : "memory");
    return value;
}

static inline uint32_t port_read32(uint16_t port)
{
    uint32_t value;
    __asm__ volatile("inl %1, %0" : "=a"(value) : "Nd"(port) : "memory");
    return value;
}

static inline void port_write8(uint16_t port, uint8_t value)
{
    __asm__ volatile("outb %0, %1" : : "a"(value), "Nd"(port) : "memory");
}

static inline void port_write16(uint16_t port, uint16_t value)
{
    __asm__ volatile("outw %0, %1" : : "a"(value), "Nd"(port) : "memory");
}

static inline void port_write32(uint16_t port, uint32_t value)
{
    __asm__ volatile("outl %0, %1" : : "a"(value), "Nd"(port) : "memory");
}

/* entry.S */

/* Continues the program with these registers. */
_Noreturn void resume(const Trap *trap);

/* Sleeps until an interrupt has been handled. */
void await_interrupt(void);

/* main.c */

/* Called by entry.S with what the boot loader knows. */
typedef struct BootInformation BootInformation;
_Noreturn void kernel_main(const BootInformation *boot);

/* Ends the run in the way of the present mode. */
_Noreturn void kernel_end(GnKernelEnd how, const char *why);

/* cpu.c */

/* Sets up the ways back from ring 3, with every interrupt line off. */
void cpu_start(void);

/* Lets a line interrupt. With a NULL handler it only ends await_interrupt. */
void cpu_listen(Line line, void (*handler)(void));

/* Called by entry.S. The program resumes with whatever is left in `trap`. */
void take_trap(Trap *trap);

/* memory.c */

/* Hands the kernel the RAM between two addresses, which holds zeros. */
void memory_start(uint64_t start, uint64_t end);

/* Zeroed, page-aligned memory that is never given back. Running out ends the run. */
void *memory_take(size_t size);

/* Lets ring 3 use a page, or changes its rights. */
void memory_map_page(uint64_t address, const void *page, bool writable, bool executable);

/* Maps a device's memory, above the program's, one to one for the kernel. */
void memory_map_device(uint64_t address, size_t size);

/* program.c */

/* The machine that answers the program. */
extern GnMachine machine;

/* Loads the executable, and sets the machine up. Events may be scheduled next. */
void program_load(GnBytes file, const GnSettings *settings, Mode *mode);

/* Starts the machine, and the program. */
_Noreturn void program_start(void);

/* Answers the program's call, or ends the run over its fault. */
void program_answer(Trap *trap);
_Noreturn void program_fault(const Trap *trap);

/* Where a byte of the program's lies in RAM. Its neighbours lie next to it. */
uint64_t program_physical(const void *address);

/* devices.c */

/* The first serial port. */
void serial_start(void);
void serial_write(GnBytes bytes);
void serial_await_byte(void);

/* The timer, which counts 100 ticks a second from timer_start on. */
void timer_start(void);
int64_t timer_ticks(void);

/* Moves the count up to `tick`, if it has fallen behind that. */
void timer_catch_up(int64_t tick);

/* The PS/2 keyboard. keyboard_take gives the next set 1 code, with 0x80 for a release, or -1. */
void keyboard_start(void);
int32_t keyboard_take(void);

/* The primary IDE master. Reads whole sectors from its start; false if it cannot. */
bool drive_read(uint8_t *to, size_t size);

/* blaster.c */

/* The sound card. It starts together with the timer, and plays silence unless blocks are added. */
bool blaster_find(void);
void blaster_start(void);
void blaster_add(const GnCardBlock *block);

/* screen.c */

/* The window that a program has when it is alone on the screen. */
#define LIVE_WINDOW ((GnSize){1024, 752})

/* Switches to 1024x768 and draws the title and status bars; false if there is no display. */
bool screen_start(const char *title, const char *status);

/* Shows the pixels of a LIVE_WINDOW. */
void screen_show(const uint32_t *window);

/* replay.c and live.c */

extern Mode replay_mode, live_mode;
_Noreturn void replay_run(void);
_Noreturn void live_run(GnRelease release);

#endif
