/* gnista qemu: runs a game live on the stand-in kernel, from a copy of its disk image. */
#include <errno.h>
#include <string.h>
#include <unistd.h>

#include "capture/host/qemu_process.h"
#include "moonshot/abi/disk.h"
#include "moonshot/abi/executable.h"
#include "moonshot/abi/link.h"
#include "support/file.h"
#include "support/path.h"
#include "tools/cli/options.h"
#include "tools/disk/game_disk.h"

#define IMAGE_FILE_LIMIT ((size_t)256 << 20)

static bool is_image(const char *path)
{
    char magic[sizeof GN_DISK_MAGIC] = "";
    FILE *file = fopen(path, "rbe");
    bool has_magic = file && fread(magic, sizeof magic, 1, file) == 1 &&
                     memcmp(magic, GN_DISK_MAGIC, sizeof magic) == 0;
    if (file) fclose(file);
    return has_magic || gn_path_has_suffix(path, ".img");
}

/* The kernel would find the same faults, but only after a window had opened. */
static bool read_image(const char *path, GnRelease release, GnBuffer *image, GnError *err)
{
    if (!gn_file_read(path, IMAGE_FILE_LIMIT, image, err)) return false;
    if (image->size > GN_DISK_BYTES) gn_buffer_truncate(image, GN_DISK_BYTES);
    const uint8_t *bytes = (const uint8_t *)gn_buffer_text(image);
    GnDisk disk;
    if (!gn_disk_read(bytes, image->size, release, &disk, err))
        return gn_fail(err, "%s: %s", path, err->message);
    size_t game = gn_disk_game(&disk, bytes);
    if (game == 0) return gn_fail(err, "%s: the disk has no executable in its root", path);
    GnExecutable program;
    GnBytes file = {bytes + disk.offsets[game], disk.slots[game].size};
    return gn_executable_read(file, release, &program, err) ||
           gn_fail(err, "%s: %s: %s", path, disk.slots[game].name, err->message);
}

/* Left to itself, a QEMU with no window to open would start a VNC server. Its GTK window is
 * reported to lose input while a Sound Blaster plays, so the default is SDL's. */
static const char *choose_display(const GnArgs *args, GnError *err)
{
    const char *display = gn_args_text(args, "--display", NULL);
    if (display) return display;
    if (getenv("DISPLAY") || getenv("WAYLAND_DISPLAY")) return "sdl";
    gn_error_set(err, "there is no desktop to open a window on; --display none runs without one");
    return NULL;
}

/* For free(). A run that nobody watches still has a card, which nobody hears. */
static char *choose_audio(const GnArgs *args)
{
    const char *display = gn_args_text(args, "--display", "sdl");
    bool is_on_desktop = strncmp(display, "sdl", 3) == 0 || strncmp(display, "gtk", 3) == 0;
    return gn_heap_format("%s,id=card",
                          gn_args_text(args, "--audio", is_on_desktop ? "sdl" : "none"));
}

static bool boot(const GnArgs *args, int disk, GnQemu *qemu, GnError *err)
{
    char drive[96], exit_port[48];
    snprintf(drive, sizeof drive, "file=/proc/self/fd/%d,format=raw,if=ide,index=0", disk);
    snprintf(exit_port, sizeof exit_port, "isa-debug-exit,iobase=%d", GN_EXIT_PORT);
    const char *display = choose_display(args, err), *qmp = gn_args_text(args, "--qmp", NULL);
    char *audio = choose_audio(args);
    const char *const options[] = {"-m",
                                   "128",
                                   "-name",
                                   "gnista",
                                   "-vga",
                                   "std",
                                   "-drive",
                                   drive,
                                   "-device",
                                   exit_port,
                                   "-audiodev",
                                   audio,
                                   "-device",
                                   "sb16,audiodev=card",
                                   "-display",
                                   display,
                                   "-append",
                                   gn_release_facts(gn_args_release(args))->name,
                                   qmp ? "-qmp" : NULL,
                                   qmp,
                                   NULL};
    bool started = display && gn_qemu_start(options, qemu, err);
    free(audio);
    return started;
}

static GnStatus follow(GnQemu *qemu)
{
    char text[4096];
    for (ssize_t count; (count = read(qemu->serial, text, sizeof text)) > 0;)
        gn_file_write_all(STDOUT_FILENO, text, (size_t)count);
    int status = gn_qemu_finish(qemu, false);
    if (status == 0 || status == GN_KERNEL_FINISHED * 2 + 1) return GN_STATUS_OK;
    if (status == GN_KERNEL_CRASHED * 2 + 1) return GN_STATUS_CRASHED;
    if (status != GN_KERNEL_REFUSED * 2 + 1)
        fprintf(stderr, "QEMU failed. Its windows and sound need qemu-system-gui on Debian; see "
                        "--display and --audio\n");
    return GN_STATUS_BAD_INPUT;
}

static GnStatus run(const GnArgs *args)
{
    const char *game = args->operands.items[0];
    bool given_image = is_image(game);
    if (given_image && args->operands.count > 1)
        gn_args_refuse(args, "%s is a disk image, so no files can be added", game);
    GnBuffer image = {0};
    GnError err;
    GnQemu qemu;
    bool ok = given_image ? read_image(game, gn_args_release(args), &image, &err)
                          : gn_game_disk_make(args, GN_DISK_FOR_STAND_IN, &image, &err);
    int disk = ok ? gn_qemu_shared_file(GN_DISK_BYTES, &err) : -1;
    ok = disk >= 0 &&
         (gn_file_write_all(disk, image.data, image.size) ||
          gn_fail(&err, "cannot copy the disk image: %s", strerror(errno))) &&
         boot(args, disk, &qemu, &err);
    gn_buffer_free(&image);
    if (disk >= 0) close(disk);
    return ok ? follow(&qemu) : gn_complain(&err);
}

const GnCommand gn_command_qemu = {
    .name = "qemu",
    .operands = "GAME [FILE...]",
    .min_operands = 1,
    .max_operands = GN_ANY_NUMBER,
    .summary = "play a game in QEMU, on gnista's stand-in for moonshot's kernel",
    .details =
        "GAME and the FILEs are as for `gnista disk`, or GAME is a disk image, which is left\n"
        "unchanged. The serial port goes to standard output. Alt+W closes the game.",
    .options =
        (const GnOption[]){
            GN_OPTION_SYSTEM,
            GN_OPTION_GAMES,
            {"--display", "KIND", "QEMU's display: sdl, gtk, none... (sdl)"},
            {"--audio", "KIND", "QEMU's audio: sdl, pa, alsa, none, wav,path=FILE... (sdl)"},
            {"--qmp", "DEVICE", "where QEMU takes QMP commands, such as pipe:PATH"},
            {0},
        },
    .example = "gnista qemu swarm\n"
               "gnista qemu disk.img --display none --audio wav,path=heard.wav",
    .run = run,
};
