/* A loose tokeniser, which finds places in a JSON text that Jansson has already judged. */
#ifndef GN_TOOLS_IMPORT_JSON_TOKEN_H
#define GN_TOOLS_IMPORT_JSON_TOKEN_H

#include "tools/import/json.h"

/* A punctuation mark, a string (to the end of its line, if it is not closed) or any other word.
 * At the end of the text it is empty, and `*start` is NUL. */
typedef struct GnJsonToken {
    const char *start, *end;
} GnJsonToken;

/* The first token at or after `text`. */
GnJsonToken gn_json_token(const char *text);

/* The place of `at`, which points into `text`. */
GnJsonPlace gn_json_text_place(const char *text, const char *at);

/* Fails if `text` nests deeper than GN_JSON_DEPTH_LIMIT. */
bool gn_json_check_depth(const char *path, const char *text, GnError *err);

/* Gives Jansson's refusal of a text its place. A trailing comma and a comment get advice. */
void gn_json_explain(const char *path, const char *text, const json_error_t *refusal, GnError *err);

#endif
