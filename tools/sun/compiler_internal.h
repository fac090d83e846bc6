/* The compiler's passes share one tree:
 *
 *     parse    lexer.l, parser.y, literal.c...   text to tree
 *     check    check_*.c, names.c, fold.c        names resolved, types known, conversions explicit
 *     emit     emit_*.c                          register instructions
 *     write    assemble.c                        the file */
#ifndef GN_TOOLS_SUN_COMPILER_INTERNAL_H
#define GN_TOOLS_SUN_COMPILER_INTERNAL_H

#include "core/sun/bytecode.h"
#include "gnista/sun/compile.h"
#include "support/heap.h"

/* Of nested statements and expressions. It bounds every pass's recursion. */
#define GN_SUN_MAX_DEPTH 1000

/* The type of what already has an error. It fits everywhere, so one slip gives one message. */
#define TYPE_BROKEN ((GnSunType)(GN_SUN_VOID + 1))

typedef struct Place {
    uint32_t offset;      /* In bytes. */
    int32_t line, column; /* From 1; a column is a code point. */
} Place;

typedef struct Node Node;
typedef struct Symbol Symbol;

/* Each distinct text exists once, be it a name, a string or a key. */
typedef struct Name {
    struct Name *next_in_bucket;
    Symbol *symbol;        /* Its innermost meaning. */
    const Node *top_level; /* The top-level variable that it names, declared yet or not. */
    uint32_t key;
    uint32_t string; /* Its place in the string table; 0 until it has one. */
    bool keyed;      /* Whether the program relies on its key. */
    bool doubtful;   /* Whether it stands in text that a syntax error skipped. */
    char text[];
} Name;

typedef struct Mention {
    Name *name;
    Place place;
} Mention;

/* clang-format off */
typedef enum Operator {
    OP_NONE,
    OP_ADD, OP_SUB, OP_MUL, OP_DIV, OP_MOD,
    OP_AND, OP_OR, OP_XOR, OP_SHL, OP_SHR,
    OP_MIN, OP_MAX, OP_ATAN2,
    OP_EQ, OP_NE, OP_LT, OP_GE, OP_GT, OP_LE,
    OP_BOTH, OP_EITHER,
    OP_PLUS, OP_NEGATE, OP_INVERT, OP_NOT,
    OP_ABS, OP_FLOOR, OP_SQRT, OP_SIN, OP_COS,
    OP_COUNT
} Operator;
/* clang-format on */

typedef enum NodeKind {
    NODE_CONSTANT, /* `value` */
    NODE_STRING,   /* "name"; checking makes it a constant */
    NODE_KEY,      /* @"name"; likewise */
    NODE_VARIABLE, /* name */
    NODE_ITEM,     /* name[a] */
    NODE_CALL,     /* name(a...) */
    NODE_CONVERT,  /* type(a) */
    NODE_UNARY,    /* op a */
    NODE_BINARY,   /* a op b */
    NODE_CHOICE,   /* a ? b : c */
    NODE_ASSIGN,   /* a op= b; checking leaves only a = b */
    NODE_POSTFIX,  /* a++ or a--, as a op= b; checking rewrites it */
    NODE_CURRENT,  /* What `target`, an item that is being assigned, holds now. */

    NODE_EFFECTS,     /* a...; */
    NODE_DECLARATION, /* qualifiers type a...; */
    NODE_DECLARATOR,  /* name = b, or name[a] = {b...}; also a parameter */
    NODE_FUNCTION,    /* type name(a...) b */
    NODE_BLOCK,       /* { a... } */
    NODE_IF,          /* if (a) b else c */
    NODE_FOR,         /* for (a b; c) d, which is also how while is kept */
    NODE_DO,          /* do d while (b); */
    NODE_BREAK,
    NODE_CONTINUE,
    NODE_RETURN, /* return a; */
    NODE_SLEEP,
    NODE_SKIPPED /* Text with a syntax error in it. */
} NodeKind;

typedef enum NodeFlag {
    FLAG_CONST = 1 << 0,
    FLAG_PUBLIC = 1 << 1,
    FLAG_ARRAY = 1 << 2,
    FLAG_LIST = 1 << 3,    /* The initial value is in braces. */
    FLAG_GROUPED = 1 << 4, /* It stood in parentheses. */
    FLAG_DIVIDES = 1 << 5, /* An int with a division that becomes exact if a float is wanted. */
    FLAG_ASSIGNS = 1 << 6, /* It, or a part of it, assigns. */
    FLAG_CALLS = 1 << 7    /* It, or a part of it, calls. */
} NodeFlag;

struct Node {
    NodeKind kind;
    Operator op;
    GnSunType type;
    uint32_t flags, depth;
    Place place;
    Node *a, *b, *c, *d;
    Node *next; /* In a list. */
    Name *name;
    Symbol *symbol;
    const Node *target;
    size_t literal;   /* A string's or key's number in the program's list, from 1. */
    GnSunValue value; /* For an item that is being assigned, its index's register. */
};

