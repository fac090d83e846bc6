/* An exported executable. The game runs in this process, and all else happens while it waits for
 * the machine's clock. */
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <sys/mman.h>
#include <unistd.h>

#include "gnista/format.h"
#include "ports/desktop/cargo.h"
#include "ports/desktop/controls.h"
#include "ports/desktop/keeper.h"
#include "ports/desktop/screen.h"
#include "ports/desktop/speaker.h"
#include "ports/port.h"
#include "support/file.h"
#include "support/interrupt.h"
#include "support/process.h"

/* Time that is lost beyond this is never made up for: the game has paused. */
#define CATCH_UP_SECONDS 0.1
#define NOTICE_SECONDS 5.0
#define PATH_CAPACITY 4096

/* gn_syscall has no context argument, so this is the program's one global. */
static struct {
    GnPort port;
    GnScreen screen;
    GnControls controls;
    GnSpeaker speaker;
    GnKeeper keeper;
    const char *home;
    double start_seconds; /* When the machine's clock would have read 0. */
    double shown_seconds, notice_seconds;
    int64_t shown_frames;
} game;

static _Noreturn void leave(int status)
{
    gn_machine_close_files(&game.port.machine);
    if (!gn_keeper_close(&game.keeper) && status == 0) status = 1;
    SDL_Quit();
    _exit(status);
}

static void write_piece(void *user, GnBytes text)
{
    int *file = user;
    if (*file < 0 || gn_file_write_all(*file, text.data, text.size)) return;
    close(*file);
    *file = -1;
}

/* Never replaces a file. */
static int create_report(const char *folder, char path[PATH_CAPACITY])
{
    for (int32_t number = 1;; number++) {
        gn_format(path, PATH_CAPACITY, "%s/%s-report-%d.scn", folder, game.port.head.name, number);
        int file = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
        if (file >= 0 || errno != EEXIST) return file;
    }
}

/* In the working folder, or else the user's home. Returns what it has said on standard error. It is
 * safe in a signal handler. */
static const char *save_report(bool has_stopped)
{
    static char path[PATH_CAPACITY], said[PATH_CAPACITY + 64];
    int file = create_report(".", path);
    if (file < 0 && game.home) file = create_report(game.home, path);
    bool was_created = file >= 0;
    gn_port_report(&game.port, has_stopped, write_piece, &file);
    bool saved = file >= 0 && close(file) == 0;
    if (was_created && !saved) unlink(path);
    size_t length = gn_format(said, sizeof said, "%s %s",
                              saved ? "saved the bug report" : "could not write", path);
    gn_file_write_all(STDERR_FILENO, said, length);
    gn_file_write_all(STDERR_FILENO, "\n", 1);
    return said;
}

static void report_crash(int number)
{
    save_report(true);
    raise(number);
}

static void catch_crashes(void)
{
    static char room[65536];
    sigaltstack(&(stack_t){.ss_sp = room, .ss_size = sizeof room}, NULL);
    struct sigaction action = {.sa_handler = report_crash,
                               .sa_flags = (int)(SA_ONSTACK | SA_RESETHAND)};
    const int signals[] = {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGABRT, SIGTRAP};
    for (size_t i = 0; i < GN_COUNT(signals); i++) sigaction(signals[i], &action, NULL);
}

/* Returns whether the key is one that the port keeps. */
static bool take_own_key(const SDL_KeyboardEvent *key)
{
    SDL_Scancode scancode = key->keysym.scancode;
    bool reports = scancode == SDL_SCANCODE_F10;
    bool fills = scancode == SDL_SCANCODE_F11 ||
                 (scancode == SDL_SCANCODE_RETURN && (key->keysym.mod & KMOD_ALT));
    if (fills && !key->repeat) gn_screen_toggle_fullscreen(&game.screen);
    if (reports && !key->repeat) {
        SDL_SetWindowTitle(game.screen.window, save_report(false));
        game.notice_seconds = gn_seconds_now() + NOTICE_SECONDS;
    }
    return reports || fills;
}

static void show(void)
{
    gn_screen_show(&game.screen, game.port.machine.host.window);
    game.shown_frames = game.port.machine.frame_count;
    game.shown_seconds = gn_seconds_now();
}

static void take_events(void)
{
    for (SDL_Event event; SDL_PollEvent(&event);) {
        if (event.type == SDL_QUIT) leave(0);
        if (event.type == SDL_WINDOWEVENT && game.shown_frames > 0) show();
        if (event.type != SDL_KEYDOWN || !take_own_key(&event.key))
            gn_controls_translate(&game.controls, &event);
    }
    if (game.notice_seconds > 0 && gn_seconds_now() > game.notice_seconds) {
        SDL_SetWindowTitle(game.screen.window, game.port.head.title);
        game.notice_seconds = 0;
    }
}

