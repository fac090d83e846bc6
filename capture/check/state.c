/* The baseline's declarations are noted first; the current build's are held against them as they
 * come. Only names that both builds declare are compared, so declaring more is no change. */
#include "capture/check/state.h"

#include <inttypes.h>
#include <string.h>

#include "capture/rules/rules.h"
#include "core/crc32.h"

typedef struct Declaration {
    int64_t frame, value;
    uint32_t name; /* Its CRC-32. */
    bool compared;
} Declaration;

typedef struct Witness {
    GN_LIST(Declaration) noted;
    size_t next; /* The first one that is neither compared nor of an earlier frame. */
    int64_t frame, last_frame;
    size_t declared_count, compared_count;
    GnBuffer parting;
} Witness;

static bool count_frame(void *user, const GnFrame *frame, const GnImage *picture)
{
    (void)picture;
    Witness *witness = user;
    witness->frame = frame->number + (frame->part == 0);
    return witness->frame <= witness->last_frame && witness->parting.size == 0;
}

static void note(void *user, const char *name, int64_t value)
{
    Witness *witness = user;
    gn_list_push(&witness->noted, (Declaration){witness->frame, value, gn_name_key(name), false});
}

static void compare(void *user, const char *name, int64_t value)
{
    Witness *witness = user;
    Declaration *noted = witness->noted.items;
    size_t count = witness->noted.count;
    uint32_t key = gn_name_key(name);
    witness->declared_count++;
    while (witness->next < count &&
           (noted[witness->next].frame < witness->frame || noted[witness->next].compared))
        witness->next++;
    for (size_t i = witness->next; i < count && noted[i].frame == witness->frame; i++) {
        if (noted[i].compared || noted[i].name != key) continue;
        noted[i].compared = true;
        witness->compared_count++;
        if (noted[i].value != value && witness->parting.size == 0)
            gn_buffer_format(&witness->parting,
                             "at frame %" PRId64 ", %s is %" PRId64 ", and was %" PRId64,
                             witness->frame, name, value, noted[i].value);
        return;
    }
}

static void replay(const GnRunSpec *spec, Witness *witness,
                   void (*declared)(void *, const char *, int64_t))
{
    witness->frame = 0;
    GnRunResult result = gn_run_with_rules(
        spec, NULL, &(GnListener){.user = witness, .frame = count_frame, .declared = declared});
    gn_run_result_free(&result);
}

void gn_state_compare(const GnRunSpec *baseline, const GnRunSpec *current, int64_t frame,
                      GnBuffer *out)
{
    Witness witness = {.last_frame = frame};
    replay(baseline, &witness, note);
    replay(current, &witness, compare);
    if (witness.parting.size > 0)
        gn_buffer_format(out, "the simulation diverged from the baseline: %s\n",
                         witness.parting.data);
    else if (witness.compared_count > 0)
        gn_buffer_format(
            out,
            "only the drawing diverged: the declared state is the baseline's as far as "
            "frame %" PRId64 "\n",
            frame);
    else if (witness.declared_count + witness.noted.count > 0)
        gn_buffer_format(out, "the two builds declare no state in common\n");
    gn_buffer_free(&witness.parting);
    free(witness.noted.items);
}
