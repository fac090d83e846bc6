/* Sun's grammar. It builds the tree and judges nothing else. After a syntax error it takes up
 * again at the end of the statement, so that one run reports several, and the rest is checked. */
%require "3.6"
%define api.pure full
%define api.prefix {gn_sun_yy}
%define api.token.prefix {TOKEN_}
%define api.location.type {Place}
%define parse.error custom
%define parse.lac full
%locations
%param {void *scanner}
%parse-param {Compiler *c}

%code requires {
#include "tools/sun/compiler_internal.h"
}

%code provides {
int gn_sun_yylex(GN_SUN_YYSTYPE *value, Place *place, void *scanner);
}

%code {
/* A rule stands where its first symbol does. */
#define YYLLOC_DEFAULT(place, symbols, count) ((place) = YYRHSLOC(symbols, (count) ? 1 : 0))

#define NODE(kind, place, first, second) gn_sun_node(c, kind, place, first, second, NULL, NULL)

static const NodeList no_nodes;

/* With custom messages, bison calls this only when its stack is full. */
static void yyerror(const Place *place, void *scanner, Compiler *c, const char *message)
{
    gn_sun_complain(c, *place, "this is nested more than %d deep", GN_SUN_MAX_DEPTH);
}

static NodeList append(NodeList list, Node *node)
{
    if (list.last) list.last->next = node;
    return (NodeList){list.first ? list.first : node, node};
}

static Node *named(Node *node, Name *name)
{
    node->name = name;
    return node;
}

static Node *typed(Node *node, Type type)
{
    node->type = type;
    return node;
}

static Node *flagged(Node *node, uint32_t flags)
{
    node->flags |= flags;
    return node;
}

static Node *operation(Compiler *c, NodeKind kind, Operator op, Place place, Node *a, Node *b)
{
    Node *node = NODE(kind, place, a, b);
    node->op = op;
    return node;
}

static Node *binary(Compiler *c, Operator op, Place place, Node *a, Node *b)
{
    return operation(c, NODE_BINARY, op, place, a, b);
}

static Node *step(Compiler *c, NodeKind kind, Operator op, Place place, Node *target)
{
    return operation(c, kind, op, place, target, gn_sun_constant(c, place, GN_SUN_INT, 1));
}

static Node *piece(Compiler *c, Node *value, uint32_t style)
{
    Node *node = NODE(NODE_PIECE, value->place, value, NULL);
    node->value = style;
    return node;
}

/* `int(x)` converts, and `Body(x, y)` lists a struct's fields. */
static Node *construction(Compiler *c, Type type, Place place, Node *values)
{
    return typed(NODE(gn_sun_struct(c, type) ? NODE_LIST : NODE_CONVERT, place, values, NULL), type);
}

/* Stands for the text from `start` on, which may have declared any name in it. */
static Node *skipped(Compiler *c, Place start)
{
    for (; c->mentions.count > 0; c->mentions.count--) {
        Mention last = c->mentions.items[c->mentions.count - 1];
        if (last.place.rank < start.rank) break;
        last.name->doubtful = true;
    }
    c->in.after_skip = c->in.cursor.offset;
    return NODE(NODE_SKIPPED, start, NULL, NULL);
}
}

%union {
    Node *node;
    NodeList list;
    Name *name;
    Operator op;
    Type type;
    uint32_t flags;
    struct {
        Type type;
        uint32_t flags;
    } qualified;
}

%token END 0
%token IF ELSE WHILE DO FOR BREAK CONTINUE RETURN SLEEP
%token INCLUDE STRUCT ENUM REF SWITCH CASE DEFAULT FORMAT FORMAT_END HOLE
%token <type> TYPE
%token <flags> QUALIFIER HOLE_END
%token <name> NAME
%token <node> LITERAL PIECE
%token <op> COMPOUND EITHER BOTH OR XOR AND EQUALITY ORDER SHIFT SUM PRODUCT PREFIX STEP

