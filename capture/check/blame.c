/* The last draw on a pixel is often innocent: it is the background that a moved sprite has bared,
 * or a shade that lies over everything. So where the old build is at hand, the pixel's two
 * histories are read together, and the blame goes to the first draw at which they part. */
#include "capture/check/blame.h"

#include "capture/check/history.h"

#define DRAWS_SHOWN 8

static const GnPixelChange *first_departure(const GnPixelChanges *old, const GnPixelChanges *now)
{
    size_t at = 0;
    while (at < old->count && at < now->count && old->items[at].after == now->items[at].after) at++;
    /* With fewer draws than before, one that used to cover the pixel is gone. */
    const GnPixelChanges *longer = old->count > now->count ? old : now;
    return at < longer->count ? &longer->items[at] : NULL;
}

void gn_blame(const GnRunSpec *spec, const GnRunSpec *old_build, const GnPair *pair,
              GnVerdict *verdict)
{
    int32_t x = pair->difference.first_x, y = pair->difference.first_y;
    GnPixelChanges old = {0}, now = {0};
    GnError ignored;
    gn_pixel_history(
        spec, &(GnPixelQuestion){&verdict->run.frames.items[pair->actual], x, y, DRAWS_SHOWN, &now},
        &verdict->text, &ignored);
    if (old_build && now.count > 0) {
        GnRunSpec old_spec = *old_build;
        GnBuffer unused = {0};
        old_spec.scripts = spec->scripts;
        gn_pixel_history(
            &old_spec, &(GnPixelQuestion){&verdict->expected.items[pair->expected], x, y, 0, &old},
            &unused, &ignored);
        gn_buffer_free(&unused);
    }
    const GnPixelChange *blamed = old.count > 0 ? first_departure(&old, &now) : NULL;
    if (!blamed && now.count > 0) blamed = &now.items[now.count - 1];
    if (blamed) {
        verdict->source_file = gn_heap_format("%s", blamed->file);
        verdict->source_line = blamed->line;
    }
    gn_pixel_changes_free(&old);
    gn_pixel_changes_free(&now);
}
