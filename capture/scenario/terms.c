/* A scenario keeps its terms as lines, weakest first, so a test's terms are the lines that concern
 * it, each laid over those before. */
#include "capture/scenario/scenario.h"

#include <fnmatch.h>
#include <string.h>

#include "support/path.h"

const char *const gn_term_names[GN_TERM_KIND_COUNT] = {"tolerance", "ignore", "allow",
                                                       "known-failure", "skip"};

/* A star matches slashes too, so a leading pair of them only needs to match no folder as well. */
static bool path_matches(const char *pattern, const char *path)
{
    if (strncmp(pattern, "./", 2) == 0) pattern += 2;
    return fnmatch(pattern, path, 0) == 0 ||
           (strncmp(pattern, "**/", 3) == 0 && fnmatch(pattern + 3, path, 0) == 0);
}

bool gn_term_matches(const GnTerm *term, const char *still)
{
    size_t suffix = gn_path_has_suffix(still, ".png") ? strlen(".png") : 0;
    char *stem = gn_heap_format("%.*s", (int)(strlen(still) - suffix), still);
    bool matches = path_matches(term->pattern, still) || path_matches(term->pattern, stem);
    free(stem);
    return matches;
}

void gn_terms_apply(GnTerms *terms, const GnTerm *term)
{
    GnTolerance *tolerance = &terms->tolerance;
    switch (term->kind) {
    case GN_TERM_TOLERANCE: tolerance->channel = term->channel; break;
    case GN_TERM_IGNORE:
        if (tolerance->ignored_count < GN_IGNORED_LIMIT)
            tolerance->ignored[tolerance->ignored_count++] = term->area;
        break;
    case GN_TERM_ALLOW:
        tolerance->allow = gn_allowance_overlay(tolerance->allow, term->allow);
        break;
    case GN_TERM_KNOWN_FAILURE: terms->known_failure = term->why; break;
    default: terms->skip = term->why; break;
    }
}

GnTerms gn_scenario_terms(const GnScenario *scenario, const char *still,
                          const GnTolerance *defaults)
{
    GnTerms terms = {0};
    if (defaults) terms.tolerance = *defaults;
    for (size_t i = 0; i < scenario->terms.count; i++) {
        const GnTerm *term = &scenario->terms.items[i];
        if (!term->pattern && term->kind == GN_TERM_ALLOW) terms.tolerance.allow = (GnAllowance){0};
    }
    for (size_t i = 0; i < scenario->terms.count; i++) {
        const GnTerm *term = &scenario->terms.items[i];
        if (!term->pattern || (still && gn_term_matches(term, still))) gn_terms_apply(&terms, term);
    }
    return terms;
}

void gn_term_format(const GnTerm *term, GnBuffer *out)
{
    if (term->pattern) {
        gn_buffer_format(out, "for ");
        gn_words_quote(out, term->pattern);
        gn_buffer_format(out, " ");
    }
    gn_buffer_format(out, "%s", gn_term_names[term->kind]);
    GnRect area = term->area;
    switch (term->kind) {
    case GN_TERM_TOLERANCE: gn_buffer_format(out, " %d", term->channel); break;
    case GN_TERM_IGNORE:
        gn_buffer_format(out, " %d %d %d %d", area.x, area.y, area.w, area.h);
        break;
    case GN_TERM_ALLOW: gn_allowance_format(term->allow, " ", out); break;
    default:
        gn_buffer_format(out, " ");
        gn_words_quote(out, term->why);
        break;
    }
    gn_buffer_format(out, "\n");
}

void gn_term_free(GnTerm *term)
{
    free(term->pattern);
    free(term->why);
}
