/* Writing and comparing PNGs of the example games' frames, and making clips of them. */
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "capture/image/png.h"
#include "support/file.h"
#include "support/path.h"
#include "support/process.h"
#include "tests/bench/measure.h"
#include "tests/bench/outside.h"

static const char *gnista;

typedef struct Encoding {
    GnImage image;
    GnBuffer file;
} Encoding;

static void encode_ours(void *user)
{
    Encoding *encoding = user;
    gn_buffer_truncate(&encoding->file, 0);
    gn_png_encode(encoding->image, &encoding->file);
}

static void encode_libpng(void *user)
{
    Encoding *encoding = user;
    gn_buffer_truncate(&encoding->file, 0);
    bench_encode_libpng(encoding->image, &encoding->file);
}

static void write_scenario(const char *game, int32_t frames)
{
    char *name = gn_heap_format("games/%s.so", game), *path = gn_path_resource(name);
    GnBuffer text = {0};
    gn_buffer_format(&text, "game \"%s\"\nwindow 1024 752\nframes %d\nat frame 10 key right down\n",
                     path, frames);
    bench_require(gn_file_write("a.scn", gn_buffer_bytes(&text), NULL), "a.scn");
    gn_buffer_free(&text);
    free(path);
    free(name);
}

/* Leaves frame 100 in the working folder. */
static GnImage capture(const char *game)
{
    GnImage image;
    write_scenario(game, 101);
    bench_run_command(
        &(BenchCommand){.words = {gnista, "run", "a.scn", "--png", "100", "--out", "."}});
    bench_require(gn_png_read("000100.png", &image, NULL), game);
    return image;
}

/* Frees the picture. */
static void race_encoders(const char *work, GnImage image)
{
    Encoding ours = {.image = image}, theirs = {.image = image};
    BenchContender race[] = {{encode_ours, &ours, 0}, {encode_libpng, &theirs, 0}};
    bench_race(race, GN_COUNT(race), 31);
    GnImage read;
    bench_require(gn_png_decode(work, gn_buffer_bytes(&ours.file), &read, NULL) &&
                      memcmp(read.pixels, image.pixels, gn_image_area(image) * 4) == 0,
                  "the PNG holds other pixels");
    bench_faster(work, race[0].seconds, "libpng's defaults", race[1].seconds, 10);
    double ratio = (double)ours.file.size / (double)theirs.file.size;
    bench_note("  its size", "%zu bytes, %.2fx libpng's   (at most 1.1: %s)", ours.file.size, ratio,
               ratio <= 1.1 ? "met" : "MISSED");
    gn_buffer_free(&ours.file);
    gn_buffer_free(&theirs.file);
    gn_image_free(&read);
    gn_image_free(&image);
}

/* A tint that deepens down the picture gives it more colours than a palette holds. */
static GnImage tinted(GnImage image)
{
    for (size_t i = 0; i < gn_image_area(image); i++)
        image.pixels[i] ^= (uint32_t)(i / (size_t)image.width / 8);
    return image;
}

static void save(const char *path, void (*encode)(void *user), GnImage image)
{
    Encoding encoding = {.image = image};
    encode(&encoding);
    bench_require(gn_file_write(path, gn_buffer_bytes(&encoding.file), NULL), path);
    gn_buffer_free(&encoding.file);
}

/* Both write a picture of the difference, if there is one. */
static void race_odiff(const char *odiff, const char *work, const char *other, double target)
{
    bool same = strcmp(other, "copy.png") == 0;
    BenchCommand ours = {{gnista, "diff", "a.png", other, "--out", "."}, !same, 0};
    BenchCommand theirs = {{odiff, "a.png", other, "odiff.png", "--threshold", "0"},
                           same ? 0 : BENCH_ODIFF_DIFFERENT,
                           0};
    BenchContender race[] = {{bench_run_command, &ours, 0}, {bench_run_command, &theirs, 0}};
    bench_race(race, GN_COUNT(race), 41);
    bench_faster(work, race[0].seconds, "odiff", race[1].seconds, target);
}

static void bench_comparing(const char *odiff)
{
    bench_heading("Comparing two PNG files of 1024x752, whole process");
    if (!bench_try_command(&(BenchCommand){.words = {odiff, "--version"}})) {
        bench_note("odiff is missing", "`npm install odiff-bin`, and set ODIFF to its native "
                                       "binary, node_modules/@odiff/*/odiff");
        return;
    }
    static const struct {
        void (*encode)(void *user);
        const char *different, *identical;
    } sources[] = {{encode_libpng, "libpng's files, different", "libpng's files, identical"},
                   {encode_ours, "gnista's files, different", "gnista's files, identical"}};
    for (size_t i = 0; i < GN_COUNT(sources); i++) {
        GnImage image = capture("swarm");
        save("a.png", sources[i].encode, image);
        save("copy.png", sources[i].encode, image);
        for (size_t at = 0; at < 32 * 32; at++)
            image.pixels[(300 + at / 32) * 1024 + 500 + at % 32] ^= 0x808080;
        save("b.png", sources[i].encode, image);
        gn_image_free(&image);
        race_odiff(odiff, sources[i].different, "b.png", 1.5);
        race_odiff(odiff, sources[i].identical, "copy.png", 0);
    }
}

static void bench_cores(void)
{
    BenchCommand all = {.words = {gnista, "run", "a.scn", "--png", "all", "--out", "all"}};
    BenchCommand one = {
        .words = {"taskset", "-c", "0", gnista, "run", "a.scn", "--png=all", "--out=all"}};
    BenchContender race[] = {{bench_run_command, &all, 0}, {bench_run_command, &one, 0}};
    write_scenario("swarm", 200);
    bench_race(race, GN_COUNT(race), 5);
    char *work = gn_heap_format("--png all, 200 frames, %zu cores", gn_processor_count());
    bench_faster(work, race[0].seconds, "one core", race[1].seconds, 0);
    free(work);
}

static void bench_clip(const char *option)
{
    BenchCommand brief = {.words = {gnista, "run", "a.scn", option, "clip"}}, lengthy = brief;
    write_scenario("swarm", 100);
    bench_run_command(&brief);
    write_scenario("swarm", 1000);
    double start = bench_now();
    bench_run_command(&lengthy);
    bench_note(option, "%9.3f ms a frame; peak memory %ld MB for 100 frames, %ld MB for 1,000",
               bench_now() - start, brief.peak_kilobytes / 1000, lengthy.peak_kilobytes / 1000);
}

int main(void)
{
    char *odiff = bench_find_peer("ODIFF", "odiff"), *command = gn_path_resource("gnista");
    char *folder = gn_folder_make_temporary(NULL);
    bench_require(folder && chdir(folder) == 0, "no temporary folder");
    gnista = command;

    /* First, since a child's peak memory starts from this process's own. */
    bench_heading("Clips of swarm at 1024x752");
    bench_clip("--gif");
    bench_clip("--apng");
    bench_heading("Writing a 1024x752 frame as PNG");
    race_encoders("swarm", capture("swarm"));
    race_encoders("bounce", capture("bounce"));
    race_encoders("swarm, tinted past 256 colours", tinted(capture("swarm")));
    bench_cores();
    bench_comparing(odiff);

    gn_path_remove(folder, NULL);
    free(folder);
    free(command);
    free(odiff);
    return 0;
}
