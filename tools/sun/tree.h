/* The tree that the compiler's passes share, and the names and types that it refers to. */
#ifndef GN_TOOLS_SUN_TREE_H
#define GN_TOOLS_SUN_TREE_H

#include "core/sun/bytecode.h"

/* A GnSunType, TYPE_BROKEN, or TYPE_FIRST_STRUCT plus a struct's number. An enum is an int. */
typedef uint32_t Type;

/* The type of what already has an error. It fits everywhere, so one slip gives one message. */
#define TYPE_BROKEN ((Type)GN_SUN_VOID + 1)
#define TYPE_FIRST_STRUCT (TYPE_BROKEN + 1)

/* The length of an array parameter, which only its caller knows. */
#define OPEN_LENGTH UINT32_MAX

typedef struct Place {
    uint32_t offset;      /* In bytes. */
    int32_t line, column; /* From 1; a column is a code point. */
    uint32_t file;        /* 0 for the script itself. */
    uint32_t rank;        /* The bytes read before it, in all files. */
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
    Type type;       /* The struct or enum that it names, if `is_type`. */
    bool is_type;
    bool keyed;    /* Whether the program relies on its key. */
    bool doubtful; /* Whether it stands in text that a syntax error skipped. */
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
    OP_MIN, OP_MAX, OP_ATAN2, OP_POW,
    OP_EQ, OP_NE, OP_LT, OP_GE, OP_GT, OP_LE,
    OP_BOTH, OP_EITHER,
    OP_PLUS, OP_NEGATE, OP_INVERT, OP_NOT,
    OP_ABS, OP_FLOOR, OP_SQRT, OP_SIN, OP_COS, OP_ROUND,
    OP_CEIL, OP_SIGN, OP_CLAMP, OP_LERP, OP_LENGTH, /* Checking rewrites these. */
    OP_COUNT
} Operator;
/* clang-format on */

typedef enum NodeKind {
    NODE_CONSTANT,  /* `value` */
    NODE_STRING,    /* "name"; checking makes it a constant */
    NODE_KEY,       /* @"name"; likewise */
    NODE_VARIABLE,  /* name */
    NODE_ITEM,      /* a[b] */
    NODE_FIELD,     /* a.name */
    NODE_REFERENCE, /* An argument `a` that is passed by reference. */
    NODE_LENGTH,    /* length(a), of an array parameter */
    NODE_LERP,      /* lerp(a, b, c) */
    NODE_LIST,      /* {a...}, or type(a...) for a struct */
    NODE_FORMAT,    /* f"a..." */
    NODE_PIECE, /* {a:value} in one of those, where `value` is a GnSunStyle; also its plain text */
    NODE_CALL,  /* name(a...) */
    NODE_CONVERT, /* type(a) */
    NODE_UNARY,   /* op a */
    NODE_BINARY,  /* a op b */
    NODE_CHOICE,  /* a ? b : c */
    NODE_ASSIGN,  /* a op= b; checking leaves only a = b */
    NODE_POSTFIX, /* a++ or a--, as a op= b; checking rewrites it */
    NODE_CURRENT, /* What `target`, which is being assigned, holds now. */

    NODE_EFFECTS,     /* a...; */
    NODE_DECLARATION, /* qualifiers type a...; */
    NODE_DECLARATOR,  /* name = b, or name[a] = b; also a parameter, a field or an enum's name */
    NODE_STRUCT,      /* struct type { a... } */
    NODE_ENUM,        /* enum { a... } */
    NODE_INCLUDE,     /* A file's statements, a... At the top level they take its place. */
    NODE_FUNCTION,    /* type name(a...) b */
    NODE_BLOCK,       /* { a... } */
    NODE_IF,          /* if (a) b else c */
    NODE_FOR,         /* for (a b; c) d, which is also how while is kept */
    NODE_DO,          /* do d while (b); */
    NODE_SWITCH,      /* switch (a) { b... } */
    NODE_CASE,        /* case a: b..., or default: b... */
    NODE_BREAK,
    NODE_CONTINUE,
    NODE_RETURN, /* return a; */
    NODE_SLEEP,  /* sleep; or sleep(a); */
    NODE_SKIPPED /* Text with a syntax error in it. */
} NodeKind;

typedef enum NodeFlag {
    FLAG_CONST = 1 << 0,
    FLAG_PUBLIC = 1 << 1,
    FLAG_ARRAY = 1 << 2,
    FLAG_REF = 1 << 3,     /* `ref` stood before it. */
    FLAG_GROUPED = 1 << 4, /* It stood in parentheses. */
    FLAG_DIVIDES = 1 << 5, /* An int with a division that becomes exact if a float is wanted. */
    FLAG_ASSIGNS = 1 << 6, /* It, or a part of it, assigns. */
    FLAG_CALLS = 1 << 7    /* It, or a part of it, calls. */
} NodeFlag;

struct Node {
    NodeKind kind;
    Operator op;
    Type type;       /* For an array, its items'. */
    uint32_t length; /* An array's; 0 for anything else. */
    uint32_t flags, depth;
    Place place;
    Node *a, *b, *c, *d;
    Node *next; /* In a list. */
    Name *name;
    Symbol *symbol;
    const Node *target;
    size_t literal; /* A string's or key's number in the program's list, from 1. */
    GnSunValue value;
    /* For a function, how often it sleeps; for a parameter, how often it is used but not just
     * shown. See Reliance. */
    int32_t marks;
    Node **cases; /* A switch's, less its default, in order of value; `value` of them. */
    struct Location *location; /* Where a target lies, while it is being assigned. */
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

typedef struct Parameter {
    Type type; /* TYPE_BROKEN for any plain value. */
    uint32_t flags;
    Node *node; /* NULL unless the script declared it. */
} Parameter;

struct Symbol {
    SymbolKind kind;
    Name *name;
    Symbol *hidden; /* What the name meant before. */
    Symbol *older;  /* The one declared before it. */
    uint32_t scope;
    Node *node; /* Its declaration, if the script made it. */
    Type type;
    bool top_level;
    bool is_parameter;
    bool by_reference; /* Its register holds a reference to it. */
    bool called;       /* A function, by some other. */
    bool set_by_init;  /* A variable, by the public function of that name. */
    uint32_t length;   /* An array's; 0 for anything else. */
    uint32_t index; /* A variable's or field's slot, a function's number, or an import's plus 1. */
    GnSunValue value; /* A constant's; for the counter of a for loop, its constant bound. */
    Symbol *next_field;
    Parameter *parameters; /* Of anything that can be called. */
    uint32_t parameter_count, required_count;
    const GnSunBinding *binding;
    Operator op;
};

/* A struct is a row of slots: one for each plain field, and as many as it takes for each other. */
typedef struct Struct {
    Name *name;
    const char *a_name; /* "a Body" */
    Symbol *fields;     /* In order, by `next_field`. */
    uint32_t slots;     /* 0 until it has been checked. */
    uint32_t depth;     /* Of structs within structs. */
} Struct;

#endif
