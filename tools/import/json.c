/* Documents, their nodes, and typed access that reports what belongs where. */
#include "tools/import/json.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "support/decode.h"
#include "support/file.h"
#include "support/nearest.h"
#include "tools/import/json_token.h"

/* A walk through a document's text and its values together, which ends at one node. */
typedef struct Search {
    GnJsonNode wanted;
    GnJsonToken token;
    const char *key; /* Where the latest key starts. */
} Search;

static bool parse_text(const char *path, GnJson *json, GnError *err)
{
    const char *text = gn_buffer_text(&json->text);
    if (!gn_json_check_depth(path, text, err)) return false;
    json_error_t refusal;
    json->root =
        json_loadb(text, json->text.size, JSON_REJECT_DUPLICATES | JSON_DECODE_ANY, &refusal);
    if (!json->root) gn_json_explain(path, text, &refusal, err);
    return json->root != NULL;
}

bool gn_json_parse(const char *path, GnBytes file, GnJson *out, GnError *err)
{
    *out = (GnJson){.path = gn_heap_format("%s", path)};
    if (gn_text_decode(path, file, &out->text, err) && parse_text(path, out, err)) return true;
    gn_json_free(out);
    return false;
}

bool gn_json_read(const char *path, GnJson *out, GnError *err)
{
    *out = (GnJson){0};
    GnBuffer file = {0};
    bool ok = gn_file_read(path, GN_JSON_FILE_LIMIT, &file, err) &&
              gn_json_parse(path, gn_buffer_bytes(&file), out, err);
    gn_buffer_free(&file);
    return ok;
}

void gn_json_free(GnJson *json)
{
    free(json->path);
    gn_buffer_free(&json->text);
    json_decref(json->root);
    free(json->origins.items);
    *json = (GnJson){0};
}

GnJsonNode gn_json_root(const GnJson *json)
{
    return (GnJsonNode){.file = json, .value = json->root};
}

/* A child of an absent node is placed where its nearest ancestor is. */
GnJsonNode gn_json_member(GnJsonNode object, const char *key)
{
    json_t *parent = object.value ? object.value : object.parent;
    return (GnJsonNode){object.file, json_object_get(object.value, key), parent, key, 0};
}

GnJsonNode gn_json_item(GnJsonNode array, size_t index)
{
    json_t *parent = array.value ? array.value : array.parent;
    return (GnJsonNode){array.file, json_array_get(array.value, index), parent, NULL, index};
}

static void step(Search *search)
{
    search->token = gn_json_token(search->token.end);
}

/* Steps over `value`, or stops within it at the wanted node and returns true. Jansson keeps keys in
 * file order, so text and values stay in step. */
static bool search_value(Search *search, json_t *value)
{
    GnJsonNode wanted = search->wanted;
    bool is_parent = value == wanted.parent;
    if (is_parent && (!wanted.value || !(json_is_object(value) || json_is_array(value))))
        return true;
    step(search);
    if (!json_is_object(value) && !json_is_array(value)) return false;
    void *member = json_object_iter(value);
    for (size_t i = 0; member || i < json_array_size(value); i++) {
        if (i > 0) step(search);
        search->key = search->token.start;
        if (member) step(search), step(search);
        if (is_parent &&
            (member ? strcmp(json_object_iter_key(member), wanted.key) == 0 : i == wanted.index))
            return true;
        if (search_value(search,
                         member ? json_object_iter_value(member) : json_array_get(value, i)))
            return true;
        if (member) member = json_object_iter_next(value, member);
    }
    step(search);
    return false;
}

static GnJsonPlace converted_place(GnJsonNode node)
{
    GnJsonPlace place = {1, 1};
    for (size_t i = 0; i < node.file->origins.count; i++) {
        GnJsonOrigin origin = node.file->origins.items[i];
        if (origin.object == node.value) return origin.place;
        if (origin.object == node.parent) place = origin.place;
    }
    return place;
}

static GnJsonPlace find_place(GnJsonNode node, bool of_key)
{
    if (node.file->origins.count > 0) return converted_place(node);
    const char *text = gn_buffer_text(&node.file->text);
    Search search = {.wanted = node, .token = gn_json_token(text)};
    if (node.parent) search_value(&search, node.file->root);
    bool at_key = of_key && node.value && search.key;
    return gn_json_text_place(text, at_key ? search.key : search.token.start);
}

GnJsonPlace gn_json_place(GnJsonNode node)
{
    return find_place(node, false);
}

GnJsonPlace gn_json_key_place(GnJsonNode node)
{
    return find_place(node, true);
}

GN_PRINTF(4, 0)
static void report(GnJsonNode node, bool at_key, GnError *err, const char *format, va_list values)
{
    if (!err) return;
    char message[GN_ERROR_CAPACITY];
    vsnprintf(message, sizeof message, format, values);
    GnJsonPlace place = find_place(node, at_key);
    gn_error_set(err, "%s:%d:%d: %s", node.file->path, place.line, place.column, message);
}