%type <qualified> qualified
%type <node> statement block simple declaration declarator array parameter effects
%type <node> expression optional operand primary target value list argument enumerator case
%type <type> new_struct
%type <list> fields enumerators cases values call_arguments some_arguments pieces
%type <list> statements declarators parameters some_parameters arguments expressions

%precedence THEN
%precedence ELSE

%precedence '=' COMPOUND
%right '?' ':'
%left EITHER
%left BOTH
%left OR
%left XOR
%left AND
%left EQUALITY
%left ORDER
%left SHIFT
%left SUM
%left PRODUCT
%precedence PREFIX

%%

file
    : statements { c->in.statements = $1.first; }
    | statements error { c->in.statements = append($1, skipped(c, @2)).first; }

statements
    : %empty               { $$ = no_nodes; }
    | statements statement { $$ = append($1, $2); }

block: '{' statements '}' { $$ = NODE(NODE_BLOCK, @3, $2.first, NULL); }

statement
    : block
    | simple ';'
    | qualified NAME '(' parameters ')' block {
        $$ = flagged(typed(named(NODE(NODE_FUNCTION, @2, $4.first, $6), $2), $1.type), $1.flags);
    }
    | qualified NAME '(' parameters ')' ';' {
        gn_sun_complain(c, @2, "a function needs a body, and no prototype: any order will do");
        $$ = skipped(c, @1);
    }
    | IF '(' expression ')' statement %prec THEN { $$ = NODE(NODE_IF, @1, $3, $5); }
    | IF '(' expression ')' statement ELSE statement {
        $$ = gn_sun_node(c, NODE_IF, @1, $3, $5, $7, NULL);
    }
    | WHILE '(' expression ')' statement { $$ = gn_sun_node(c, NODE_FOR, @1, NULL, $3, NULL, $5); }
    | DO statement WHILE '(' expression ')' ';' {
        $$ = gn_sun_node(c, NODE_DO, @1, NULL, $5, NULL, $2);
    }
    | FOR '(' simple ';' optional ';' effects ')' statement {
        $$ = gn_sun_node(c, NODE_FOR, @1, $3, $5, $7, $9);
    }
    | SWITCH '(' expression ')' '{' cases '}' { $$ = NODE(NODE_SWITCH, @1, $3, $6.first); }
    | SWITCH '(' expression ')' '{' error cases '}' { $$ = skipped(c, @6); }
    | INCLUDE LITERAL <node>{ $$ = gn_sun_include(c, $2); } ';' {
        $$ = NODE(NODE_INCLUDE, @1, NULL, NULL);
        $$->a = $3;
    }
    | new_struct '{' fields '}' { $$ = typed(NODE(NODE_STRUCT, @1, $3.first, NULL), $1); }
    | new_enum '{' enumerators comma '}' { $$ = NODE(NODE_ENUM, @1, $3.first, NULL); }
    | new_enum '{' error '}' { $$ = skipped(c, @1), c->unparsed = true; }
    | RETURN list ';' { $$ = NODE(NODE_RETURN, @1, $2, NULL); }
    | SLEEP '(' expression ')' ';' { $$ = NODE(NODE_SLEEP, @1, $3, NULL); }
    | BREAK ';'           { $$ = NODE(NODE_BREAK, @1, NULL, NULL); }
    | CONTINUE ';'        { $$ = NODE(NODE_CONTINUE, @1, NULL, NULL); }
    | RETURN optional ';' { $$ = NODE(NODE_RETURN, @1, $2, NULL); }
    | SLEEP ';'           { $$ = NODE(NODE_SLEEP, @1, NULL, NULL); }
    | error ';'           { $$ = skipped(c, @1); yyerrok; }
    | error block         { $$ = skipped(c, @1); }
    | error '}' {
        /* The brace is read again, to close its block. Without one, no scope is what it seems. */
        if (c->in.after_skip == c->in.cursor.offset)
            c->unparsed = true;
        else
            yychar = '}';
        $$ = skipped(c, @1);
    }

