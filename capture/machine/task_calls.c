/* The calls about tasks: the program's arguments, other programs, and the machine's figures.
 *
 * The program is the only task, and there is no room for another. What a real computer would
 * measure is fixed here, or counted from the scenario, so that every run reads the same. */
#include "capture/machine/machine_internal.h"

#include "core/mem.h"
#include "gnista/format.h"

/* It is the same on every host, whatever the file is called there. */
#define PROGRAM_NAME "game.elf"
#define OWN_TASK 0
#define TASK_COUNT 8
#define LINE_CAPACITY 256

/* The answers that the calls have beyond -1. */
#define SPAWN_NO_FREE_TASK (-5)
#define SHELL_NO_ROOM (-3)
#define WAIT_NO_EXIT_CODE (-1000)
#define WAIT_BAD_TASK (-1001)

/* A computer of 128 MiB, of which the kernel has taken 16. */
#define TOTAL_PAGES 32768
#define KERNEL_PAGES 4096
#define KERNEL_HEAP_BYTES (1 << 20)
#define KERNEL_HEAP_USED_BYTES (1 << 16)
#define DISK_SECTORS 16384
#define SOUND_CARD_VERSION (4 * 256 + 5)
/* What CPUID's leaf 1 would give: family 6, and FPU, TSC, MSR, PAE, CX8 and CMOV. */
#define PROCESSOR_SIGNATURE 0x600
#define PROCESSOR_FEATURES 0x8171

/* The three views of `info`. */

typedef struct Counters {
    int64_t ticks, ticks_a_second, total_pages, free_pages, kernel_heap_bytes, kernel_heap_used;
    int64_t file_bytes, file_room, calls, key_interrupts, mouse_packets, sound_interrupts;
    int64_t screen_width, screen_height, task_count, unix_seconds;
    int64_t sound_bytes; /* Only for a caller that has room for it. */
} Counters;

typedef struct Task {
    int64_t state, busy_ticks, heap_bytes, window, presents, ending;
    char name[48];
} Task;

typedef struct Hardware {
    char vendor[16], brand[48];
    int64_t signature, extended_features, features;
    int64_t bits_a_pixel, has_disk, disk_sectors, has_mouse, sound_card_version;
} Hardware;

enum { VIEW_COUNTERS, VIEW_TASKS, VIEW_HARDWARE };
enum { TASK_RUNNABLE = 1, TASK_NOT_ENDED = 3 };

/* The first use puts a table of pointers in the heap, followed by the strings. */
static bool lay_out_arguments(GnMachine *machine, const GnCallArgs *call)
{
    const GnArguments *given = &machine->settings.arguments;
    size_t count = 1 + (size_t)given->count;
    size_t size = count * sizeof(uint64_t) + sizeof PROGRAM_NAME + (size_t)given->size;
    int64_t block = gn_machine_alloc(machine, (int64_t)size);
    uint64_t *table = block ? gn_machine_reach(machine, call, block, size, true) : NULL;
    if (!table) return false;
    char *word = memcpy(table + count, PROGRAM_NAME, sizeof PROGRAM_NAME);
    memcpy(word + sizeof PROGRAM_NAME, given->words, (size_t)given->size);
    for (size_t i = 0; i < count; i++, word += gn_string_length(word) + 1)
        table[i] = (uint64_t)word;
    machine->argument_table = block;
    return true;
}

int64_t gn_machine_argv(GnMachine *machine, const GnCallArgs *call)
{
    int64_t index = call->args[0];
    if (index < 0 || index > machine->settings.arguments.count ||
        (!machine->argument_table && !lay_out_arguments(machine, call)))
        return 0;
    const int64_t *entry =
        gn_machine_reach(machine, call, machine->argument_table + index * 8, 8, false);
    return entry ? *entry : 0;
}

static bool is_one_line(const char *text)
{
    while ((uint8_t)*text >= ' ') text++;
    return *text == '\0';
}

int64_t gn_machine_start_program(GnMachine *machine, const GnCallArgs *call)
{
    char line[LINE_CAPACITY], message[LINE_CAPACITY + 80];
    if (call->args[0] == 0 || !gn_machine_take_text(machine, call, line, sizeof line)) return -1;
    const char *word = line;
    while (*word == ' ') word++;
    int64_t flags = call->args[1], answer = -1;
    if (call->number == GN_CALL_SPAWN && *word && flags >= 0 && flags <= 3)
        answer = SPAWN_NO_FREE_TASK;
    if (call->number == GN_CALL_SHELL && is_one_line(line)) answer = SHELL_NO_ROOM;

    size_t length = gn_format(message, sizeof message,
                              "[machine] %s \"%s\": no other program can start; it returns %d\n",
                              gn_call_name(call->number), line, (int)answer);
    if (machine->host.print)
        machine->host.print(machine->host.user, (GnBytes){(const uint8_t *)message, length});
    return answer;
}

