/* The harness itself: a replay against the memory traffic that no replay can avoid, and how `check`
 * and `run` scale. All of ours are whole commands, start-up included. */
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "support/file.h"
#include "support/path.h"
#include "support/process.h"
#include "tests/bench/measure.h"

#define FRAME_BYTES ((size_t)1024 * 752 * 4)
#define FRAMES 2000
#define SHORT_SCENARIOS 1000

typedef struct Invocation {
    const char *arguments[8];
    long peak_kilobytes;
} Invocation;

static void invoke(void *user)
{
    Invocation *invocation = user;
    pid_t child = fork();
    if (child == 0) {
        dup2(open("/dev/null", O_WRONLY), STDOUT_FILENO);
        execv(gn_path_resource("gnista"), (char *const *)invocation->arguments);
        _exit(127);
    }
    int status = -1;
    struct rusage usage = {0};
    wait4(child, &status, 0, &usage);
    bench_require(status == 0, invocation->arguments[1]);
    invocation->peak_kilobytes = usage.ru_maxrss;
}

static void write_scenario(const char *path, const char *game, const char *settings)
{
    char *file = gn_path_resource(game),
         *text = gn_heap_format("game \"%s\"\n%s\n", file, settings);
    bench_require(gn_file_write(path, (GnBytes){(const uint8_t *)text, strlen(text)}, NULL), path);
    free(text);
    free(file);
}

/* Its buffers are on huge pages, as the machine's are. */
static void clear_and_copy(void *user)
{
    uint8_t *const *buffers = user;
    for (int frame = 0; frame < FRAMES; frame++) {
        memset(buffers[0], frame, FRAME_BYTES);
        memcpy(buffers[1], buffers[0], FRAME_BYTES);
        __asm__ volatile("" ::: "memory");
    }
}

static void race_memory(void)
{
    char settings[64];
    snprintf(settings, sizeof settings, "window 1024 752\nframes %d", FRAMES);
    write_scenario("clear.scn", "fixtures/clear.so", settings);
    uint8_t *buffers[] = {gn_memory_reserve(FRAME_BYTES, true),
                          gn_memory_reserve(FRAME_BYTES, true)};
    Invocation replay = {{"gnista", "run", "clear.scn"}, 0};
    BenchContender race[] = {{invoke, &replay, 0}, {clear_and_copy, buffers, 0}};
    bench_race(race, GN_COUNT(race), 7);
    bench_within("replay with hashing, a 1024x752 frame", race[0].seconds / FRAMES,
                 "memset + memcpy", race[1].seconds / FRAMES, 1.3);
}

static void race_jobs(void)
{
    for (int i = 0; i < SHORT_SCENARIOS; i++) {
        char path[64], settings[64];
        snprintf(path, sizeof path, "scenarios/%d.scn", i);
        snprintf(settings, sizeof settings, "window %d 200\nframes 20", 200 + i % 100);
        write_scenario(path, "games/swarm.so", settings);
    }
    invoke(&(Invocation){{"gnista", "accept"}, 0});
    Invocation one = {{"gnista", "check", "-j1"}, 0}, two = {{"gnista", "check", "-j2"}, 0};
    BenchContender race[] = {{invoke, &two, 0}, {invoke, &one, 0}};
    bench_race(race, GN_COUNT(race), 5);
    bench_faster("check 1,000 short scenarios, two jobs", race[0].seconds, "one job",
                 race[1].seconds, 1.8);
}

static void race_length(void)
{
    write_scenario("long.scn", "fixtures/clear.so", "window 64 64\nframes 1000000");
    write_scenario("short.scn", "fixtures/clear.so", "window 64 64\nframes 100000");
    Invocation whole = {{"gnista", "run", "long.scn"}, 0},
               tenth = {{"gnista", "run", "short.scn"}, 0};
    BenchContender race[] = {{invoke, &whole, 0}, {invoke, &tenth, 0}};
    bench_race(race, GN_COUNT(race), 3);
    bench_within("replay 1,000,000 frames of 64x64", race[0].seconds, "100,000 frames",
                 race[1].seconds, 11);
    bench_note("  its peak memory", "%ld KiB, against %ld KiB", whole.peak_kilobytes,
               tenth.peak_kilobytes);

    invoke(&(Invocation){{"gnista", "accept", "long.scn", "short.scn"}, 0});
    Invocation check = {{"gnista", "check", "long.scn"}, 0},
               short_check = {{"gnista", "check", "short.scn"}, 0};
    BenchContender checks[] = {{invoke, &check, 0}, {invoke, &short_check, 0}};
    bench_race(checks, GN_COUNT(checks), 3);
    bench_within("check 1,000,000 frames of 64x64", checks[0].seconds, "100,000 frames",
                 checks[1].seconds, 11);
    bench_note("  its peak memory", "%ld KiB, against %ld KiB; the target is under 50 MB",
               check.peak_kilobytes, short_check.peak_kilobytes);
    gn_path_remove("golden_frames", NULL);
}

int main(void)
{
    char *folder = gn_folder_make_temporary(NULL);
    bench_require(folder && chdir(folder) == 0, "a temporary folder");
    bench_heading("Replay");
    race_length(); /* First: a child's peak memory starts from its parent's. */
    race_memory();
    race_jobs();
    gn_path_remove(folder, NULL);
    free(folder);
    return 0;
}
