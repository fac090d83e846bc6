/* The command host: runs a shell line in the scenario's folder, and takes its frames from standard
 * output or from the folder $GNISTA_FRAMES. There is no clock, so every frame is at tick 0. */
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "capture/host/hosts.h"
#include "capture/image/hash.h"
#include "capture/image/netpbm.h"
#include "capture/image/png.h"
#include "capture/run/session.h"
#include "support/file.h"
#include "support/path.h"
#include "support/process.h"
#include "support/spawn.h"

#define POLL_MILLISECONDS 50

typedef struct Command {
    GnSession *session;
    const GnScenario *scenario;
    int64_t frame_count;
    size_t next_event;
    GnBuffer output; /* What has not been taken as pictures yet. */
    bool prints_text;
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

static _Noreturn void refuse_output(const Command *command, const char *why)
{
    gn_session_refuse(command->session, "%s: the command's standard output, frame %lld: %s",
                      command->scenario->path, (long long)command->frame_count, why);
}

/* Output that does not start as a picture is talk, from a program that writes files. */
static void take_output(Command *command, bool is_all)
{
    GnBuffer *output = &command->output;
    const char *text = gn_buffer_text(output);
    if (command->frame_count == 0 && (output->size >= 3 || is_all))
        command->prints_text |= output->size < 3 || text[0] != 'P' || text[1] < '1' ||
                                text[1] > '7' || !strchr(" \t\r\n#", text[2]);
    GnBytes rest = gn_buffer_bytes(output);
    if (command->prints_text) {
        gn_file_write_all(STDERR_FILENO, rest.data, rest.size);
        rest.size = 0;
    } else if (output->size >= 3 || is_all) {
        GnImage picture;
        GnError err;
        GnNetpbmResult result;
        while ((result = gn_netpbm_next(&rest, &picture, &err)) == GN_NETPBM_PICTURE)
            add_frame(command, picture);
        if (result == GN_NETPBM_BAD) refuse_output(command, err.message);
    }
    if (rest.size > 0 && rest.size < output->size) memmove(output->data, rest.data, rest.size);
    gn_buffer_truncate(output, rest.size);
}

static pid_t start(const Command *command, int outlet)
{
    char *folder = gn_path_folder(command->scenario->path);
    char *frames = realpath(command->session->scratch, NULL);
    char *variable = gn_heap_format("GNISTA_FRAMES=%s", frames);
    pid_t shell =
        gn_spawn(&(GnSpawn){(const char *[]){"/bin/sh", "-c", command->scenario->command, NULL},
                            folder, (const char *[]){variable, NULL}, .output = outlet});
    free(variable);
    free(frames);
    free(folder);
    return shell;
}

/* A new file in the folder is a sign of life. */
static void watch_folder(const Command *command, struct timespec *changed)
{
    struct stat status;
    if (stat(command->session->scratch, &status) != 0) return;
    if (status.st_mtim.tv_sec != changed->tv_sec || status.st_mtim.tv_nsec != changed->tv_nsec)
        gn_session_beat(command->session, 0);
    *changed = status.st_mtim;
}

/* Takes standard output until the shell has ended. Returns its wait status. */
static int follow(Command *command, pid_t shell, int inlet)
{
    struct pollfd output = {.fd = inlet, .events = POLLIN};
    struct timespec changed = {0};
    int status = 0;
    fcntl(inlet, F_SETFL, O_NONBLOCK);
    while (waitpid(shell, &status, WNOHANG) == 0) {
        watch_folder(command, &changed);
        if (poll(&output, 1, output.fd < 0 ? 1 : POLL_MILLISECONDS) <= 0) continue;
        if (gn_descriptor_read(inlet, &command->output) == 0) output.fd = -1;
        take_output(command, false);
    }
    while (gn_descriptor_read(inlet, &command->output) > 0) take_output(command, false);
    take_output(command, true);
    return status;
}

static void take_files(Command *command)
{
    GnSession *session = command->session;
    const char *scenario = command->scenario->path;
    GnStrings names = {0};
    GnError err;
    if (chdir(session->scratch) != 0 || !gn_folder_walk(".", &names, &err))
        gn_session_refuse(session, "%s: cannot read $GNISTA_FRAMES", scenario);
    bool streamed = command->frame_count > 0;
    for (size_t i = 0; i < names.count; i++) {
        GnImage picture;
        if (!gn_path_has_suffix(names.items[i], ".png")) {
            gn_error_set(&err, "$GNISTA_FRAMES/%s is no frame: only .png files are",
                         names.items[i]);
            gn_session_warn(session, err.message);
        } else if (streamed) {
            refuse_output(command, "the command also wrote PNG files; use one way or the other");
        } else if (gn_png_read(names.items[i], &picture, &err)) {
            add_frame(command, picture);
        } else {
            gn_session_refuse(session, "%s: $GNISTA_FRAMES/%s", scenario, err.message);
        }
    }
    gn_strings_free(&names);
}

static void play(GnSession *session)
{
    Command command = {.session = session, .scenario = session->spec->scenario};
    int ends[2];
    pid_t shell = pipe2(ends, O_CLOEXEC) == 0 ? start(&command, ends[1]) : -1;
    if (shell < 0) gn_session_refuse(session, "cannot start a process: %s", strerror(errno));
    close(ends[1]);
    int status = follow(&command, shell, ends[0]);
    if (WIFSIGNALED(status))
        gn_session_crash(session, (uint64_t)status, "the command crashed: %s",
                         strsignal(WTERMSIG(status)));
    if (!gn_settings_allow_exit(&session->spec->plan->settings, WEXITSTATUS(status)))
        gn_session_crash(session, (uint64_t)status, "the command exited with code %d",
                         WEXITSTATUS(status));
    if (command.output.size > 0) refuse_output(&command, "it ends in the middle of a picture");
    take_files(&command);
    if (command.frame_count == 0)
        gn_session_refuse(
            session,
            "%s: the command gave no frames: it should write PNG files into the folder "
            "$GNISTA_FRAMES, or PPM or PAM pictures to standard output",
            command.scenario->path);
    gn_session_exit(session, WEXITSTATUS(status));
}

const GnHost gn_host_command = {
    .name = "command", .traits = &gn_traits_command, .play = play, .needs_scratch = true};