cases
    : %empty     { $$ = no_nodes; }
    | cases case { $$ = append($1, $2); }

case
    : CASE expression ':' statements { $$ = NODE(NODE_CASE, @1, $2, $4.first); }
    | DEFAULT ':' statements         { $$ = NODE(NODE_CASE, @1, NULL, $3.first); }

/* From here on the lexer reads the name as a type. */
new_struct
    : STRUCT NAME { $$ = gn_sun_add_struct(c, $2); }
    | STRUCT TYPE {
        gn_sun_complain(c, @2, "this name is a type already");
        $$ = $2, c->unparsed = true;
    }

new_enum
    : ENUM
    | ENUM NAME { gn_sun_add_enum($2); }
    | ENUM TYPE { gn_sun_complain(c, @2, "this name is a type already"); }

fields
    : %empty                 { $$ = no_nodes; }
    | fields declaration ';' { $$ = append($1, $2); }
    | fields error ';'       { $$ = $1, c->unparsed = true; }
    | fields error '}'       { $$ = $1, c->unparsed = true, yychar = '}'; }

enumerators
    : enumerator                 { $$ = append(no_nodes, $1); }
    | enumerators ',' enumerator { $$ = append($1, $3); }

enumerator
    : NAME                { $$ = named(NODE(NODE_DECLARATOR, @1, NULL, NULL), $1); }
    | NAME '=' expression { $$ = named(NODE(NODE_DECLARATOR, @1, NULL, $3), $1); }

comma: %empty | ','

simple: declaration | effects

effects: arguments { $$ = NODE(NODE_EFFECTS, @1, $1.first, NULL); }

qualified
    : TYPE                { $$.type = $1, $$.flags = 0; }
    | QUALIFIER qualified { $$ = $2, $$.flags |= $1; }
    | REF qualified       { $$ = $2, $$.flags |= FLAG_REF; }
    | STRUCT TYPE         { $$.type = $2, $$.flags = 0; }
    | ENUM TYPE           { $$.type = $2, $$.flags = 0; }

declaration: qualified declarators {
    $$ = flagged(typed(NODE(NODE_DECLARATION, @1, $2.first, NULL), $1.type), $1.flags);
}

declarators
    : declarator                 { $$ = append(no_nodes, $1); }
    | declarators ',' declarator { $$ = append($1, $3); }

declarator
    : NAME                { $$ = named(NODE(NODE_DECLARATOR, @1, NULL, NULL), $1); }
    | NAME '=' value      { $$ = named(NODE(NODE_DECLARATOR, @1, NULL, $3), $1); }
    | array
    | array '=' list {
        $$ = flagged(named(NODE(NODE_DECLARATOR, @1, $1->a, $3), $1->name), FLAG_ARRAY);
    }

array: NAME '[' optional ']' {
    $$ = flagged(named(NODE(NODE_DECLARATOR, @1, $3, NULL), $1), FLAG_ARRAY);
}

value: expression | list

list
    : '{' '}'              { $$ = NODE(NODE_LIST, @1, NULL, NULL); }
    | '{' values comma '}' { $$ = NODE(NODE_LIST, @1, $2.first, NULL); }
    | '{' error '}'        { $$ = typed(skipped(c, @1), TYPE_BROKEN); }

values
    : value            { $$ = append(no_nodes, $1); }
    | values ',' value { $$ = append($1, $3); }

parameters
    : %empty { $$ = no_nodes; }
    | TYPE {
        $$ = no_nodes;
        if ($1 != GN_SUN_VOID) {
            gn_sun_complain(c, @1, "this parameter needs a name");
            YYERROR;
        }
    }
    | some_parameters

some_parameters
    : parameter                     { $$ = append(no_nodes, $1); }
    | some_parameters ',' parameter { $$ = append($1, $3); }

parameter: qualified declarator { $$ = flagged(typed($2, $1.type), $1.flags); }

optional
    : %empty { $$ = NULL; }
    | expression

arguments
    : %empty { $$ = no_nodes; }
    | expressions

