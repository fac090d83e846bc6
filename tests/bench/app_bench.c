/* An OpenGL program under `run`, beside the same program alone and unthrottled. Both have the same
 * settings for Mesa, and the processor time of both includes their Xvfb's. */
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "capture/host/app_environment.h"
#include "support/file.h"
#include "support/path.h"
#include "support/spawn.h"
#include "tests/bench/measure.h"

#define ROUNDS 5
#define COST_TARGET 1.5
#define START_TARGET_SECONDS 0.5

typedef struct Work {
    char *gnista, *program, *scenario;
    const char *size, *frames;
} Work;

typedef struct Cost {
    double processor, waited; /* In seconds. */
} Cost;

/* Of every descendant that has ended: we are the parent of those whose own has died. */
static double descendants_seconds(void)
{
    struct rusage usage;
    while (wait(NULL) > 0) continue;
    getrusage(RUSAGE_CHILDREN, &usage);
    return (double)(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
           (double)(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) * 1e-6;
}

static double time_program(const char *const *arguments, const char *const *environment)
{
    double start = bench_now();
    GnSpawn spawn = {arguments, .environment = environment, .output = GN_SPAWN_DISCARD};
    bench_require(gn_spawn_wait(gn_spawn(&spawn)) == 0, arguments[0]);
    return bench_now() - start;
}

static Cost replayed(const Work *work)
{
    char *text =
        gn_heap_format("app \"%s\" %s\nframes %s\n", work->program, work->size, work->frames);
    GnError err;
    bench_require(gn_file_write(work->scenario, (GnBytes){(uint8_t *)text, strlen(text)}, &err),
                  err.message);
    free(text);
    double start = descendants_seconds();
    double waited = time_program((const char *[]){work->gnista, "run", work->scenario, NULL}, NULL);
    return (Cost){descendants_seconds() - start, waited};
}

/* The wait leaves out the server's start, since a user's own server is running already. */
static Cost alone(const Work *work)
{
    double start = descendants_seconds();
    int ends[2];
    char display[32] = "DISPLAY=:";
    bench_require(pipe2(ends, O_CLOEXEC) == 0, "a pipe");
    const char *arguments[] = {"Xvfb",        "-displayfd", "1",   "-screen",  "0",
                               "1024x768x24", "-nolisten",  "tcp", "-noreset", NULL};
    pid_t server = gn_spawn(&(GnSpawn){arguments, .output = ends[1], .errors = GN_SPAWN_DISCARD});
    close(ends[1]);
    FILE *number = fdopen(ends[0], "r");
    bench_require(fscanf(number, "%8s", display + strlen(display)) == 1, "Xvfb starts");
    double waited = time_program((const char *[]){work->program, work->size, work->frames, NULL},
                                 (const char *[]){display, NULL});
    fclose(number);
    kill(server, SIGTERM);
    return (Cost){descendants_seconds() - start, waited};
}

static int compare_numbers(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static double median(double *numbers)
{
    qsort(numbers, ROUNDS, sizeof *numbers, compare_numbers);
    return numbers[ROUNDS / 2];
}

static void measure_frames(Work work, const char *size)
{
    double ours[ROUNDS], theirs[ROUNDS];
    work.size = size;
    work.frames = "1000";
    for (size_t i = 0; i < ROUNDS; i++) {
        ours[i] = replayed(&work).processor;
        theirs[i] = alone(&work).processor;
    }
    char name[64];
    snprintf(name, sizeof name, "1,000 frames of %s", size);
    bench_within(name, median(ours), "the program alone", median(theirs), COST_TARGET);
}

static void measure_start(Work work)
{
    double added[ROUNDS];
    work.size = "300x300";
    work.frames = "1";
    for (size_t i = 0; i < ROUNDS; i++) added[i] = replayed(&work).waited - alone(&work).waited;
    double seconds = median(added);
    bench_note("start-up adds", "%.2f s of waiting   (under %.1f s: %s)", seconds,
               START_TARGET_SECONDS, seconds < START_TARGET_SECONDS ? "met" : "MISSED");
}

int main(void)
{
    GnError err;
    char *folder = gn_folder_make_temporary(&err);
    bench_require(folder != NULL, err.message);
    Work work = {.gnista = gn_path_resource("gnista"),
                 .program = gn_path_resource("fixtures/x11/glx"),
                 .scenario = gn_path_join(folder, "glx.scn")};
    bench_heading("An OpenGL program as an `app`, in processor time");
    if (gn_path_exists(work.program)) {
        prctl(PR_SET_CHILD_SUBREAPER, 1);
        gn_app_pin_drivers();
        measure_frames(work, "300x300");
        measure_frames(work, "640x480");
        measure_start(work);
    } else {
        bench_note("skipped", "it needs `make deps WITH=apps`");
    }
    gn_path_remove(folder, NULL);
    free(work.scenario);
    free(work.program);
    free(work.gnista);
    free(folder);
    return 0;
}
