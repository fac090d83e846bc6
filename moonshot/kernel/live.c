/* A live run of the game on the disk. Whenever the machine's clock advances, the kernel waits for
 * the real timer to catch up, and feeds in the keys, and any time lost, as a scenario would. */
#include "core/mem.h"
#include "gnista/format.h"
#include "moonshot/abi/disk.h"
#include "moonshot/kernel/kernel.h"

#define KEY_RELEASED 0x80
#define EVENT_CAPACITY (GN_KEY_QUEUE_CAPACITY + 1) /* The keys, and a gap. */

static GnDisk disk;
static uint8_t *image;
/* All of them fire before the clock advances again. */
static GnEvent *events;

GN_PRINTF(1, 2) static void log_line(const char *format, ...)
{
    char line[GN_ERROR_CAPACITY];
    va_list arguments;
    va_start(arguments, format);
    size_t length = gn_format_list(line, sizeof line, format, arguments);
    va_end(arguments);
    line[length] = '\n';
    serial_write((GnBytes){(const uint8_t *)line, length + 1});
}

static GnBytes contents_of(size_t slot)
{
    return (GnBytes){image + disk.offsets[slot], disk.slots[slot].size};
}

static GnFileKind find_file(void *user, const char *path, GnBytes *contents)
{
    (void)user;
    size_t slot = gn_disk_find(&disk, path);
    *contents = contents_of(slot);
    return slot != 0 ? (GnFileKind)disk.slots[slot].kind : GN_FILE_MISSING;
}

static size_t list_folder(void *user, const char *path, const GnFolderEntry **entries)
{
    (void)user;
    static GnFolderEntry listed[GN_FILE_SLOT_LIMIT];
    size_t folder = *path ? gn_disk_find(&disk, path) : 0, count = 0;
    for (size_t i = 1; i < disk.slot_count; i++) {
        const GnDiskSlot *slot = &disk.slots[i];
        if (slot->kind == GN_FILE_MISSING || slot->parent != folder) continue;
        listed[count] = (GnFolderEntry){(int64_t)slot->kind, (int64_t)slot->size, ""};
        memcpy(listed[count++].name, slot->name, slot->name_length);
    }
    *entries = listed;
    return count;
}

static void print(void *user, GnBytes text)
{
    (void)user;
    serial_write(text);
}

static void warn(void *user, const char *message)
{
    (void)user;
    log_line("warning: %s", message);
}

static void schedule(size_t index, GnAction action)
{
    events[index] = (GnEvent){.trigger = GN_AT_TICK, .line = (int32_t)index, .action = action};
    gn_machine_schedule(&machine, &events[index]);
}

static void keep_pace(void *user, int64_t ticks, bool is_gap)
{
    (void)user, (void)ticks;
    if (is_gap) return;
    do await_interrupt();
    while (timer_ticks() < machine.now);

    size_t count = 0;
    int64_t lost = timer_ticks() - machine.now;
    if (lost > 0) schedule(count++, (GnAction){.kind = GN_ACTION_GAP, .amount = lost});
    for (int32_t key; count < EVENT_CAPACITY && (key = keyboard_take()) >= 0;) {
        GnActionKind kind = key & KEY_RELEASED ? GN_ACTION_KEY_UP : GN_ACTION_KEY_DOWN;
        schedule(count++, (GnAction){.kind = kind, .x = key & ~KEY_RELEASED});
    }
}

static void show_frame(void *user, const GnFrame *frame, bool hashed)
{
    (void)user, (void)hashed;
    screen_show(machine.host.window);
    if (frame->number == 0 && frame->part == 0) log_line("[kernel] first frame");
}

static void play_block(void *user, const GnCardBlock *block, int32_t frames)
{
    (void)user, (void)frames;
    blaster_add(block);
}

static void end(GnKernelEnd how, const char *why)
{
    log_line("[kernel] %s", how == GN_KERNEL_FINISHED ? "the program has ended" : why);
    port_write8(GN_EXIT_PORT, (uint8_t)how);
}

Mode live_mode = {
    .host = {.find_file = find_file, .list_folder = list_folder, .print = print, .warn = warn},
    .observer = {.advanced = keep_pace, .captured = show_frame, .took_sound = play_block},
    .end = end,
};

static void load_disk(GnRelease release)
{
    GnError err = {"cannot read a disk image from the primary IDE master"};
    image = memory_take(GN_DISK_BYTES);
    if (!drive_read(image, GN_DISK_TABLE_BYTES) ||
        !gn_disk_read(image, GN_DISK_BYTES, release, &disk, &err) ||
        !drive_read(image, disk.used_bytes))
        kernel_end(GN_KERNEL_REFUSED, err.message);
}

void live_run(GnRelease release)
{
    load_disk(release);
    size_t game = gn_disk_game(&disk, image);
    if (game == 0) kernel_end(GN_KERNEL_REFUSED, "the disk has no executable in its root");

    const GnReleaseFacts *facts = gn_release_facts(release);
    char status[128];
    gn_format(status, sizeof status,
              "gnista's stand-in kernel, with the rules of moonshot %s. Alt+W closes the game.",
              facts->name);
    if (!screen_start(disk.slots[game].name, status))
        kernel_end(GN_KERNEL_REFUSED, "there is no standard VGA card (QEMU's -vga std)");

    /* With a limit on ticks, a game that draws nothing while idle has not stalled. */
    GnSettings settings = {release, LIVE_WINDOW, facts->screen, .tick_limit = GN_COUNT_LIMIT};
    settings.sound = blaster_find();
    program_load(contents_of(game), &settings, &live_mode);
    screen_show(machine.host.window);
    events = memory_take(EVENT_CAPACITY * sizeof *events);
    keyboard_start();
    timer_start();
    if (settings.sound) blaster_start();
    log_line("[kernel] running %s", disk.slots[game].name);
    program_start();
}
