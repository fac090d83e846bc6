/* `diff --by-name` on two folders of pictures, of which one in twenty has changed. */
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "capture/image/png.h"
#include "support/file.h"
#include "support/path.h"
#include "tests/bench/measure.h"
#include "tests/bench/outside.h"

#define SIDE 300
#define COUNT 2000
#define CHANGED_EVERY 20
#define COPIES 10

static uint32_t next_random(uint64_t *seed, uint32_t limit)
{
    *seed = *seed * 6364136223846793005u + 1442695040888963407u;
    return (uint32_t)(*seed >> 33) % limit;
}

static uint32_t mix(uint32_t under, uint32_t over, int32_t cover)
{
    uint32_t out = 0;
    for (int32_t shift = 0; shift < 24; shift += 8) {
        int32_t from = (int32_t)(under >> shift & 255), to = (int32_t)(over >> shift & 255);
        out |= (uint32_t)(from + (to - from) * cover / 256) << shift;
    }
    return out;
}

/* A disc with a smooth edge. */
static void draw_disc(GnImage image, uint64_t *seed)
{
    int32_t radius = 10 + (int32_t)next_random(seed, 60);
    int32_t left = (int32_t)next_random(seed, SIDE - 140),
            top = (int32_t)next_random(seed, SIDE - 140);
    uint32_t color = next_random(seed, 1 << 24);
    for (int32_t y = -radius; y <= radius; y++) {
        uint32_t *centre = gn_image_row(image, top + radius + y) + left + radius;
        for (int32_t x = -radius; x <= radius; x++) {
            int32_t cover = gn_clamp((radius * radius - x * x - y * y) * 128 / radius, 0, 256);
            centre[x] = mix(centre[x], color, cover);
        }
    }
}

/* Writes many/SIDE/0/INDEX.png, and links it into the other numbered folders. */
static void save(const char *side, int32_t index, GnBytes file)
{
    char first[64], path[64];
    snprintf(first, sizeof first, "many/%s/0/%d.png", side, index);
    bench_require(gn_file_write(first, file, NULL), first);
    for (int32_t copy = 1; copy < COPIES; copy++) {
        snprintf(path, sizeof path, "many/%s/%d", side, copy);
        bench_require(index > 0 || gn_folder_make(path, NULL), path);
        snprintf(path, sizeof path, "many/%s/%d/%d.png", side, copy, index);
        bench_require(link(first, path) == 0, path);
    }
}

static void make_pictures(void)
{
    for (int32_t index = 0; index < COUNT; index++) {
        uint64_t seed = (uint64_t)index;
        GnImage image = gn_image_make(SIDE, SIDE, 0xF4F4F0);
        GnBuffer file = {0};
        for (int32_t i = 0; i < 8; i++) draw_disc(image, &seed);
        bench_encode_libpng(image, &file);
        save("old", index, gn_buffer_bytes(&file));
        if (index % CHANGED_EVERY == 0) {
            draw_disc(image, &seed);
            gn_buffer_truncate(&file, 0);
            bench_encode_libpng(image, &file);
        }
        save("new", index, gn_buffer_bytes(&file));
        gn_buffer_free(&file);
        gn_image_free(&image);
    }
}

static void run_odiff_on_each(void *odiff)
{
    for (int32_t index = 0; index < COUNT; index++) {
        char old[64], new[64], diff[64];
        snprintf(old, sizeof old, "many/old/0/%d.png", index);
        snprintf(new, sizeof new, "many/new/0/%d.png", index);
        snprintf(diff, sizeof diff, "odiff-%d.png", index);
        bench_run_command(
            &(BenchCommand){{odiff, old, new, diff, "--threshold", "0"},
                            .status = index % CHANGED_EVERY ? 0 : BENCH_ODIFF_DIFFERENT});
    }
}

static size_t count_in_file(const char *path, const char *text)
{
    GnBuffer file = {0};
    size_t count = 0;
    bench_require(gn_file_read(path, SIZE_MAX, &file, NULL), path);
    for (const char *at = gn_buffer_text(&file); (at = strstr(at, text)); at++) count++;
    gn_buffer_free(&file);
    return count;
}

static void race_peer(BenchCommand *ours, const char *peer, BenchContender theirs)
{
    BenchContender race[] = {{bench_run_command, ours, 0}, theirs};
    bench_race(race, GN_COUNT(race), 3);
    bench_faster("2,000 pictures", race[0].seconds, peer, race[1].seconds, 10);
}

static void race_all(const char *gnista, const char *reg_cli, char *odiff)
{
    BenchCommand few = {{gnista, "diff", "--by-name", "many/old/0", "many/new/0", "--out", "few"},
                        .status = 1};
    BenchCommand many = {{gnista, "diff", "--by-name", "many/old", "many/new", "--out", "all"},
                         .status = 1};
    BenchContender race[] = {{bench_run_command, &many, 0}, {bench_run_command, &few, 0}};
    bench_race(race, GN_COUNT(race), 5);
    bench_within("20,000 pictures", race[0].seconds, "2,000", race[1].seconds, 12);
    bench_note("  peak memory", "%.1f MB, and %.1f MB for 2,000", (double)many.peak_kilobytes / 1e3,
               (double)few.peak_kilobytes / 1e3);
    bench_require(count_in_file("few/junit.xml", "<failure") == COUNT / CHANGED_EVERY,
                  "a change is not in the report");
    /* This is how a PNG starts in base 64. */
    bench_require(count_in_file("few/index.html", "iVBORw0KGgo") >= 2 * COUNT / CHANGED_EVERY,
                  "a change is not pictured");

    BenchCommand reg = {{reg_cli, "many/new/0", "many/old/0", "reg", "--report", "reg.html"},
                        .status = 1};
    if (bench_try_command(&(BenchCommand){.words = {reg_cli, "--version"}}))
        race_peer(&few, "reg-cli", (BenchContender){bench_run_command, &reg, 0});
    else
        bench_note("reg-cli is missing", "see docs/performance.md");
    if (bench_try_command(&(BenchCommand){.words = {odiff, "--version"}}))
        race_peer(&few, "odiff on each pair", (BenchContender){run_odiff_on_each, odiff, 0});
    else
        bench_note("odiff is missing", "see docs/performance.md");
}

int main(void)
{
    char *reg_cli = bench_find_peer("REG_CLI", "reg-cli"),
         *odiff = bench_find_peer("ODIFF", "odiff");
    char *gnista = gn_path_resource("gnista"), *folder = gn_folder_make_temporary(NULL);
    bench_require(folder && chdir(folder) == 0, "no temporary folder");
    make_pictures();
    bench_heading("diff --by-name: pictures of 300x300, 5% of them changed, whole process");
    race_all(gnista, reg_cli, odiff);
    gn_path_remove(folder, NULL);
    free(folder);
    free(gnista);
    free(odiff);
    free(reg_cli);
    return 0;
}