typedef struct NodeList {
    Node *first, *last;
} NodeList;

typedef enum SymbolKind {
    SYMBOL_VARIABLE,
    SYMBOL_CONSTANT,
    SYMBOL_FUNCTION,
    SYMBOL_HOST,
    SYMBOL_BUILT_IN
} SymbolKind;

struct Symbol {
    SymbolKind kind;
    Name *name;
    Symbol *hidden; /* What the name meant before. */
    Symbol *older;  /* The one declared before it. */
    uint32_t scope;
    const Node *node; /* Its declaration, if the script made it. */
    GnSunType type;
    bool top_level;
    uint32_t length; /* An array's; 0 for anything else. */
    uint32_t index;  /* A variable's slot, a function's number, or an import's plus 1. */
    GnSunValue value;
    const char *signature; /* Of anything that can be called. */
    const GnSunBinding *binding;
    Operator op;
};

typedef struct Complaint {
    Place place;
    char *message;
} Complaint;

typedef struct Compiler {
    const char *path;
    GnBuffer source;
    const GnSunHost *host;
    GnSunProgram *program;
    GN_LIST(void *) owned;
    GN_LIST(Complaint) complaints;
    bool complained_more;

    /* Parsing. */
    Place cursor, token, after_previous_token;
    GN_LIST(Mention) mentions; /* The names read so far, less those skipped. */
    int32_t refused_line;      /* Of the last bad token or syntax error. */
    uint32_t after_skip;       /* The offset at which skipped text last ended. */
    Node *tree;
    bool unparsed; /* Whether the tree is so broken that checking it would mislead. */

    /* Checking. */
    Name **buckets;
    size_t bucket_count;
    Symbol *visible; /* The newest of those in scope. */
    uint32_t scope;

    /* The file's sections. */
    GN_LIST(GnSunInstruction) code;
    GN_LIST(int32_t) lines;
    GN_LIST(GnSunFunctionRecord) functions;
    GN_LIST(GnSunImport) imports;
    GN_LIST(GnSunPublic) publics;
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
Node *gn_sun_constant(Compiler *c, Place place, GnSunType type, GnSunValue value)
    __attribute__((returns_nonnull));

/* complain.c */

/* Records an error. Past GN_SUN_MAX_ERRORS it records only that there were more. */
void gn_sun_complain(Compiler *c, Place place, const char *format, ...) GN_PRINTF(3, 4);

/* Writes the errors to the program, and frees them. */
void gn_sun_write_complaints(Compiler *c);

/* "an int", "a float"... */
const char *gn_sun_a_type(GnSunType type);

/* "+", "min"... */
const char *gn_sun_spelling(Operator op);

/* lexer.l and literal.c */

/* Sets c->tree from c->source. */
void gn_sun_parse(Compiler *c);

/* The number that the present token spells. */
Node *gn_sun_read_int(Compiler *c, const char *text);
Node *gn_sun_read_float(Compiler *c, const char *text);

/* The string or key that the present token spells, quotes and all. */
Node *gn_sun_read_string(Compiler *c, const char *text);

/* advice.c; each complains and returns true only if it has found the cause of a syntax error. */

/* A word of another language on this line, as in `switch (x) {`. */
bool gn_sun_complain_of_habit(Compiler *c);

/* A misspelt keyword before the present token, as in `flaot x`. */
bool gn_sun_complain_of_keyword(Compiler *c);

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

/* check_expression.c, check_call.c and check_statement.c */

/* Resolves and types, in place, an expression that must have a value. */
void gn_sun_check_value(Compiler *c, Node *node);

/* The same for one whose value, if any, is dropped. */
void gn_sun_check_effect(Compiler *c, Node *node);

/* The same for a condition, which ends as a bool. */
void gn_sun_check_condition(Compiler *c, Node *node);

/* Makes a checked value one of `type`, as storing it does. Returns false if that cannot be done. */
bool gn_sun_coerce(Compiler *c, Node *node, GnSunType type);

/* Types a NODE_UNARY or NODE_BINARY whose operands are checked. */
void gn_sun_check_operator(Compiler *c, Node *node);

/* Resolves and types a NODE_CALL. One to a built-in function becomes an operator. */
void gn_sun_check_call(Compiler *c, Node *call);

/* Checks and folds the whole tree. */
void gn_sun_check_program(Compiler *c);

/* fold.c */

/* Replaces the constant parts of a checked expression by their values, and sets FLAG_ASSIGNS and
 * FLAG_CALLS on the rest. */
void gn_sun_fold(Node *node);

/* emit_statement.c and assemble.c */

/* Fills the sections from a tree with no errors. */
void gn_sun_emit_program(Compiler *c);

/* Links the calls, and writes the sections as the program's bytecode. */
void gn_sun_assemble(Compiler *c);

#endif
