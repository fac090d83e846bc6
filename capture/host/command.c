/* The command host: runs a shell line in the scenario's folder, and takes its frames from standard
 * output or from the folder $GNISTA_FRAMES. There is no clock, so every frame is at tick 0. */
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "capture/host/command_output.h"
#include "capture/host/hosts.h"
#include "capture/image/hash.h"
#include "capture/image/picture_files.h"
#include "capture/image/png.h"
#include "capture/image/png_facts.h"
#include "capture/run/session.h"
#include "support/file.h"
#include "support/interrupt.h"
#include "support/path.h"
#include "support/process.h"
#include "support/spawn.h"

#define POLL_MILLISECONDS 50

/* What was last seen in the folder. */
typedef struct Progress {
    double next_look;
    struct timespec changed;
    size_t file_count, picture_count;
    double complete_since; /* When `frames N` were first seen to be there; 0 until then. */
} Progress;

typedef struct Command {
    GnSession *session;
    const GnScenario *scenario;
    char *folder; /* $GNISTA_FRAMES */
    int64_t frame_count;
    size_t next_event;
    GnCommandOutput output;
    Progress progress;
    GnPngFacts mentioned; /* What there has been a warning about. */
} Command;

/* Reports a picture, and frees it. */
static void add_frame(Command *command, GnImage picture)
{
    const GnPlan *plan = command->session->spec->plan;
    GnFrame frame = {.number = command->frame_count++,
                     .size = {picture.width, picture.height},
                     .hash = gn_image_hash(picture)};
    for (; command->next_event < plan->events.count; command->next_event++) {
        const GnEvent *event = &plan->events.items[command->next_event];
        if (event->at > frame.number) break;
        if (frame.mark[0]) continue;
        memcpy(frame.mark, event->action.text, sizeof frame.mark);
        gn_session_fired(command->session, command->next_event, frame.number, 0);
    }
    gn_session_frame(command->session, &frame, picture.pixels);
    gn_image_free(&picture);
    if (command->frame_count == plan->settings.frame_limit) gn_session_finish(command->session);
}

/* Each kind of thing that the hash leaves out is mentioned for the first picture that has it. */
static void mention_unseen(Command *command, const char *name, GnPngFacts facts)
{
    GnPngFacts *mentioned = &command->mentioned;
    facts.is_16_bit &= !mentioned->is_16_bit;
    facts.is_tagged &= !mentioned->is_tagged;
    facts.has_stray_index &= !mentioned->has_stray_index;
    mentioned->has_stray_index |= facts.has_stray_index;
    mentioned->is_16_bit |= facts.is_16_bit;
    mentioned->is_tagged |= facts.is_tagged;
    GnBuffer lines = {0};
    gn_png_format_unseen(&facts, "", name, &lines);
    for (char *rest = lines.data, *line; (line = strsep(&rest, "\n")) && *line;)
        gn_session_warn(command->session, line);
    gn_buffer_free(&lines);
}

static void add_png(Command *command, const char *name, GnBytes file)
{
    GnImage picture;
    GnError err;
    if (!gn_png_decode(name, file, &picture, &err))
        gn_session_refuse(command->session, "%s: %s", command->scenario->path, err.message);
    mention_unseen(command, name, gn_png_facts(file));
    add_frame(command, picture);
}

static void add_netpbm(void *user, GnImage picture, bool is_16_bit)
{
    if (is_16_bit)
        mention_unseen(user, "the command's standard output", (GnPngFacts){.is_16_bit = true});
    add_frame(user, picture);
}

static _Noreturn void refuse_output(const Command *command, const char *why)
{
    int64_t frame = command->frame_count + command->output.png_count;
    gn_session_refuse(command->session, "%s: the command's standard output, frame %lld: %s",
                      command->scenario->path, (long long)frame, why);
}

static void take_output(Command *command, bool is_all)
{
    int64_t before = command->output.png_count;
    GnError err;
    if (!gn_command_output_sort(&command->output, is_all, &err))
        refuse_output(command, err.message);
    if (command->output.png_count > before) gn_session_beat(command->session, 0);
}

