/* Declared values and frames arrive in the order in which they happened, so each expectation is
 * judged as its frame goes by. */
#include "capture/run/demands.h"

#include <inttypes.h>
#include <string.h>

#include "support/nearest.h"

#define NAMED_LIMIT 5
/* A game could make up names for ever. Past this many, only those that are expected are kept. */
#define REMEMBERED_NAME_LIMIT 1024

static bool is_awaited(const GnDemandJudge *judge, const char *name)
{
    const GnDemands *demands = &judge->spec->plan->demands;
    for (size_t i = judge->next; i < demands->expectation_count; i++) {
        if (strcmp(demands->expectations[i].name, name) == 0) return true;
    }
    return false;
}

void gn_demands_hear(GnDemandJudge *judge, const char *name, int64_t value)
{
    if (judge->next == judge->spec->plan->demands.expectation_count) return;
    if (judge->values.count < REMEMBERED_NAME_LIMIT || gn_declared_find(&judge->values, name) ||
        is_awaited(judge, name))
        gn_declared_set(&judge->values, name, value);
}

/* Counts a demand that is not met. If it is to be named, starts its line and returns the text. */
static GnBuffer *complain(GnDemandJudge *judge, GnPlace place)
{
    if (judge->unmet_count == 0) judge->first_line = gn_place_own_line(place);
    if (++judge->unmet_count > NAMED_LIMIT) return NULL;
    gn_buffer_format(&judge->complaints,
                     "%s:%d:1: ", place.path ? place.path : judge->spec->scenario->path,
                     place.line);
    return &judge->complaints;
}

static void explain_undeclared(const GnDemandJudge *judge, const char *name, GnBuffer *text)
{
    GnNearest nearest = {.word = name};
    for (size_t i = 0; i < judge->values.count; i++)
        gn_nearest_offer(&nearest, judge->values.items[i].name);
    gn_buffer_format(text, "the game has not declared '%s'", name);
    if (gn_nearest_is_close(&nearest))
        gn_buffer_format(text, "; did you mean '%s'?\n", nearest.best);
    else
        gn_buffer_format(text, "; `gnista run --declared` prints what it declares\n");
}

static void judge_one(GnDemandJudge *judge, const GnExpectation *expectation, bool is_reached)
{
    const GnDeclared *declared = gn_declared_find(&judge->values, expectation->name);
    if (is_reached && !judge->spec->host->sees_declared) {
        judge->unchecked_count++;
        return;
    }
    if (is_reached && declared && gn_expectation_holds(expectation, declared->value)) return;
    GnBuffer *text = complain(judge, expectation->place);
    if (!text) return;
    gn_buffer_format(text, "`");
    gn_expectation_format(expectation, text);
    gn_buffer_format(text, "` does not hold: ");
    if (!is_reached)
        gn_buffer_format(text, "that frame never came\n");
    else if (declared)
        gn_buffer_format(text, "%s is %" PRId64 "\n", declared->name, declared->value);
    else
        explain_undeclared(judge, expectation->name, text);
}

void gn_demands_pass_frame(GnDemandJudge *judge, int64_t frame)
{
    const GnDemands *demands = &judge->spec->plan->demands;
    while (judge->next < demands->expectation_count &&
           demands->expectations[judge->next].frame <= frame) {
        const GnExpectation *expectation = &demands->expectations[judge->next++];
        judge_one(judge, expectation, expectation->frame == frame);
    }
}

static void judge_exit(GnDemandJudge *judge, const GnEnding *ending)
{
    const GnPlan *plan = judge->spec->plan;
    int64_t code = plan->settings.exit_code;
    if (!plan->demands.exit_place.line || (ending->has_exited && ending->exit_code == code)) return;
    GnBuffer *text = complain(judge, plan->demands.exit_place);
    if (!text) return;
    gn_buffer_format(text, "the program should exit with code %" PRId64 ", but ", code);
    if (ending->has_exited)
        gn_buffer_format(text, "it exited with code %" PRId64 "\n", ending->exit_code);
    else
        gn_buffer_format(text, "it was still running\n");
}

void gn_demands_pass_end(GnDemandJudge *judge, const GnRunResult *result)
{
    judge_exit(judge, &result->ending);
    gn_demands_pass_frame(judge, GN_AT_END);
    if (judge->unmet_count > NAMED_LIMIT)
        gn_buffer_format(&judge->complaints, "and %zu more do not hold\n",
                         judge->unmet_count - NAMED_LIMIT);
}

void gn_demands_free(GnDemandJudge *judge)
{
    gn_declared_free(&judge->values);
    gn_buffer_free(&judge->complaints);
}
