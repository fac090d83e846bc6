/* Both routes first make a verdict that holds the new frames with their pictures. */
#include "capture/check/accept.h"

#include <string.h>

#include "capture/check/check.h"
#include "capture/check/repeat.h"
#include "capture/golden/golden.h"
#include "capture/golden/stills.h"
#include "support/interrupt.h"
#include "support/path.h"

#define VARIANT_LENGTH_LIMIT 63

char *gn_variant_root(const char *root, const char *variant)
{
    char *clean = gn_path_clean(root);
    const char *name = gn_path_name(clean);
    bool has_name = strcmp(name, ".") != 0 && strcmp(name, "..") != 0;
    char *named = has_name ? gn_heap_format("%s", clean) : gn_path_resolve(clean);
    char *beside = gn_heap_format("%s.%s", named, variant);
    free(named);
    free(clean);
    return beside;
}

const char *gn_variant_fault(const char *name)
{
    size_t length =
        strspn(name, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+.");
    if (length == 0 || name[length] != '\0')
        return "a variant's name has ASCII letters, digits, _, -, + and . only";
    return length > VARIANT_LENGTH_LIMIT ? "a variant's name has at most 63 characters" : NULL;
}

GnGoldenPlace gn_golden_place(const char *root, const char *variant, const char *name)
{
    char *other = variant ? gn_variant_root(root, variant) : NULL;
    GnGoldenPlace place = {gn_path_join(root, name), other ? gn_path_join(other, name) : NULL};
    free(other);
    return place;
}

const char *gn_golden_place_source(const GnGoldenPlace *place)
{
    bool in_variant = place->variant && gn_path_has_file(place->variant, GN_GOLDEN_MANIFEST);
    return in_variant ? place->variant : place->usual;
}

const char *gn_golden_place_target(const GnGoldenPlace *place)
{
    return place->variant ? place->variant : place->usual;
}

uint64_t gn_golden_place_fingerprint(const GnGoldenPlace *place)
{
    const char *folder = gn_golden_place_source(place);
    char *path = gn_path_join(folder, GN_GOLDEN_MANIFEST);
    GnManifest frames;
    GnAttachments attachments = {0};
    GnError ignored;
    if (gn_manifest_read(path, &frames, &ignored))
        gn_attachments_read(folder, &attachments, &ignored);
    uint64_t print = gn_golden_fingerprint(&frames, &attachments);
    gn_attachments_free(&attachments);
    gn_manifest_free(&frames);
    free(path);
    return print;
}

void gn_golden_place_free(GnGoldenPlace *place)
{
    free(place->usual);
    free(place->variant);
}

static GnStatus refuse(GnStatus status, const char *why, GnBuffer *text)
{
    gn_buffer_format(text, "%s\n", why);
    return status;
}

static bool passes_as_usual(const GnAccept *accept, GnVerdict *verdict)
{
    GnManifest frames;
    GnAttachments attachments;
    GnError ignored;
    verdict->tolerance = accept->exact ? (GnTolerance){0} : accept->tolerance;
    bool passes = gn_golden_read(accept->place->usual, accept->keep_all, &frames, &attachments,
                                 &verdict->pictures, &ignored) == GN_STATUS_OK &&
                  gn_verdict_agree(verdict, &frames, &attachments, &verdict->run, NULL, NULL);
    gn_attachments_free(&attachments);
    gn_manifest_free(&frames);
    return passes;
}

static void note_scenario(const char *scenario, const char *golden, GnAttachments *attachments)
{
    char *way = gn_path_from(golden, scenario);
    char *note = gn_heap_format(GN_SCENARIO_NOTE_HEADER "%s\n", way);
    gn_attachment_set(attachments, GN_SCENARIO_NOTE, (GnBytes){(uint8_t *)note, strlen(note)});
    free(note);
    free(way);
}

static GnStatus store(const GnAccept *accept, GnVerdict *verdict, GnStrings *changed,
                      GnBuffer *text)
{
    const char *folder = gn_golden_place_target(accept->place);
    GnError err;
    bool ok = true;
    if (gn_interrupted()) return GN_STATUS_OK;
    if (accept->place->variant && passes_as_usual(accept, verdict)) {
        if (!gn_golden_exists(folder)) return GN_STATUS_OK;
        ok = gn_golden_remove(folder, GN_GOLDEN_MANIFEST, &err);
        if (ok) gn_list_push(changed, gn_heap_format("removed, since the usual golden passes"));
    } else {
        if (accept->noted_scenario)
            note_scenario(accept->noted_scenario, folder, &verdict->run.attachments);
        /* Otherwise the next check would take the golden for its own evidence, and clear it. */
        gn_evidence_clear(folder);
        ok = accept->is_captured || gn_stills_remove(folder, false, &err);
        GnGoldenContents contents = {&verdict->run.frames, &verdict->run.attachments,
                                     &verdict->pictures, accept->keep_all, accept->is_captured};
        ok = ok && gn_golden_save(folder, &contents, changed, &err);
    }
    return ok ? GN_STATUS_OK : refuse(GN_STATUS_BAD_INPUT, err.message, text);
}

static GnStatus confirm(const GnRunSpec *spec, GnVerdict *verdict, const char *out, GnBuffer *text)
{
    GnWantedPictures wanted = {0};
    gn_want_golden_pictures(&wanted, &verdict->run.frames, spec->scenario->keep_all,
                            &verdict->pictures);
    gn_buffer_truncate(&verdict->text, 0);
    GnStatus status = gn_repeat(spec, verdict, &wanted, out);
    if (status != GN_STATUS_OK)
        gn_buffer_format(text, "%s: %s", spec->scenario->path, gn_buffer_text(&verdict->text));
    free(wanted.items);
    return status;
}

GnStatus gn_accept(const GnAccept *accept, const GnRunSpec *spec, const char *out,
                   GnStrings *changed, GnBuffer *text)
{
    GnVerdict verdict = {.tolerance = accept->tolerance};
    gn_check_once(spec, gn_golden_place_source(accept->place), &verdict);
    const GnTranscript *run = &verdict.run;
    bool passed = verdict.status == GN_STATUS_OK;
    bool is_exact = passed && verdict.tolerated_count == 0;
    bool is_outline = run->frame_count > run->frames.count;
    bool wants_golden = !spec->scenario->has_no_golden;

    GnStatus status = run->result.status;
    if (status != GN_STATUS_OK)
        gn_transcript_format_failure(run, text);
    else if (!wants_golden)
        gn_buffer_format(text, "it passes, and keeps no golden\n");
    else if (run->result.frame == 0)
        status =
            refuse(GN_STATUS_BAD_INPUT, "the run has no frames, so it would check nothing", text);
    else if (verdict.unrepeatable)
        status = refuse(verdict.status, gn_buffer_text(&verdict.text), text);
    else if (!passed || (accept->exact && !is_exact))
        status = confirm(spec, &verdict, out, text);
    gn_transcript_format_warnings(run, text);
    /* A golden that passes exactly is still tidied: `keep all` may have been dropped. */
    if (status == GN_STATUS_OK && wants_golden && !is_outline &&
        (!passed || is_exact || accept->exact))
        status = store(accept, &verdict, changed, text);
    gn_verdict_free(&verdict);
    return status;
}

GnStatus gn_accept_evidence(const GnAccept *accept, const char *evidence, uint64_t print,
                            GnStrings *changed, GnBuffer *text)
{
    GnVerdict verdict = {0};
    GnTranscript *run = &verdict.run;
    GnError err;
    bool ok = gn_golden_read(evidence, accept->keep_all, &run->frames, &run->attachments,
                             &verdict.pictures, &err) == GN_STATUS_OK &&
              (run->frames.count > 0 || gn_fail(&err, "%s: there are no frames", evidence)) &&
              (print == 0 || print == gn_golden_fingerprint(&run->frames, &run->attachments) ||
               gn_fail(&err, "%s: these are not the frames that the report lists", evidence));
    GnStatus status = ok ? store(accept, &verdict, changed, text)
                         : refuse(GN_STATUS_BAD_INPUT, err.message, text);
    gn_verdict_free(&verdict);
    return status;
}