void gn_json_error(GnJsonNode node, GnError *err, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    report(node, false, err, format, values);
    va_end(values);
}

void gn_json_key_error(GnJsonNode node, GnError *err, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    report(node, true, err, format, values);
    va_end(values);
}

bool gn_json_require(GnJsonNode node, GnError *err)
{
    if (node.value) return true;
    if (node.key) return gn_json_fail(node, err, "the key \"%s\" is missing here", node.key);
    return gn_json_fail(node, err, "this needs at least %zu items", node.index + 1);
}

/* Fails with `"key" must be WANTED, not WHAT IT IS`, and frees `wanted`. */
static bool refuse(GnJsonNode node, GnError *err, char *wanted)
{
    char *dump = NULL;
    const char *found = json_is_object(node.value) ? "an object" : "an array";
    if (!json_is_object(node.value) && !json_is_array(node.value)) {
        dump = json_dumps(node.value, JSON_ENCODE_ANY | JSON_REAL_PRECISION(15));
        found = dump && strlen(dump) < 80 ? dump : "a long string";
    }
    if (node.key)
        gn_json_error(node, err, "\"%s\" must be %s, not %s", node.key, wanted, found);
    else
        gn_json_error(node, err, "this must be %s, not %s", wanted, found);
    free(dump);
    free(wanted);
    return false;
}

#define REFUSE(node, err, ...) refuse(node, err, gn_heap_format(__VA_ARGS__))

static int32_t find_word(const char *const *words, const char *word)
{
    for (int32_t i = 0; words[i]; i++)
        if (strcmp(words[i], word) == 0) return i;
    return -1;
}

/* The valid word that `wrong` is a slip for, or else all of them; for free(). */
static char *advise(const char *const *words, const char *wrong)
{
    GnNearest nearest = {.word = wrong};
    for (size_t i = 0; words[i]; i++) gn_nearest_offer(&nearest, words[i]);
    if (!nearest.best) return gn_heap_format("none belongs here");
    if (gn_nearest_is_close(&nearest)) return gn_heap_format("did you mean \"%s\"?", nearest.best);
    GnBuffer list = {0};
    for (size_t i = 0; words[i]; i++)
        gn_buffer_format(&list, "%s\"%s\"",
                         i == 0         ? "use "
                         : words[i + 1] ? ", "
                                        : " or ",
                         words[i]);
    return list.data;
}

bool gn_json_object(GnJsonNode node, const char *const *keys, GnError *err)
{
    if (!node.value) return true;
    if (!json_is_object(node.value)) return REFUSE(node, err, "an object in { }");
    if (!keys) return true;
    for (void *m = json_object_iter(node.value); m; m = json_object_iter_next(node.value, m)) {
        const char *key = json_object_iter_key(m);
        if (find_word(keys, key) >= 0) continue;
        char *advice = advise(keys, key);
        gn_json_key_error(gn_json_member(node, key), err, "unknown key \"%.200s\"; %s", key,
                          advice);
        free(advice);
        return false;
    }
    return true;
}

bool gn_json_array(GnJsonNode node, GnError *err)
{
    return !node.value || json_is_array(node.value) || REFUSE(node, err, "an array in [ ]");
}

bool gn_json_string(GnJsonNode node, const char **out, GnError *err)
{
    if (!node.value) return true;
    if (!json_is_string(node.value)) return REFUSE(node, err, "a string in double quotes");
    *out = json_string_value(node.value);
    return true;
}

bool gn_json_choice(GnJsonNode node, const char *const *words, int32_t *out, GnError *err)
{
    const char *word = NULL;
    if (!gn_json_string(node, &word, err)) return false;
    if (!word) return true;
    int32_t index = find_word(words, word);
    if (index >= 0) {
        *out = index;
        return true;
    }
    char *advice = advise(words, word);
    gn_json_error(node, err, "unknown %s \"%.200s\"; %s", node.key ? node.key : "word", word,
                  advice);
    free(advice);
    return false;
}

static bool is_within(const json_t *value, double low, double high)
{
    return json_is_number(value) && json_number_value(value) >= low &&
           json_number_value(value) <= high;
}

bool gn_json_integer(GnJsonNode node, int32_t low, int32_t high, int32_t *out, GnError *err)
{
    if (!node.value) return true;
    double number = json_number_value(node.value);
    if (!is_within(node.value, low, high) || number != floor(number))
        return REFUSE(node, err, "a whole number from %d to %d", low, high);
    *out = (int32_t)number;
    return true;
}

bool gn_json_number(GnJsonNode node, double low, double high, double *out, GnError *err)
{
    if (!node.value) return true;
    if (!is_within(node.value, low, high))
        return REFUSE(node, err, "a number from %.15g to %.15g", low, high);
    *out = json_number_value(node.value);
    return true;
}

bool gn_json_bool(GnJsonNode node, bool *out, GnError *err)
{
    if (!node.value) return true;
    if (!json_is_boolean(node.value)) return REFUSE(node, err, "true or false");
    *out = json_is_true(node.value);
    return true;
}