static double seconds_left(void)
{
    return game.start_seconds + (double)game.port.machine.now / GN_TICKS_PER_SECOND -
           gn_seconds_now();
}

static void keep_pace(void *user, int64_t ticks, bool is_gap)
{
    (void)user, (void)ticks, (void)is_gap;
    if (seconds_left() < -CATCH_UP_SECONDS) game.start_seconds -= seconds_left() + CATCH_UP_SECONDS;
    /* A game that is late shows only some of its frames, and so may catch up. */
    bool has_time = seconds_left() > -0.02 || gn_seconds_now() > game.shown_seconds + 0.05;
    if (game.port.machine.frame_count != game.shown_frames && has_time) show();
    gn_keeper_poll(&game.keeper);
    for (take_events(); seconds_left() > 0; take_events())
        SDL_Delay((Uint32)gn_clamp64((int64_t)(seconds_left() * 1000), 1, 10));
}

static void act(void *user, GnAction action)
{
    (void)user;
    gn_inbox_add(&game.port.inbox, action);
}

static void play_block(void *user, const GnCardBlock *block, int32_t frames)
{
    (void)user;
    if (frames > 0) gn_speaker_play(&game.speaker, block);
}

static void keep(void *user, const char *path, const GnBytes *contents)
{
    (void)user;
    gn_keeper_hear(&game.keeper, path, contents);
}

static void protect(void *user, uint64_t address, size_t size, bool sealed)
{
    (void)user;
    __builtin___clear_cache((char *)address, (char *)address + size);
    mprotect((void *)address, size, PROT_READ | (sealed ? PROT_EXEC : PROT_WRITE));
}

int64_t gn_syscall(int64_t number, int64_t a, int64_t b, int64_t c, int64_t d, int64_t e)
{
    GnMachine *machine = &game.port.machine;
    int64_t result = gn_machine_call(machine, &(GnCallArgs){number, {a, b, c, d, e}});
    if (gn_machine_has_failed(machine)) {
        fprintf(stderr, "%s\n", machine->why.message);
        save_report(true);
    }
    if (machine->end) leave(gn_machine_has_failed(machine));
    return result;
}

/* A game that uses the C library may leave through its exit(). */
static void hear_exit(int code, void *user)
{
    (void)user;
    gn_syscall(GN_CALL_EXIT, code, 0, 0, 0, 0);
}

static bool open_saves(GnError *err)
{
    char *folder = gn_saves_home(game.port.head.name);
    bool ok = !folder || gn_keeper_open(&game.keeper, folder, err);
    for (size_t i = 0; ok && i < game.keeper.start.count; i++) {
        const GnSavedFile *file = &game.keeper.start.items[i];
        ok = gn_root_put(&game.port.root, file->path, gn_buffer_bytes(&file->contents)) ||
             gn_fail(err, "%s holds too many files", folder);
    }
    free(folder);
    return ok;
}

static void start_machine(void)
{
    static GnObserver observer = {.advanced = keep_pace, .took_sound = play_block, .saved = keep};
    GnSettings settings = gn_port_settings(&game.port);
    size_t pixels = (size_t)settings.screen.width * (size_t)settings.screen.height;
    GnBacking host = {.window = gn_memory_reserve(pixels * sizeof(uint32_t), false),
                      .workspace = gn_memory_reserve(GN_MACHINE_WORKSPACE, false),
                      .heap = gn_memory_reserve(gn_settings_heap_bytes(&settings), false),
                      .protect = protect,
                      .print = gn_log_to_stderr};
    game.controls.act = act;
    game.home = getenv("HOME");
    game.start_seconds = gn_seconds_now();
    gn_port_start(&game.port, host, &observer);
}

int main(int count, char **words)
{
    static GnCargo cargo;
    GnError err;
    bool fullscreen = count == 2 && strcmp(words[1], "--fullscreen") == 0;
    if (count > 1 && !fullscreen) {
        printf("usage: %s [--fullscreen]\nF11 is fullscreen, and F10 saves a bug report.\n",
               words[0]);
        return strcmp(words[1], "--help") == 0 ? 0 : 2;
    }
    const GnBundleHead *head = &game.port.head;
    if (!gn_cargo_load(&cargo, &err) || !gn_port_open(&game.port, cargo.bundle, &err) ||
        !open_saves(&err) || !gn_screen_open(&game.screen, head->title, head->window, &err)) {
        fprintf(stderr, "%s: %s\n", words[0], err.message);
        return 2;
    }
    if (fullscreen) gn_screen_toggle_fullscreen(&game.screen);
    start_machine();
    catch_crashes();
    on_exit(hear_exit, NULL);
    return cargo.entry();
}