int64_t gn_machine_wait_for_task(int64_t task)
{
    return task < 0 || task >= TASK_COUNT || task == OWN_TASK ? WAIT_BAD_TASK : WAIT_NO_EXIT_CODE;
}

/* Counting means a walk through the host's folders, so it is done only after a change. */
static int64_t file_bytes(GnMachine *machine)
{
    GnMachineCounts *counts = &machine->counts;
    uint64_t edition = machine->files.store->change_count + 1;
    if (counts->file_edition != edition)
        counts->file_bytes = (int64_t)gn_files_total_bytes(&machine->files);
    counts->file_edition = edition;
    return counts->file_bytes;
}

static Counters read_counters(GnMachine *machine)
{
    int64_t heap_pages =
        (int64_t)(gn_align_up(machine->heap.mark, GN_MACHINE_PAGE_BYTES) / GN_MACHINE_PAGE_BYTES);
    return (Counters){
        .ticks = machine->now,
        .ticks_a_second = GN_TICKS_PER_SECOND,
        .total_pages = TOTAL_PAGES,
        .free_pages = gn_clamp64(TOTAL_PAGES - KERNEL_PAGES - heap_pages, 0, TOTAL_PAGES),
        .kernel_heap_bytes = KERNEL_HEAP_BYTES,
        .kernel_heap_used = KERNEL_HEAP_USED_BYTES,
        .file_bytes = file_bytes(machine),
        .file_room = (int64_t)GN_FILE_STORE_BYTES,
        .calls = machine->counts.calls,
        .key_interrupts = machine->counts.keys,
        .mouse_packets = machine->counts.mouse_packets,
        .sound_interrupts = machine->settings.sound ? gn_card_blocks_by(machine->now) : 0,
        .screen_width = machine->settings.screen.width,
        .screen_height = machine->settings.screen.height,
        .task_count = TASK_COUNT,
        .unix_seconds = gn_machine_unix_seconds(machine),
        .sound_bytes = machine->card.bytes_taken,
    };
}

static void read_tasks(const GnMachine *machine, Task tasks[TASK_COUNT])
{
    for (size_t i = 0; i < TASK_COUNT; i++) tasks[i] = (Task){.window = -1};
    /* It is never busy at a tick, since the clock stands still while it works. */
    tasks[OWN_TASK] = (Task){.state = TASK_RUNNABLE,
                             .heap_bytes = (int64_t)machine->heap.live_bytes,
                             .presents = machine->counts.presents,
                             .ending = TASK_NOT_ENDED,
                             .name = PROGRAM_NAME};
}

static Hardware read_hardware(const GnMachine *machine)
{
    return (Hardware){.vendor = "gnista",
                      .brand = "gnista's simulated machine",
                      .signature = PROCESSOR_SIGNATURE,
                      .features = PROCESSOR_FEATURES,
                      .bits_a_pixel = 32,
                      .has_disk = 1,
                      .disk_sectors = DISK_SECTORS,
                      .has_mouse = 1,
                      .sound_card_version = machine->settings.sound ? SOUND_CARD_VERSION : 0};
}

int64_t gn_machine_info(GnMachine *machine, const GnCallArgs *call)
{
    union {
        Counters counters;
        Task tasks[TASK_COUNT];
        Hardware hardware;
    } view;
    int64_t address = call->args[1];
    if (call->args[2] <= 0 ||
        !gn_machine_in_heap(machine, (uint64_t)address, (uint64_t)call->args[2]))
        return -1;
    size_t room = (size_t)call->args[2], size;
    if (call->args[0] == VIEW_COUNTERS) {
        view.counters = read_counters(machine);
        size = room < sizeof(Counters) ? offsetof(Counters, sound_bytes) : sizeof(Counters);
    } else if (call->args[0] == VIEW_TASKS) {
        read_tasks(machine, view.tasks);
        size = room < sizeof view.tasks ? room - room % sizeof(Task) : sizeof view.tasks;
    } else if (call->args[0] == VIEW_HARDWARE) {
        view.hardware = read_hardware(machine);
        size = sizeof(Hardware);
    } else {
        return -1;
    }
    void *to = size <= room ? gn_machine_reach(machine, call, address, size, true) : NULL;
    if (to) memcpy(to, &view, size);
    return to ? (int64_t)size : -1;
}
