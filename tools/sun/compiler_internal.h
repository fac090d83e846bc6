/* The compiler's passes share one tree:
 *
 *     parse    lexer.l, parser.y, sources.c...   text to tree
 *     check    check_*.c, names.c, fold.c...     names resolved, types known, conversions explicit
 *     warn     traps.c                           what compiles, but misleads
 *     emit     emit_*.c                          register instructions
 *     write    assemble.c                        the file */
#ifndef GN_TOOLS_SUN_COMPILER_INTERNAL_H
#define GN_TOOLS_SUN_COMPILER_INTERNAL_H

#include "gnista/sun/compile.h"
#include "support/heap.h"
#include "tools/sun/tree.h"

/* Of nested statements and expressions. It bounds every pass's recursion. */
#define GN_SUN_MAX_DEPTH 1000

#define GN_SUN_MAX_WARNINGS 100
#define GN_SUN_MAX_PUBLIC_PARAMETERS \
    12 /* A host function that passes them on needs some of its own. */
#define GN_SUN_MAX_FIELDS 256
#define GN_SUN_MAX_STRUCT_DEPTH 16
#define GN_SUN_MAX_TEXT 4096 /* The bytes of a formatted string, with its NUL. */

#define TOP_SCOPE 1

/* A bit beside a GnSunStyle, until checking has used it: the style says '>'. */
#define STYLE_RIGHT (1 << 16)

/* An error or a warning. */
typedef struct Complaint {
    Place place;
    char *message;
    GnSunWarningKind kind;
    uint32_t key;
} Complaint;

typedef GN_LIST(Complaint) Complaints;

typedef struct Source {
    const char *path; /* As the bytecode names it. The program's `files` say how messages do. */
    GnBuffer text;
} Source;

/* What the last token says about a word that follows it. */
typedef enum After { AFTER_STATEMENT, AFTER_TYPE, AFTER_DOT, AFTER_OTHER } After;

/* The reading of one file. */
typedef struct Reader {
    const char *text;
    Place cursor, token, after_previous_token;
    int32_t refused_line; /* Of the last bad token or syntax error. */
    uint32_t after_skip;  /* The offset at which skipped text last ended. */
    After after;
    int32_t open_choices;        /* Each '?' that awaits its ':'. */
    int32_t hole_line;           /* Within a formatted string's { }, its line; else 0. */
    int32_t choices_before_hole; /* `open_choices` at that '{'. */
    Node *statements;
} Reader;

/* `user` has marks if `used` has. A function that calls one that sleeps, sleeps; a parameter that
 * is passed to one that is kept, is kept. */
typedef struct Reliance {
    Node *user;
    const Node *used;
} Reliance;

/* A formatted string, and what it is passed to. */
typedef struct FormatUse {
    Place place;
    bool passed;
    const Node *parameter; /* NULL for the host's. */
} FormatUse;

/* A division of ints that has become exact, or a remainder of ints. */
typedef struct Division {
    Place place;
    uint64_t operands; /* A hash of how they are written. */
    bool scaled;       /* Its result is multiplied by an int. */
} Division;

typedef struct Compiler {
    const char *folder; /* What paths are relative to, and confined to; or NULL. */
    GN_LIST(Source) sources;
    size_t source_size; /* Of all their files. */
    const GnSunHost *host;
    GnSunProgram *program;
    GN_LIST(void *) owned;
    Complaints complaints, warnings;
    bool complained_more;

    /* Parsing. */
    Reader in;
    GN_LIST(Mention) mentions; /* The names read so far, less those skipped. */
    GN_LIST(Struct) structs;
    Node *tree;
    bool unparsed; /* Whether the tree is so broken that checking it would mislead. */

    /* Checking. */
    Name **buckets;
    size_t bucket_count;
    Symbol *visible; /* The newest of those in scope. */
    uint32_t scope;
    Node *function; /* The one being checked, or NULL. */
    GN_LIST(Reliance) reliances;
    GN_LIST(FormatUse) formats;
    GN_LIST(Division) divisions, remainders;
    size_t longest_string;

    /* The file's sections. */
    GN_LIST(GnSunInstruction) code;
    GN_LIST(uint32_t) lines;
    GN_LIST(GnSunFunctionRecord) functions;
    GN_LIST(GnSunImport) imports;
    GN_LIST(GnSunPublic) publics;
    GN_LIST(GnSunArray) arrays;
    GN_LIST(GnSunEntry) entries;
    GnBuffer data, strings;
    uint32_t top_slots;
} Compiler;

/* compile.c */

/* Zeroed memory that lasts as long as the compiler. */
void *gn_sun_own(Compiler *c, size_t size) __attribute__((returns_nonnull));