expressions
    : expression                 { $$ = append(no_nodes, $1); }
    | expressions ',' expression { $$ = append($1, $3); }

expression
    : operand
    | target '=' list                { $$ = NODE(NODE_ASSIGN, @2, $1, $3); }
    | target '=' expression          { $$ = NODE(NODE_ASSIGN, @2, $1, $3); }
    | target COMPOUND expression     { $$ = operation(c, NODE_ASSIGN, $2, @2, $1, $3); }
    | expression '?' expression ':' expression {
        $$ = gn_sun_node(c, NODE_CHOICE, @2, $1, $3, $5, NULL);
    }
    | expression EITHER expression   { $$ = binary(c, $2, @2, $1, $3); }
    | expression BOTH expression     { $$ = binary(c, $2, @2, $1, $3); }
    | expression OR expression       { $$ = binary(c, $2, @2, $1, $3); }
    | expression XOR expression      { $$ = binary(c, $2, @2, $1, $3); }
    | expression AND expression      { $$ = binary(c, $2, @2, $1, $3); }
    | expression EQUALITY expression { $$ = binary(c, $2, @2, $1, $3); }
    | expression ORDER expression    { $$ = binary(c, $2, @2, $1, $3); }
    | expression SHIFT expression    { $$ = binary(c, $2, @2, $1, $3); }
    | expression SUM expression      { $$ = binary(c, $2, @2, $1, $3); }
    | expression PRODUCT expression  { $$ = binary(c, $2, @2, $1, $3); }
    | PREFIX expression              { $$ = operation(c, NODE_UNARY, $1, @1, $2, NULL); }
    | SUM expression %prec PREFIX {
        $$ = operation(c, NODE_UNARY, $1 == OP_SUB ? OP_NEGATE : OP_PLUS, @1, $2, NULL);
    }
    | '(' TYPE ')' expression %prec PREFIX { $$ = typed(NODE(NODE_CONVERT, @2, $4, NULL), $2); }

operand
    : LITERAL
    | target
    | STEP target             { $$ = step(c, NODE_ASSIGN, $1, @1, $2); }
    | target STEP             { $$ = step(c, NODE_POSTFIX, $2, @2, $1); }
    | primary
    | FORMAT pieces FORMAT_END { $$ = NODE(NODE_FORMAT, @1, $2.first, NULL); }

primary
    : NAME '(' call_arguments ')' { $$ = named(NODE(NODE_CALL, @1, $3.first, NULL), $1); }
    | TYPE '(' arguments ')'      { $$ = construction(c, $1, @1, $3.first); }
    | '(' expression ')'          { $$ = flagged($2, FLAG_GROUPED); }

call_arguments
    : %empty { $$ = no_nodes; }
    | some_arguments

some_arguments
    : argument                    { $$ = append(no_nodes, $1); }
    | some_arguments ',' argument { $$ = append($1, $3); }

argument
    : value
    | REF target { $$ = flagged($2, FLAG_REF); }

pieces
    : %empty                          { $$ = no_nodes; }
    | pieces PIECE                    { $$ = append($1, piece(c, $2, 0)); }
    | pieces HOLE expression HOLE_END { $$ = append($1, piece(c, $3, $4)); }

target
    : NAME                       { $$ = named(NODE(NODE_VARIABLE, @1, NULL, NULL), $1); }
    | target '[' expression ']'  { $$ = NODE(NODE_ITEM, @1, $1, $3); }
    | primary '[' expression ']' { $$ = NODE(NODE_ITEM, @1, $1, $3); }
    | target '.' NAME            { $$ = named(NODE(NODE_FIELD, @3, $1, NULL), $3); }
    | primary '.' NAME           { $$ = named(NODE(NODE_FIELD, @3, $1, NULL), $3); }

%%

static bool expects(const yypcontext_t *context, yysymbol_kind_t kind)
{
    yysymbol_kind_t expected[YYNTOKENS];
    int count = yypcontext_expected_tokens(context, expected, YYNTOKENS);
    for (int i = 0; i < count; i++) {
        if (expected[i] == kind) return true;
    }
    return false;
}

