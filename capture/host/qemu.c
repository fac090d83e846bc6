/* The QEMU host: boots the stand-in kernel, which runs the executable in ring 3 and has the machine
 * inside it. This side lays out the guest's RAM and serves its requests (moonshot/abi/link.h).
 */
#include <poll.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <unistd.h>

#include "capture/host/elf_file.h"
#include "capture/host/hosts.h"
#include "capture/host/qemu_process.h"
#include "capture/image/hash.h"
#include "capture/run/session.h"
#include "moonshot/abi/link.h"
#include "support/file.h"
#include "support/interrupt.h"

#define MIB ((size_t)1 << 20)
/* The kernel maps no more, since the program's addresses start there. */
#define RAM_LIMIT GN_IMAGE_START
/* The largest file that the program can read. Like all of the RAM, unused room costs nothing. */
#define FILE_LIMIT (256 * MIB)
#define BOOT_SECONDS 60
#define POLL_MILLISECONDS 20

typedef struct Guest {
    GnSession *session;
    GnQemu qemu;
    int ram_file;
    uint8_t *ram;
    size_t ram_bytes;
    GnQemuLink *link;
    uint64_t file_address;
    char file_path[GN_FILE_PATH_CAPACITY]; /* Of what stands there. */
} Guest;

static GnLinkRange next_span(uint64_t *address, size_t size)
{
    GnLinkRange span = {*address, size};
    *address += gn_align_up(size, GN_PAGE_BYTES);
    return span;
}

static bool prepare_ram(Guest *guest, const GnExecutable *program, GnError *err)
{
    const GnPlan *plan = guest->session->spec->plan;
    const GnSettings *settings = &plan->settings;
    GnQemuLink link = {GN_LINK_MAGIC, *settings, .free_start = GN_LINK_ADDRESS};
    next_span(&link.free_start, sizeof link);
    link.program = next_span(&link.free_start, program->file.size);
    link.events = next_span(&link.free_start, plan->events.count * sizeof(GnEvent));
    const uint8_t *font = gn_session_read_font(guest->session);
    link.font = next_span(&link.free_start, font ? GN_FONT_BYTES : 0);
    guest->file_address = next_span(&link.free_start, FILE_LIMIT).address;
    link.tick = settings->first_tick;

    size_t window_bytes = (size_t)settings->screen.width * (size_t)settings->screen.height * 4;
    size_t program_bytes = program->heap.start - GN_IMAGE_START + gn_settings_heap_bytes(settings);
    guest->ram_bytes =
        gn_align_up(link.free_start + window_bytes + program_bytes + GN_LINK_KERNEL_BYTES, MIB);
    if (guest->ram_bytes > RAM_LIMIT)
        return gn_fail(err,
                       "the program, its screen and its events need %zu MiB, and the "
                       "stand-in kernel has 2048",
                       guest->ram_bytes / MIB);
    guest->ram_file = gn_qemu_shared_file(guest->ram_bytes, err);
    if (guest->ram_file < 0) return false;
    guest->ram =
        mmap(NULL, guest->ram_bytes, PROT_READ | PROT_WRITE, MAP_SHARED, guest->ram_file, 0);
    if (guest->ram == MAP_FAILED)
        return gn_fail(err, "cannot map %zu MiB of RAM for QEMU", guest->ram_bytes / MIB);

    guest->link = memcpy(guest->ram + GN_LINK_ADDRESS, &link, sizeof link);
    memcpy(guest->ram + link.program.address, program->file.data, link.program.size);
    if (font) memcpy(guest->ram + link.font.address, font, link.font.size);
    if (link.events.size > 0)
        memcpy(guest->ram + link.events.address, plan->events.items, link.events.size);
    return true;
}

static bool boot(Guest *guest, GnError *err)
{
    char ram[128];
    snprintf(ram, sizeof ram,
             "memory-backend-file,id=ram,size=%zu,mem-path=/proc/self/fd/%d,share=on",
             guest->ram_bytes, guest->ram_file);
    char size[32];
    snprintf(size, sizeof size, "%zuM", guest->ram_bytes / MIB);
    const char *const options[] = {
        "-display", "none", "-m",       size,
        "-object",  ram,    "-machine", "pc,memory-backend=ram,acpi=off,smm=off",
        NULL};
    return gn_qemu_start(options, &guest->qemu, err);
}

static void *reach(const Guest *guest, GnLinkRange span)
{
    GN_ASSERT(span.address <= guest->ram_bytes && span.size <= guest->ram_bytes - span.address);
    return guest->ram + span.address;
}

static void serve_file(Guest *guest)
{
    GnQemuLink *link = guest->link;
    const char *path = link->text.message;
    GnBytes contents = {NULL, 0};
    link->number = gn_session_find_file(guest->session, path, &contents);
    link->data = (GnLinkRange){guest->file_address, contents.size};
    if (contents.size > FILE_LIMIT)
        gn_session_refuse(guest->session,
                          "%s is %zu bytes, and a program on qemu can read files of at most %zu",
                          path, contents.size, FILE_LIMIT);
    if (contents.size == 0 || strcmp(path, guest->file_path) == 0) return;
    memcpy(reach(guest, link->data), contents.data, contents.size);
    memcpy(guest->file_path, path, sizeof guest->file_path);
}