/* A node with up to four children or lists of them. */
Node *gn_sun_node(Compiler *c, NodeKind kind, Place place, Node *a, Node *b, Node *third,
                  Node *fourth) __attribute__((returns_nonnull));

/* A NODE_CONSTANT. */
Node *gn_sun_constant(Compiler *c, Place place, Type type, GnSunValue value)
    __attribute__((returns_nonnull));

/* complain.c */

/* Records an error. Past GN_SUN_MAX_ERRORS it records only that there were more. */
void gn_sun_complain(Compiler *c, Place place, const char *format, ...) GN_PRINTF(3, 4);

/* Records a warning. `name` is the variable that it is about, or NULL. */
void gn_sun_warn(Compiler *c, GnSunWarningKind kind, Place place, const Name *name,
                 const char *format, ...) GN_PRINTF(5, 6);

/* Writes the errors, or else the warnings, to the program, and frees them. */
void gn_sun_write_complaints(Compiler *c);

/* "+", "min"... */
const char *gn_sun_spelling(Operator op);

/* sources.c */

/* Decodes a file's bytes, and adds them to the sources. */
bool gn_sun_add_source(Compiler *c, const char *path, GnBytes file, GnError *err);

/* Sets c->tree from the first source and all that it includes. */
void gn_sun_parse(Compiler *c);

/* The statements of the file that a string names; none if it has been read already. */
Node *gn_sun_include(Compiler *c, const Node *name);

/* words.c */

typedef enum Word {
    WORD_NAME,
    WORD_TYPE,
    WORD_INCLUDE,
    WORD_STRUCT,
    WORD_ENUM,
    WORD_REF,
    WORD_SWITCH,
    WORD_CASE,
    WORD_DEFAULT
} Word;

/* What the word just read is, where it stands. */
Word gn_sun_classify(const Compiler *c, const Name *word);

/* lexer.l and literal.c */

/* Sets c->in.statements from c->in.text. */
void gn_sun_parse_text(Compiler *c);

/* The number that the present token spells. */
Node *gn_sun_read_int(Compiler *c, const char *text);
Node *gn_sun_read_float(Compiler *c, const char *text);

/* The string or key that the present token spells, quotes and all. */
Node *gn_sun_read_string(Compiler *c, const char *text);

/* The present token as the plain text of a formatted string, and as a style with its '}'. */
Node *gn_sun_read_piece(Compiler *c, const char *text);
uint32_t gn_sun_read_style(Compiler *c, const char *text);

/* advice.c; each complains and returns true only if it has found the cause of a syntax error. */

/* A word of another language on this line, as in `local x = 1`. */
bool gn_sun_complain_of_habit(Compiler *c);

/* A misspelt keyword, or an unknown type, before the present token, as in `flaot x`. */
bool gn_sun_complain_of_keyword(Compiler *c);

/* What Sun has for a function of another language, such as `flr`; or NULL. */
const char *gn_sun_counterpart(const char *function);

/* names.c */

/* Prepares the tables, with the built-in names and the host's in the outermost scope. */
void gn_sun_open_names(Compiler *c);

/* The one Name with this text. */
Name *gn_sun_name(Compiler *c, const char *text) __attribute__((returns_nonnull));

/* A name's place in the string table, where it is added if need be. */
uint32_t gn_sun_string_of(Compiler *c, Name *name);

/* A name's key. It is an error if another name's is the same. */
uint32_t gn_sun_key_of(Compiler *c, Name *name, Place place);

void gn_sun_enter_scope(Compiler *c);
void gn_sun_leave_scope(Compiler *c);

/* Gives the name of a declarator or a function its meaning in the present scope. */
Symbol *gn_sun_declare(Compiler *c, SymbolKind kind, Node *node) __attribute__((returns_nonnull));

/* What a call, variable or item names; or NULL, with an error unless it is doubtful. */
Symbol *gn_sun_resolve(Compiler *c, const Node *node);

/* types.c */

/* Makes a name stand for a new struct, or for int. */
Type gn_sun_add_struct(Compiler *c, Name *name);
void gn_sun_add_enum(Name *name);

/* The struct that a type is, or NULL. */
Struct *gn_sun_struct(const Compiler *c, Type type);

/* "an int", "a Body"... */
const char *gn_sun_a_type(const Compiler *c, Type type);

/* "int", "Body"... */
const char *gn_sun_type_name(const Compiler *c, Type type);

/* The bytes of one item of an array. */
uint32_t gn_sun_item_size(const Compiler *c, Type type);

/* The slots of a value, or of an array unless `length` is 0. Past GN_SUN_MAX_SLOTS it says one
 * more. */
uint32_t gn_sun_slots(const Compiler *c, Type type, uint32_t length);

/* A struct's field, or NULL. */
Symbol *gn_sun_field(const Struct *owner, const Name *name);

