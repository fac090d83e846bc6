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

typedef struct Name {
    uint32_t key;
    int64_t frame; /* Where it was first met. */
    char *text;
} Name;

typedef GN_LIST(Name) Names;

typedef struct Witness {
    GN_LIST(Declaration) noted;
    size_t next; /* The first one that is neither compared nor of an earlier frame. */
    int64_t frame;
    size_t compared_count;
    Names names[2];  /* Those of the baseline, and of the current build. */
    Names unmatched; /* Names that the current build declared where the baseline did not. */
    GnBuffer parting;
} Witness;

static const Name *find_name(const Names *names, uint32_t key)
{
    for (size_t i = 0; i < names->count; i++) {
        if (names->items[i].key == key) return &names->items[i];
    }
    return NULL;
}

static void add_name(Names *names, const char *text, int64_t frame)
{
    uint32_t key = gn_name_key(text);
    if (!find_name(names, key)) gn_list_push(names, (Name){key, frame, gn_heap_format("%s", text)});
}

static void free_names(Names *names)
{
    for (size_t i = 0; i < names->count; i++) free(names->items[i].text);
    free(names->items);
}

static bool count_frame(void *user, const GnFrame *frame, const GnImage *picture)
{
    (void)picture;
    Witness *witness = user;
    witness->frame = frame->number + (frame->part == 0);
    return witness->parting.size == 0;
}

static void note(void *user, const char *name, int64_t value)
{
    Witness *witness = user;
    add_name(&witness->names[0], name, witness->frame);
    gn_list_push(&witness->noted, (Declaration){witness->frame, value, gn_name_key(name), false});
}

static void compare(void *user, const char *name, int64_t value)
{
    Witness *witness = user;
    Declaration *noted = witness->noted.items;
    size_t count = witness->noted.count;
    uint32_t key = gn_name_key(name);
    add_name(&witness->names[1], name, witness->frame);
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
    add_name(&witness->unmatched, name, witness->frame);
}

/* A name that both builds know, and that one declares where the other does not. */
static void find_unmatched(Witness *witness)
{
    Name first = {.frame = INT64_MAX};
    bool is_missing = false;
    for (size_t i = 0; i < witness->unmatched.count; i++) {
        const Name *name = &witness->unmatched.items[i];
        if (name->frame < first.frame && find_name(&witness->names[0], name->key)) first = *name;
    }
    for (size_t i = 0; i < witness->noted.count; i++) {
        const Declaration *noted = &witness->noted.items[i];
        if (noted->compared || noted->frame >= first.frame) continue;
        const Name *name = find_name(&witness->names[1], noted->name);
        if (name) first = (Name){name->key, noted->frame, name->text};
        is_missing |= name != NULL;
    }
    if (first.text)
        gn_buffer_format(&witness->parting, "at frame %" PRId64 ", %s is %s", first.frame,
                         first.text,
                         is_missing ? "not declared, and was" : "declared, and was not");
}

/* Returns whether the run came to its own end, and a good one. */
static bool replay(const GnRunSpec *spec, Witness *witness,
                   void (*declared)(void *, const char *, int64_t))
{
    witness->frame = 0;
    GnRunResult result = gn_run_with_rules(
        spec, NULL, &(GnListener){.user = witness, .frame = count_frame, .declared = declared});
    gn_run_result_free(&result);
    return result.status == GN_STATUS_OK && !result.was_stopped;
}

void gn_state_compare(const GnRunSpec *baseline, const GnRunSpec *current, GnBuffer *out)
{
    Witness witness = {0};
    bool whole = replay(baseline, &witness, note);
    whole &= replay(current, &witness, compare);
    if (whole && witness.parting.size == 0) find_unmatched(&witness);
    if (witness.parting.size > 0)
        gn_buffer_format(out, "the simulation diverged from the baseline: %s\n",
                         witness.parting.data);
    else if (whole && witness.compared_count > 0)
        gn_buffer_format(
            out, "only the drawing diverged: the declared state is the baseline's to the end\n");
    else if (whole && witness.names[0].count + witness.names[1].count > 0)
        gn_buffer_format(out, "the two builds declare no state in common\n");
    gn_buffer_free(&witness.parting);
    free(witness.noted.items);
    free_names(&witness.names[0]);
    free_names(&witness.names[1]);
    free_names(&witness.unmatched);
}