static pid_t start(const Command *command, int outlet)
{
    const GnStrings *own = &command->scenario->environment;
    const char **environment = gn_heap_alloc(own->count + 2, sizeof *environment);
    char *folder = gn_path_folder(command->scenario->path);
    char *variable = gn_heap_format("GNISTA_FRAMES=%s", command->folder);
    for (size_t i = 0; i < own->count; i++) environment[i] = own->items[i];
    environment[own->count] = variable;
    pid_t shell =
        gn_spawn(&(GnSpawn){(const char *[]){"/bin/sh", "-c", command->scenario->command, NULL},
                            folder, environment, .output = outlet});
    free(variable);
    free(folder);
    free(environment);
    return shell;
}

/* A new file at any depth is a sign of life. Files come and go meanwhile, so errors mean nothing.
 */
static void look_in_folder(Command *command)
{
    Progress *progress = &command->progress;
    GnStrings names = {0};
    struct stat status = {0};
    stat(command->folder, &status);
    gn_folder_walk(command->folder, &names, NULL);
    if (names.count != progress->file_count || status.st_mtim.tv_sec != progress->changed.tv_sec ||
        status.st_mtim.tv_nsec != progress->changed.tv_nsec)
        gn_session_beat(command->session, 0);
    progress->changed = status.st_mtim;
    progress->file_count = names.count;
    progress->picture_count = 0;
    for (size_t i = 0; i < names.count; i++)
        progress->picture_count += gn_path_is_compared(names.items[i]);
    gn_strings_free(&names);
}

/* Whether `frames N` ends the command now. A file may be half written when it is first seen, and a
 * command that is about to end should give its exit code, so it gets one more timeout. One that has
 * printed more PNGs than are wanted needs none. */
static bool has_had_enough(Command *command)
{
    Progress *progress = &command->progress;
    int64_t limit = command->session->spec->plan->settings.frame_limit;
    double timeout = command->session->spec->timeout_seconds, now = gn_seconds_now();
    bool printed_more = limit > 0 && command->output.png_count > limit;
    if (now >= progress->next_look || printed_more) {
        look_in_folder(command);
        progress->next_look = now + (timeout > 0 && timeout < 4 ? timeout / 4 : 1);
    }
    bool has_files = progress->picture_count > 0;
    int64_t count = has_files ? (int64_t)progress->picture_count : command->output.png_count;
    if (limit == 0 || count < limit) return false;
    if (progress->complete_since == 0) progress->complete_since = now;
    gn_session_beat(command->session, 0);
    return (printed_more && !has_files) ||
           (timeout > 0 && now - progress->complete_since > timeout);
}

/* Takes standard output until the shell has ended, or is stopped. Returns its wait status. */
static int follow(Command *command, pid_t shell, int inlet)
{
    struct pollfd output = {.fd = inlet, .events = POLLIN};
    GnBuffer *pending = &command->output.pending;
    int status = 0;
    fcntl(inlet, F_SETFL, O_NONBLOCK);
    while (waitpid(shell, &status, WNOHANG) == 0) {
        if (has_had_enough(command)) {
            kill(shell, SIGKILL); /* What it started ends with the run. */
            gn_buffer_truncate(pending, 0);
            return 0;
        }
        if (poll(&output, 1, output.fd < 0 ? 1 : POLL_MILLISECONDS) <= 0) continue;
        if (gn_descriptor_read(inlet, pending) == 0) output.fd = -1;
        take_output(command, false);
    }
    while (gn_descriptor_read(inlet, pending) > 0) take_output(command, false);
    take_output(command, true);
    return status;
}

/* The pictures in the folder, in order. Anything else there gets a warning. */
static GnStrings list_pictures(const Command *command)
{
    GnStrings names = {0};
    GnError err;
    if (!gn_folder_walk_hidden(command->folder, &names, &err))
        gn_session_refuse(command->session, "%s: cannot read $GNISTA_FRAMES: %s",
                          command->scenario->path, err.message);
    size_t count = names.count;
    names.count = 0;
    for (size_t i = 0; i < count; i++) {
        if (gn_path_is_compared(names.items[i])) {
            names.items[names.count++] = names.items[i];
            continue;
        }
        gn_error_set(&err, "$GNISTA_FRAMES/%s is no frame: only .png files that are not hidden are",
                     names.items[i]);
        gn_session_warn(command->session, err.message);
        free(names.items[i]);
    }
    return names;
}