/* The likeliest thing that is missing. */
static const char *wanted(const yypcontext_t *context)
{
    if (expects(context, YYSYMBOL_IF)) {
        bool unclosed = yypcontext_token(context) == YYSYMBOL_YYEOF;
        return unclosed && expects(context, YYTRANSLATE('}')) ? "'}'" : "a statement";
    }
    if (expects(context, YYSYMBOL_CASE)) return "'case'";
    if (expects(context, YYSYMBOL_HOLE_END)) return "'}'";
    if (expects(context, YYSYMBOL_FORMAT_END)) return "'\"'";
    if (expects(context, YYSYMBOL_LITERAL)) return "a value";
    if (expects(context, YYSYMBOL_NAME)) return "a name";
    if (expects(context, YYSYMBOL_TYPE)) return "a type";
    static const char *const marks[] = {"'{'", "';'", "')'", "']'", "'}'", "':'", "'('"};
    for (size_t i = 0; i < GN_COUNT(marks); i++) {
        if (expects(context, YYTRANSLATE((int)marks[i][1]))) return marks[i];
    }
    return "'while'";
}

static int yyreport_syntax_error(const yypcontext_t *context, void *scanner, Compiler *c)
{
    yysymbol_kind_t found = yypcontext_token(context);
    bool after_skip = c->in.after_skip > 0 && c->in.after_skip == c->in.after_previous_token.offset;
    if (c->in.refused_line == c->in.token.line || (found == YYSYMBOL_ELSE && after_skip)) return 0;

    bool same_line = c->in.token.line == c->in.after_previous_token.line;
    bool starts_operand =
        found == YYSYMBOL_NAME || found == YYSYMBOL_TYPE || found == YYSYMBOL_LITERAL;
    int length = gn_min((int32_t)(c->in.cursor.offset - c->in.token.offset), 40);
    const char *text = c->in.text + c->in.token.offset;
    if (same_line) {
        c->in.refused_line = c->in.token.line;
        if (gn_sun_complain_of_habit(c) || (starts_operand && gn_sun_complain_of_keyword(c)))
            return 0;
    }
    if (found == YYSYMBOL_YYEOF) {
        gn_sun_complain(c, c->in.after_previous_token, "expected %s before the end of the file",
                        wanted(context));
    } else if ((found == YYTRANSLATE('=') || found == YYSYMBOL_COMPOUND) &&
               expects(context, YYSYMBOL_PRODUCT)) {
        gn_sun_complain(c, c->in.token, "only a variable, an item or a field can be assigned");
    } else if (found == YYTRANSLATE('[') && c->in.token.offset > 0 && text[-1] == ']') {
        gn_sun_complain(c, c->in.token, "an array has one dimension; use a[y * WIDTH + x]");
    } else if ((found == YYSYMBOL_AND || *text == '*') && expects(context, YYSYMBOL_NAME) &&
               !expects(context, YYSYMBOL_LITERAL)) {
        gn_sun_complain(c, c->in.token, "Sun has no pointers; a parameter can be 'ref int x'");
    } else if (found == YYTRANSLATE('.') && expects(context, YYTRANSLATE('('))) {
        gn_sun_complain(c, c->in.token, "a type has no members; an enum's names stand alone");
    } else if (found == YYSYMBOL_CASE || found == YYSYMBOL_DEFAULT) {
        bool ended = expects(context, YYSYMBOL_IF);
        gn_sun_complain(c, ended ? c->in.token : c->in.after_previous_token,
                        ended ? "'%.*s' belongs directly in a switch" : "expected ';' before '%.*s'",
                        length, text);
    } else {
        /* What closes something belongs at the end of the line that left it open. */
        const char *missing = wanted(context);
        gn_sun_complain(c, same_line || missing[0] != '\'' ? c->in.token : c->in.after_previous_token,
                        "expected %s before '%.*s'", missing, length, text);
    }
    return 0;
}
