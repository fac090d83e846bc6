#include "capture/check/sound_change.h"

static void offer_block(void *user, const GnCardBlock *block)
{
    gn_sound_excerpt_offer(user, block);
}

/* The run need go no further than the excerpt. */
static void listen_to(const GnRunSpec *whole, GnSoundExcerpt *excerpt)
{
    GnPlan plan = gn_plan_copy(whole->plan);
    double end = gn_sound_seconds(excerpt->first_block + GN_EXCERPT_BLOCKS + 1);
    int64_t limit = plan.settings.tick_limit > 0 ? plan.settings.tick_limit : GN_COUNT_LIMIT;
    plan.settings.tick_limit = gn_clamp64((int64_t)(end * GN_TICKS_PER_SECOND), 1, limit);
    GnRunSpec spec = gn_run_replanned(whole, &plan);
    GnRunResult result = gn_run(&spec, NULL, &(GnListener){excerpt, .played = offer_block});
    gn_run_result_free(&result);
    gn_plan_free(&plan);
}

static void keep_side(GnVerdict *verdict, const GnExcerptSide *side, const char *folder,
                      const char *name)
{
    GnBuffer wav = {0};
    gn_excerpt_side_format(side, &wav);
    if (gn_verdict_keep_file(verdict, folder, name, gn_buffer_bytes(&wav)))
        gn_buffer_format(&verdict->text, "%s/%s has %.1f s of the %s sound, from %.3f s on\n",
                         folder, name, gn_sound_seconds(GN_EXCERPT_BLOCKS),
                         side == &verdict->sound->actual ? "actual" : "expected",
                         gn_sound_seconds(verdict->sound->first_block));
    gn_buffer_free(&wav);
}

void gn_sound_change_explain(const GnRunSpec *spec, const GnRunSpec *baseline, const char *folder,
                             GnVerdict *verdict)
{
    const GnBuffer *expected = gn_attachment_find(&verdict->expected_attachments, GN_SOUND_FILE);
    const GnBuffer *actual = gn_attachment_find(&verdict->run.attachments, GN_SOUND_FILE);
    if (!expected || !actual || verdict->run.result.status != GN_STATUS_OK) return;
    GnSoundExcerpt *excerpt =
        gn_sound_excerpt_make(gn_buffer_text(expected), gn_buffer_text(actual));
    if (!excerpt) return;
    verdict->sound = excerpt;
    listen_to(spec, excerpt);
    if (baseline && !gn_excerpt_side_is_whole(&excerpt->expected)) listen_to(baseline, excerpt);

    if (gn_excerpt_side_is_whole(&excerpt->actual))
        keep_side(verdict, &excerpt->actual, folder, GN_ACTUAL_SOUND_FILE);
    if (gn_excerpt_side_is_whole(&excerpt->expected))
        keep_side(verdict, &excerpt->expected, folder, GN_EXPECTED_SOUND_FILE);
    else
        gn_buffer_format(&verdict->text,
                         "the golden has only the hashes of its sound; to hear it, use "
                         "--baseline-rev REV or --baseline PATH\n");
}