static void take_files(Command *command, const GnStrings *names)
{
    for (size_t i = 0; i < names->count; i++) {
        char *path = gn_path_join(command->folder, names->items[i]);
        char *name = gn_path_join("$GNISTA_FRAMES", names->items[i]);
        GnBuffer file = {0};
        GnError err;
        if (!gn_file_read(path, GN_PNG_FILE_LIMIT, &file, &err))
            gn_session_refuse(command->session, "%s: %s", command->scenario->path, err.message);
        gn_session_source(command->session, names->items[i]);
        add_png(command, name, gn_buffer_bytes(&file));
        gn_buffer_free(&file);
        free(name);
        free(path);
    }
}

static void take_printed_pngs(Command *command)
{
    GnBuffer file = {0};
    for (int64_t i = 0; i < command->output.png_count; i++) {
        GnError err;
        if (!gn_command_output_png(&command->output, i, &file, &err))
            refuse_output(command, err.message);
        char *name = gn_heap_format("frame %lld of the command's standard output", (long long)i);
        add_png(command, name, gn_buffer_bytes(&file));
        free(name);
    }
    gn_buffer_free(&file);
}

static void take_pictures(Command *command)
{
    GnSession *session = command->session;
    const char *scenario = command->scenario->path;
    GnStrings names = list_pictures(command);
    bool has_files = names.count > 0, is_netpbm = command->output.kind == GN_OUTPUT_NETPBM;
    if (command->output.pending.size > 0 && (is_netpbm || !has_files))
        refuse_output(command, "it ends in the middle of a picture");
    if (has_files && is_netpbm)
        refuse_output(command, "the command also wrote PNG files; use one way or the other");
    if (has_files && command->output.png_count > 0)
        gn_session_warn(session, "the PNGs on standard output are no frames, since the command "
                                 "also wrote some into $GNISTA_FRAMES");
    if (command->output.has_stray_netpbm)
        gn_session_warn(
            session, "a PGM, PPM or PAM picture that follows a PNG on standard output is no frame");
    if (!has_files && command->scenario->stills)
        gn_session_refuse(session,
                          "%s: the command gave no stills: it should write PNG files into the "
                          "folder $GNISTA_FRAMES, which give them their names",
                          scenario);
    if (!has_files)
        take_printed_pngs(command);
    else if (!session->spec->stills)
        take_files(command, &names);
    gn_strings_free(&names);
    if (!has_files && command->frame_count == 0)
        gn_session_refuse(session,
                          "%s: the command gave no frames: it should write PNG files into the "
                          "folder $GNISTA_FRAMES, or PNG, PPM or PAM pictures to standard output",
                          scenario);
}

static void play(GnSession *session)
{
    const GnRunSpec *spec = session->spec;
    Command command = {.session = session,
                       .scenario = spec->scenario,
                       .folder = realpath(spec->stills ? spec->stills : session->scratch, NULL),
                       .output = {&command, .take = add_netpbm}};
    int ends[2];
    pid_t shell = command.folder && pipe2(ends, O_CLOEXEC) == 0 ? start(&command, ends[1]) : -1;
    if (shell < 0) gn_session_refuse(session, "cannot start a process: %s", strerror(errno));
    close(ends[1]);
    int status = follow(&command, shell, ends[0]);
    if (WIFSIGNALED(status))
        gn_session_crash(session, (uint64_t)status, "the command crashed: %s",
                         strsignal(WTERMSIG(status)));
    if (!gn_settings_allow_exit(&spec->plan->settings, WEXITSTATUS(status)))
        gn_session_crash(session, (uint64_t)status, "the command exited with code %d",
                         WEXITSTATUS(status));
    take_pictures(&command);
    free(command.folder);
    gn_session_exit(session, WEXITSTATUS(status));
}

const GnHost gn_host_command = {
    .name = "command", .traits = &gn_traits_command, .play = play, .needs_scratch = true};
