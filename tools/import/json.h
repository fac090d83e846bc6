/* JSON as people save it, read through Jansson. A GnJsonNode is a value that knows where it stands,
 * so whatever is wrong with it can be reported as `path:line:column: message`. */
#ifndef GN_TOOLS_IMPORT_JSON_H
#define GN_TOOLS_IMPORT_JSON_H

#include <jansson.h>

#include "gnista/buffer.h"
#include "gnista/errors.h"
#include "support/heap.h"

#define GN_JSON_FILE_LIMIT ((size_t)64 << 20)
/* Arrays and objects within one another. */
#define GN_JSON_DEPTH_LIMIT 256

/* Both count from 1; columns count characters. */
typedef struct GnJsonPlace {
    int32_t line, column;
} GnJsonPlace;

/* Where an object came from, in a document that was converted from another syntax. */
typedef struct GnJsonOrigin {
    const json_t *object;
    GnJsonPlace place;
} GnJsonOrigin;

/* A document. Nodes point to it, so it stays where it is while they are in use. */
typedef struct GnJson {
    char *path;
    GnBuffer text;
    json_t *root;
    GN_LIST(GnJsonOrigin) origins; /* Empty for real JSON. */
} GnJson;

/* A value, or the absence of one. */
typedef struct GnJsonNode {
    const GnJson *file;
    json_t *value;   /* NULL if the key or index is absent. */
    json_t *parent;  /* NULL for the root. */
    const char *key; /* Its key in `parent`, or NULL if that is an array. */
    size_t index;
} GnJsonNode;

/* Parses a file's bytes, decoded as by gn_text_decode. A slip, such as a trailing comma or a key
 * that stands twice, is reported with its place and its fix, and leaves `out` all zeros. */
bool gn_json_parse(const char *path, GnBytes file, GnJson *out, GnError *err);

/* Reads and parses a file. */
bool gn_json_read(const char *path, GnJson *out, GnError *err);

/* Frees a document with all its strings, and leaves it all zeros. */
void gn_json_free(GnJson *json);

/* The outermost value. */
GnJsonNode gn_json_root(const GnJson *json);

/* The value under `key`, which must outlive the node; absent if `object` lacks it or is no object.
 * Jansson's json_object_foreach gives the keys in file order. */
GnJsonNode gn_json_member(GnJsonNode object, const char *key);

/* The value at `index`; absent past the end or if `array` is no array. */
GnJsonNode gn_json_item(GnJsonNode array, size_t index);

/* Where a value starts; for an absent one, where its parent does. It scans the text, so keep the
 * node and ask only when there is something to report. */
GnJsonPlace gn_json_place(GnJsonNode node);

/* Where a value's key starts. */
GnJsonPlace gn_json_key_place(GnJsonNode node);

/* Sets `err` to the value's `path:line:column: ` and a message. */
void gn_json_error(GnJsonNode node, GnError *err, const char *format, ...) GN_PRINTF(3, 4);

/* The same, at the value's key. */
void gn_json_key_error(GnJsonNode node, GnError *err, const char *format, ...) GN_PRINTF(3, 4);

/* Set the message and yield false, as gn_fail does. */
#define gn_json_fail(...) (gn_json_error(__VA_ARGS__), false)
#define gn_json_key_fail(...) (gn_json_key_error(__VA_ARGS__), false)

/* Fails if the value is absent, naming the missing key. */
bool gn_json_require(GnJsonNode node, GnError *err);

/* All of the following accept an absent value and then leave `out` alone, so set the default first.
 * Any other value than the one asked for is an error that says what belongs there. */

/* An object. Unless `keys` is NULL, it lists the valid keys up to a NULL, and any other key is an
 * error that names the nearest. */
bool gn_json_object(GnJsonNode node, const char *const *keys, GnError *err);

/* An array; json_array_size(node.value) is its length, and 0 if it is absent. */
bool gn_json_array(GnJsonNode node, GnError *err);

/* A string: valid UTF-8 with no NUL, which lives as long as the document. */
bool gn_json_string(GnJsonNode node, const char **out, GnError *err);

/* One of the strings in `words`, which ends with NULL. Gives its index. */
bool gn_json_choice(GnJsonNode node, const char *const *words, int32_t *out, GnError *err);

/* A whole number from `low` to `high`; 8.0 is one. */
bool gn_json_integer(GnJsonNode node, int32_t low, int32_t high, int32_t *out, GnError *err);

/* Any number from `low` to `high`. */
bool gn_json_number(GnJsonNode node, double low, double high, double *out, GnError *err);

/* true or false. */
bool gn_json_bool(GnJsonNode node, bool *out, GnError *err);

#endif
