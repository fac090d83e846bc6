/* Reads the lines that say how a test is judged, with or without `for`. */
#include "capture/scenario/reader_internal.h"

#include <string.h>

static bool read_area(GnWords *words, GnRect *area)
{
    int64_t x = 0, y = 0;
    bool ok = gn_words_number(words, "x", 0, INT16_MAX, &x) &&
              gn_words_number(words, "y", 0, INT16_MAX, &y);
    *area = (GnRect){(int32_t)x, (int32_t)y, 0, 0};
    return ok && gn_words_size(words, INT16_MAX + 1, &area->w, &area->h);
}

static bool has_budget(GnAllowance allow)
{
    return allow.pixels > 0 || allow.share > 0;
}

/* `edges` may share the line with a count or a share. */
static bool read_allowance(GnWords *words, GnAllowance *allow)
{
    if (!words->has_word)
        return gn_words_fail(words, words->place,
                             "the allowance is missing; it is like 12, 0.5%% or edges");
    for (; words->has_word && !(allow->edges && has_budget(*allow)); gn_words_skip(words)) {
        GnAllowance more;
        GnError why;
        if (!gn_allowance_parse(gn_words_peek(words), &more, &why))
            return gn_words_fail(words, words->place, "%s", why.message);
        if (!more.edges && has_budget(*allow)) break;
        *allow = gn_allowance_overlay(*allow, more);
    }
    return true;
}

static bool read_arguments(GnWords *words, GnTerm *term)
{
    int64_t channel;
    switch (term->kind) {
    case GN_TERM_TOLERANCE:
        if (!gn_words_number(words, "the tolerance", 0, GN_CHANNEL_TOLERANCE_LIMIT, &channel))
            return false;
        term->channel = (int32_t)channel;
        return true;
    case GN_TERM_IGNORE: return read_area(words, &term->area);
    case GN_TERM_ALLOW: return read_allowance(words, &term->allow);
    default: return gn_scenario_read_phrase(words, "the reason", &term->why);
    }
}

/* Whether two lines about the whole scenario cannot both hold. One file may say `allow edges` and
 * `allow N` on two lines; another file's allowance is replaced whole. */
static bool excludes(const GnTerm *a, const GnTerm *b)
{
    if (a->kind != b->kind || a->kind == GN_TERM_IGNORE || a->pattern || b->pattern) return false;
    if (a->kind != GN_TERM_ALLOW || a->place.path != b->place.path) return true;
    return a->allow.edges == b->allow.edges || (has_budget(a->allow) && has_budget(b->allow));
}

/* The weaker comes first: the whole scenario's lines before `for`, and an included file's before
 * its includer's. */
static bool is_stronger(const GnTerm *a, const GnTerm *b)
{
    return !a->pattern != !b->pattern ? a->pattern != NULL : a->depth < b->depth;
}

/* Returns whether the scenario took the term. */
static bool add_term(GnScenarioReader *reader, const GnTerm *term)
{
    GnScenario *scenario = reader->scenario;
    GnTerm *terms = scenario->terms.items;
    for (size_t i = scenario->terms.count; i-- > 0;) {
        if (!excludes(&terms[i], term)) continue;
        if (!gn_scenario_may_replace(reader, gn_term_names[term->kind], terms[i].place))
            return false;
        gn_term_free(&terms[i]);
        memmove(&terms[i], &terms[i + 1], (--scenario->terms.count - i) * sizeof *terms);
    }
    gn_list_push(&scenario->terms, *term);
    terms = scenario->terms.items;
    size_t at = scenario->terms.count - 1;
    for (; at > 0 && is_stronger(&terms[at - 1], term); at--) terms[at] = terms[at - 1];
    terms[at] = *term;
    return true;
}

/* Areas are counted over the lines that are sure to meet in one still. */
static bool has_room(GnScenarioReader *reader, const GnTerm *term)
{
    const GnScenario *scenario = reader->scenario;
    if (scenario->terms.count == GN_TERM_LIMIT)
        return gn_words_fail(&reader->words, term->place, "the limit is %d `for` and like lines",
                             GN_TERM_LIMIT);
    size_t areas = 0;
    for (size_t i = 0; term->kind == GN_TERM_IGNORE && i < scenario->terms.count; i++) {
        const GnTerm *other = &scenario->terms.items[i];
        bool may_meet = !term->pattern || !other->pattern || !strcmp(term->pattern, other->pattern);
        areas += other->kind == GN_TERM_IGNORE && may_meet;
    }
    return areas < GN_IGNORED_LIMIT ||
           gn_words_fail(&reader->words, term->place, "the limit is %d ignored regions",
                         GN_IGNORED_LIMIT);
}

static bool finish_term(GnScenarioReader *reader, GnTerm *term)
{
    if (!has_room(reader, term) || !read_arguments(&reader->words, term) || !add_term(reader, term))
        gn_term_free(term);
    return !reader->words.failed;
}

bool gn_scenario_read_term(GnScenarioReader *reader, GnTermKind kind)
{
    GnTerm term = {.kind = kind, .place = reader->words.place, .depth = reader->depth};
    return finish_term(reader, &term);
}

bool gn_scenario_read_for(GnScenarioReader *reader)
{
    GnWords *words = &reader->words;
    GnTerm term = {.place = words->place, .depth = reader->depth};
    size_t kind = 0;
    if (!gn_scenario_read_text(words, "the pattern", &term.pattern) ||
        !gn_words_choose(words, "setting after `for`", gn_term_names, GN_TERM_KIND_COUNT, &kind)) {
        gn_term_free(&term);
        return false;
    }
    term.kind = (GnTermKind)kind;
    return finish_term(reader, &term);
}