/* Whether a type's size is known here; if not, that is an error. */
bool gn_sun_require_complete(Compiler *c, Type type, Place place);

/* check_declaration.c */

/* Each checks the node of that kind, and declares its names. */
void gn_sun_check_declaration(Compiler *c, const Node *node);
void gn_sun_check_struct(Compiler *c, const Node *node);
void gn_sun_check_enum(Compiler *c, const Node *node);

/* Declares a function, before any code is checked; and its parameters, before its body is. */
void gn_sun_declare_function(Compiler *c, Node *function, uint32_t number);
void gn_sun_declare_parameters(Compiler *c, const Node *function);

/* check_place.c */

/* Resolves and types a NODE_VARIABLE, NODE_ITEM or NODE_FIELD, which may be an array. */
void gn_sun_check_place(Compiler *c, Node *node);

/* The variable that an item or field is part of. For anything else, the node itself. */
const Node *gn_sun_root(const Node *node);

/* Whether a checked node is a variable or part of one. If it `changes`, that must not be const. */
bool gn_sun_require_place(Compiler *c, const Node *node, bool changes);

/* Whether a node is a list in braces, which takes its type from where it goes. */
bool gn_sun_is_bare_list(const Compiler *c, const Node *node);

/* Checks a NODE_LIST as a struct of `type`, or as an array of them unless `length` is 0. */
void gn_sun_check_list(Compiler *c, Node *list, Type type, uint32_t length, const char *name);

/* Checks a value or a list that is to be stored in `name`. */
void gn_sun_check_stored(Compiler *c, Node *value, Type type, uint32_t length, const char *name);

/* check_format.c */

/* Checks a NODE_FORMAT. */
void gn_sun_check_format(Compiler *c, Node *node);

/* Notes that a checked string is passed to a parameter of the script's, or else only shown. */
void gn_sun_pass_string(Compiler *c, const Node *string, const Node *parameter);

/* Refuses each formatted string that might outlast its call. Needs the marks to be complete. */
void gn_sun_check_format_uses(Compiler *c);

/* check_expression.c, check_call.c, check_built_in.c and check_statement.c */

/* A node of the same contents, in no list. */
Node *gn_sun_copy(Compiler *c, const Node *node) __attribute__((returns_nonnull));

/* Puts a new node in `node`'s place, with the old one as its first child. */
void gn_sun_wrap(Compiler *c, Node *node, NodeKind kind, Type type);

/* Resolves and types, in place, an expression that may be an array, or have no value. */
void gn_sun_check_any(Compiler *c, Node *node);

/* Refuses such an expression if it is either. */
void gn_sun_require_value(Compiler *c, Node *node);

/* Both of those. */
void gn_sun_check_value(Compiler *c, Node *node);

/* The same for one whose value, if any, is dropped. */
void gn_sun_check_effect(Compiler *c, Node *node);

/* The same for a condition, which ends as a bool. */
void gn_sun_check_condition(Compiler *c, Node *node);

/* Makes a checked value one of `type`, as storing it does. Returns false if that cannot be done. */
bool gn_sun_coerce(Compiler *c, Node *node, Type type);

/* Types a NODE_UNARY or NODE_BINARY whose operands are checked. */
void gn_sun_check_operator(Compiler *c, Node *node);

/* Resolves and types a NODE_CALL. One to a built-in function becomes an operator. */
void gn_sun_check_call(Compiler *c, Node *call);

/* Rewrites a call to a built-in function, whose arguments are checked and counted. */
void gn_sun_check_built_in(Compiler *c, Node *call);

/* Checks and folds the whole tree. */
void gn_sun_check_program(Compiler *c);

/* traps.c */

/* Notes a division of ints that is about to become exact. `factor` is the int that its result is
 * multiplied by, or NULL. */
void gn_sun_note_division(Compiler *c, const Node *division, const Node *factor);

/* Notes an operation on ints, which may be a remainder or a test of one. */
void gn_sun_note_remainder(Compiler *c, const Node *node);

/* Looks at a plain string that is passed to a host function that shows any value. */
void gn_sun_note_shown(Compiler *c, const Node *string, const Name *callee);

/* Gives the warnings that need the whole script to have been checked. */
void gn_sun_find_traps(Compiler *c);

/* fold.c */

/* Replaces the constant parts of a checked expression by their values, and sets FLAG_ASSIGNS and
 * FLAG_CALLS on the rest. */
void gn_sun_fold(Node *node);

/* Whether a folded value is a constant, or a list of nothing else. */
bool gn_sun_is_constant(const Node *node);

/* emit_statement.c and assemble.c */

/* Fills the sections from a tree with no errors. */
void gn_sun_emit_program(Compiler *c);

/* Links the calls, and writes the sections as the program's bytecode. */
void gn_sun_assemble(Compiler *c);

#endif
