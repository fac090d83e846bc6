/* posix_spawn starts a command sooner than fork does, which matters for one of a millisecond. */
#include "tests/bench/outside.h"

#include <fcntl.h>
#include <png.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "support/heap.h"
#include "tests/bench/measure.h"

bool bench_try_command(BenchCommand *command)
{
    posix_spawn_file_actions_t quiet;
    posix_spawn_file_actions_init(&quiet);
    posix_spawn_file_actions_addopen(&quiet, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
    posix_spawn_file_actions_adddup2(&quiet, STDOUT_FILENO, STDERR_FILENO);
    pid_t child;
    int failure = posix_spawnp(&child, command->words[0], &quiet, NULL,
                               (char *const *)command->words, environ);
    posix_spawn_file_actions_destroy(&quiet);
    if (failure) return false;
    int status;
    struct rusage usage;
    bench_require(wait4(child, &status, 0, &usage) == child && WIFEXITED(status) &&
                      WEXITSTATUS(status) == command->status,
                  command->words[0]);
    command->peak_kilobytes = usage.ru_maxrss;
    return true;
}

void bench_run_command(void *command)
{
    bench_require(bench_try_command(command), "a program is missing");
}

char *bench_find_peer(const char *variable, const char *name)
{
    const char *named = getenv(variable);
    char *path = named ? realpath(named, NULL) : gn_heap_format("%s", name);
    bench_require(path, variable);
    return path;
}

static void on_write(png_structp png, uint8_t *data, size_t size)
{
    gn_buffer_add(png_get_io_ptr(png), data, size);
}

void bench_encode_libpng(GnImage image, GnBuffer *out)
{
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
    png_infop info = png_create_info_struct(png);
    png_set_write_fn(png, out, on_write, NULL);
    png_set_IHDR(png, info, (uint32_t)image.width, (uint32_t)image.height, 8, PNG_COLOR_TYPE_RGB,
                 PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    png_write_info(png, info);
    png_set_bgr(png);
    png_set_filler(png, 0, PNG_FILLER_AFTER);
    for (int32_t y = 0; y < image.height; y++)
        png_write_row(png, (const uint8_t *)(image.pixels + (size_t)y * image.width));
    png_write_end(png, NULL);
    png_destroy_write_struct(&png, &info);
}
