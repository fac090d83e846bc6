/* Writes a counterexample so that it runs from any working folder. */
#include "capture/explore/counterexample.h"

#include <inttypes.h>
#include <string.h>

#include "capture/golden/ownership.h"
#include "capture/image/png.h"
#include "capture/scenario/move.h"
#include "support/file.h"
#include "support/interrupt.h"
#include "support/path.h"

#define ORIGIN "Found by exploring"
#define ORIGIN_WITHIN 4096
#define COMMENT_COLUMNS 96
#define OUTLINE_COLOR 0xFF00FFu
#define OUTLINE_DISTANCE 2
/* All frames before a hang have come by then. */
#define HANG_PICTURE_SECONDS 1

/* Keeps the blamed frame, or else the last one before it. */
typedef struct Camera {
    GnBlame blame;
    GnImage picture;
} Camera;

static bool wants_picture(void *user, const GnFrame *frame, size_t index)
{
    (void)index;
    const GnBlame *blame = &((const Camera *)user)->blame;
    if (frame->number == blame->frame) return blame->part == 0 || frame->part == blame->part;
    return frame->number == blame->frame - 1 && frame->part == 0;
}

static bool take_picture(void *user, const GnFrame *frame, const GnImage *picture)
{
    Camera *camera = user;
    if (!picture) return true;
    gn_image_free(&camera->picture);
    camera->picture = gn_image_copy(*picture);
    return frame->number != camera->blame.frame || frame->part != camera->blame.part;
}

/* Draws just outside the area, so as to hide none of it; or at the picture's edge. */
static void outline(GnImage picture, GnRect area)
{
    GnRect box =
        gn_rect_clip((GnRect){0, 0, picture.width, picture.height}, area.x - OUTLINE_DISTANCE,
                     area.y - OUTLINE_DISTANCE, area.x + area.w + OUTLINE_DISTANCE,
                     area.y + area.h + OUTLINE_DISTANCE);
    GnRect inside = {box.x + 1, box.y + 1, box.w - 2, box.h - 2};
    for (int32_t y = box.y; y < box.y + box.h; y++) {
        for (int32_t x = box.x; x < box.x + box.w; x++) {
            if (!gn_rect_contains(inside, x, y))
                picture.pixels[(size_t)y * (size_t)picture.width + (size_t)x] = OUTLINE_COLOR;
        }
    }
}

static GnImage photograph(const GnCounterexample *example, GnRunSpec spec)
{
    GnSize window = example->trial.settings.window;
    Camera camera = {example->ending.blame,
                     gn_image_make(window.width, window.height, GN_WINDOW_COLOR)};
    if (example->ending.kind == GN_ENDING_HANG && spec.timeout_seconds > HANG_PICTURE_SECONDS)
        spec.timeout_seconds = HANG_PICTURE_SECONDS;
    gn_trial_run(&spec, &example->trial, &(GnProbe){&camera, .wants_picture = wants_picture},
                 &(GnListener){&camera, .frame = take_picture});
    if (!gn_rect_empty(camera.blame.area)) outline(camera.picture, camera.blame.area);
    return camera.picture;
}

/* Whatever the text holds stays within the comment. */
static void add_comment(GnBuffer *out, const char *text)
{
    while (*text) {
        size_t length = strcspn(text, "\r\n");
        for (size_t cut = COMMENT_COLUMNS; length > COMMENT_COLUMNS && cut > 0; cut--) {
            if (text[cut] == ' ') length = cut;
        }
        gn_buffer_format(out, "# ");
        for (size_t i = 0; i < length; i++) {
            bool plain = (unsigned char)text[i] >= ' ' || text[i] == '\t';
            gn_buffer_add(out, plain ? text + i : "?", 1);
        }
        gn_buffer_format(out, "\n");
        text += length + (text[length] != '\0');
    }
}

static bool format(const GnCounterexample *example, const GnRunSpec *spec, const char *game,
                   GnBuffer *out, GnError *err)
{
    const char *name = gn_path_name(spec->scenario->path);
    char *folder = gn_path_folder(example->stem), *origin;
    GnScenarioPaths paths = {0};
    bool ok = gn_folder_make(folder, err) &&
              gn_scenario_move(spec->scenario, (GnFoundPaths){game, spec->program, spec->files},
                               folder, &paths, err);
    if (example->seed == GN_NO_SEED)
        origin = gn_heap_format(ORIGIN " %s, with nothing added.", name);
    else
        origin = gn_heap_format(ORIGIN " %s, seed %" PRId64 ".", name, example->seed);
    add_comment(out, gn_ending_text(&example->ending, NULL).message);
    add_comment(out, origin);
    if (ok) gn_scenario_format(spec->scenario, &example->trial, &paths, out);
    free(origin);
    free(folder);
    gn_scenario_paths_free(&paths);
    return ok;
}

bool gn_counterexample_save(GnCounterexample *example, const GnRunSpec *spec, const char *game,
                            GnError *err)
{
    GnImage picture = photograph(example, *spec);
    char *scenario_path = gn_heap_format("%s.scn", example->stem);
    char *picture_path = gn_heap_format("%s.png", example->stem);
    bool cut_short = gn_interrupted(), ok = true;
    GnBuffer text = {0};
    if (!cut_short || !example->is_saved) {
        ok = format(example, spec, game, &text, err) &&
             gn_file_save(scenario_path, gn_buffer_bytes(&text), err) &&
             (cut_short ? gn_path_remove(picture_path, err)
                        : gn_png_write(picture_path, picture, err));
        example->is_saved = ok;
    }
    gn_buffer_free(&text);
    gn_image_free(&picture);
    free(scenario_path);
    free(picture_path);
    return ok;
}

bool gn_counterexample_may_save(const char *stem)
{
    char *scenario = gn_heap_format("%s.scn", stem), *picture = gn_heap_format("%s.png", stem);
    bool is_free = !gn_path_is_taken(scenario) && !gn_path_is_taken(picture);
    bool may = is_free || gn_file_is_signed(scenario, "\n# " ORIGIN, ORIGIN_WITHIN);
    free(picture);
    free(scenario);
    return may;
}