static void serve_folder(Guest *guest)
{
    GnQemuLink *link = guest->link;
    const GnFolderEntry *entries;
    size_t count = gn_session_list_folder(guest->session, link->text.message, &entries);
    link->data = (GnLinkRange){guest->file_address, count * sizeof *entries};
    if (link->data.size > FILE_LIMIT)
        gn_session_refuse(guest->session, "/%s has too many entries to be listed on qemu",
                          link->text.message);
    if (count > 0) memcpy(reach(guest, link->data), entries, link->data.size);
    guest->file_path[0] = '\0';
}

static void serve_saved(const Guest *guest)
{
    const GnQemuLink *link = guest->link;
    GnBytes contents = {link->number ? reach(guest, link->data) : NULL, link->data.size};
    gn_session_saved(guest->session, link->text.message, contents.data ? &contents : NULL);
}

static void serve_frame(const Guest *guest)
{
    GnFrame frame = guest->link->frame;
    GnImage window = {frame.size.width, frame.size.height, reach(guest, guest->link->data)};
    if (!guest->link->number) frame.hash = gn_image_hash(window);
    gn_session_frame(guest->session, &frame, window.pixels);
}

static _Noreturn void serve_end(Guest *guest)
{
    const GnQemuLink *link = guest->link;
    gn_qemu_finish(&guest->qemu, true);
    if (link->number == GN_KERNEL_FINISHED) gn_session_finish(guest->session);
    if (link->number == GN_KERNEL_EXITED) gn_session_exit(guest->session, link->exit_code);
    if (link->number == GN_KERNEL_CRASHED)
        gn_session_crash(guest->session, 0, "%s", link->text.message);
    gn_session_refuse(guest->session, "%s", link->text.message);
}

static void serve(Guest *guest)
{
    GnQemuLink *link = guest->link;
    GnLinkRange data = link->data;
    gn_session_beat(guest->session, link->tick);
    switch (link->request) {
    case GN_REQUEST_COPY:
        link->number = gn_hash_copy_opaque(reach(guest, (GnLinkRange){link->number, data.size}),
                                           reach(guest, data), data.size / sizeof(uint32_t));
        break;
    case GN_REQUEST_FRAME: serve_frame(guest); break;
    case GN_REQUEST_FIRED:
        gn_session_fired(guest->session, link->number, link->frame.number, link->tick);
        break;
    case GN_REQUEST_PLAYED: gn_session_played(guest->session, reach(guest, data)); break;
    case GN_REQUEST_PRINT: gn_file_write_all(STDERR_FILENO, reach(guest, data), data.size); break;
    case GN_REQUEST_FAILED:
        gn_session_script_failed(guest->session, (GnBytes){reach(guest, data), data.size});
        break;
    case GN_REQUEST_WARN: gn_session_warn(guest->session, link->text.message); break;
    case GN_REQUEST_FILE: serve_file(guest); break;
    case GN_REQUEST_FOLDER: serve_folder(guest); break;
    case GN_REQUEST_SAVED: serve_saved(guest); break;
    case GN_REQUEST_END: serve_end(guest);
    }
}

/* Returns only if QEMU ends, or the kernel does not speak our language. */
static void follow(Guest *guest)
{
    struct pollfd serial = {.fd = guest->qemu.serial, .events = POLLIN};
    double boot_deadline = gn_seconds_now() + BOOT_SECONDS;
    for (uint64_t seen = 0;;) {
        if (poll(&serial, 1, POLL_MILLISECONDS) > 0) {
            char signal;
            if (read(serial.fd, &signal, 1) != 1 || signal != GN_LINK_SIGNAL) return;
            serve(guest);
            send(serial.fd, &signal, 1, MSG_NOSIGNAL);
        }
        uint64_t calls = guest->link->call_count;
        if (calls == 0 && gn_seconds_now() > boot_deadline) return;
        if (calls == 0 || calls != seen) gn_session_beat(guest->session, guest->link->tick);
        seen = calls;
    }
}

static void play(GnSession *session)
{
    const GnRunSpec *spec = session->spec;
    Guest guest = {.session = session};
    GnBuffer file = {0};
    GnExecutable program;
    GnError err;
    if (session->listener->drew)
        gn_session_refuse(session,
                          "a pixel cannot be followed on qemu; use --on native or --on elf");
    if (!gn_elf_file_read(spec->program, spec->plan->settings.release, &file, &program, &err) ||
        !prepare_ram(&guest, &program, &err) || !boot(&guest, &err))
        gn_session_refuse(session, "%s", err.message);
    follow(&guest);
    gn_qemu_finish(&guest.qemu, true);
    gn_session_refuse(session, "%s",
                      guest.link->call_count > 0
                          ? "QEMU ended in the middle of the run"
                          : "QEMU did not boot the stand-in kernel of this build; see the log");
}

const GnHost gn_host_qemu = {.name = "qemu", .traits = &gn_traits_game, .play = play};
