/* Sun's tokens. The text is UTF-8 with LF line ends, and holds no NUL. */
%top{
#include "tools/sun/compiler_internal.h"
}

%{
#include "core/utf8.h"
#include "sun_parser.h"

#define YYSTYPE GN_SUN_YYSTYPE
#define YYLTYPE Place
#define YY_DECL static int scan(YYSTYPE *value, Place *place, yyscan_t yyscanner)
#define YY_USER_ACTION *place = step_over(yyextra, yytext);

#define OPERATOR(token, operator) value->op = (operator); return (token)
#define TYPE(sun_type) value->type = (sun_type); return TOKEN_TYPE

/* Of a line that is not Sun at all, only the first bad token is worth a message. */
#define REFUSE(...)                                                                          \
    if (yyextra->in.refused_line != place->line) gn_sun_complain(yyextra, *place, __VA_ARGS__); \
    yyextra->in.refused_line = place->line;                                                     \
    return TOKEN_GN_SUN_YYerror

/* The same for a token that swallows text, which may have declared anything. */
#define REFUSE_REST(message) yyextra->unparsed = true; REFUSE(message)

static Place step_over(Compiler *c, const char *text)
{
    c->in.token = c->in.cursor;
    for (; *text; text++, c->in.cursor.offset++, c->in.cursor.rank++) {
        if ((*text & 0xC0) != 0x80) c->in.cursor.column++;
        if (*text == '\n') c->in.cursor.line++, c->in.cursor.column = 1;
    }
    return c->in.token;
}

static int read_word(Compiler *c, const char *text, YYSTYPE *value)
{
    static const int tokens[] = {
        [WORD_NAME] = TOKEN_NAME,       [WORD_TYPE] = TOKEN_TYPE, [WORD_INCLUDE] = TOKEN_INCLUDE,
        [WORD_STRUCT] = TOKEN_STRUCT,   [WORD_ENUM] = TOKEN_ENUM, [WORD_REF] = TOKEN_REF,
        [WORD_SWITCH] = TOKEN_SWITCH,   [WORD_CASE] = TOKEN_CASE, [WORD_DEFAULT] = TOKEN_DEFAULT};
    Name *name = value->name = gn_sun_name(c, text);
    Word word = gn_sun_classify(c, name);
    if (word == WORD_TYPE) value->type = name->type;
    if (word == WORD_NAME) gn_list_push(&c->mentions, (Mention){name, c->in.token});
    return tokens[word];
}
%}

%option reentrant prefix="gn_sun_yy" extra-type="Compiler *"
%option 8bit never-interactive nodefault noinput nounput noyywrap warn

/* Within f"...": its plain text, and what follows the colon of a hole. The rest of a hole is code. */
%x PLAIN STYLE

DIGITS      [0-9]+
EXPONENT    [eE][-+]?{DIGITS}
FRACTION    {DIGITS}"."[0-9]*|"."{DIGITS}
OPEN_STRING @?\"([^"\\\n]|\\.)*
OPEN_COMMENT "/*"([^*]|"*"+[^*/])*

%%

%{
    yyextra->in.after_previous_token = yyextra->in.cursor;
%}

([ \t\n\f\v]|\xC2\xA0|\xE3\x80\x80)+ |
"//".*                               |
{OPEN_COMMENT}"*"+"/"                ;
{OPEN_COMMENT}"*"*                   { REFUSE_REST("this comment never ends"); }

"int"       { TYPE(GN_SUN_INT); }
"float"     { TYPE(GN_SUN_FLOAT); }
"bool"      { TYPE(GN_SUN_BOOL); }
"string"    { TYPE(GN_SUN_STRING); }
"void"      { TYPE(GN_SUN_VOID); }
"const"     { value->flags = FLAG_CONST; return TOKEN_QUALIFIER; }
"public"    { value->flags = FLAG_PUBLIC; return TOKEN_QUALIFIER; }
"if"        { return TOKEN_IF; }
"else"      { return TOKEN_ELSE; }
"while"     { return TOKEN_WHILE; }
"do"        { return TOKEN_DO; }
"for"       { return TOKEN_FOR; }
"break"     { return TOKEN_BREAK; }
"continue"  { return TOKEN_CONTINUE; }
"return"    { return TOKEN_RETURN; }
"sleep"     { return TOKEN_SLEEP; }

"true"|"false" {
    value->node = gn_sun_constant(yyextra, *place, GN_SUN_BOOL, yytext[0] == 't');
    return TOKEN_LITERAL;
}
[A-Za-z_][A-Za-z0-9_]* { return read_word(yyextra, yytext, value); }
{DIGITS}|0[xX][0-9a-fA-F]+ {
    value->node = gn_sun_read_int(yyextra, yytext);
    return TOKEN_LITERAL;
}
(({FRACTION}){EXPONENT}?|{DIGITS}{EXPONENT})[fF]? {
    value->node = gn_sun_read_float(yyextra, yytext);
    return TOKEN_LITERAL;
}
[0-9][A-Za-z0-9_.]* { REFUSE("'%.40s' is not a number", yytext); }
{OPEN_STRING}\" {
    value->node = gn_sun_read_string(yyextra, yytext);
    return TOKEN_LITERAL;
}
{OPEN_STRING}\\?    { REFUSE_REST("this string does not end on its line"); }
'[^'\n]*'           { REFUSE("a string goes in double quotes"); }

f\" {
    if (yyextra->in.hole_line) { REFUSE_REST("a formatted string cannot hold another"); }
    BEGIN(PLAIN);
    return TOKEN_FORMAT;
}
<PLAIN>([^"\\{}\n]|\\.|"{{"|"}}")+ {
    value->node = gn_sun_read_piece(yyextra, yytext);
    return TOKEN_PIECE;
}
<PLAIN>"{" {
    yyextra->in.hole_line = place->line;
    yyextra->in.choices_before_hole = yyextra->in.open_choices;
    BEGIN(INITIAL);
    return TOKEN_HOLE;
}
<PLAIN>"}"  { REFUSE("write }} for a brace in a formatted string"); }
<PLAIN>\"   { BEGIN(INITIAL); return TOKEN_FORMAT_END; }
":" {
    const Reader *in = &yyextra->in;
    if (!in->hole_line || in->open_choices > in->choices_before_hole) return ':';
    BEGIN(STYLE);
}
"}" {
    if (!yyextra->in.hole_line) return '}';
    value->flags = 0;
    BEGIN(PLAIN);
    return TOKEN_HOLE_END;
}
<STYLE>[^}"\n]*"}" {
    value->flags = gn_sun_read_style(yyextra, yytext);
    BEGIN(PLAIN);
    return TOKEN_HOLE_END;
}
<STYLE>.|\n {
    yyextra->in.hole_line = 0;
    BEGIN(INITIAL);
    REFUSE_REST("this hole needs its '}'");
}
<PLAIN>\\|\n { BEGIN(INITIAL); REFUSE_REST("this string does not end on its line"); }

"="   { return '='; }
"+="  { OPERATOR(TOKEN_COMPOUND, OP_ADD); }
"-="  { OPERATOR(TOKEN_COMPOUND, OP_SUB); }
"*="  { OPERATOR(TOKEN_COMPOUND, OP_MUL); }
"/="  { OPERATOR(TOKEN_COMPOUND, OP_DIV); }
"%="  { OPERATOR(TOKEN_COMPOUND, OP_MOD); }
"&="  { OPERATOR(TOKEN_COMPOUND, OP_AND); }
"|="  { OPERATOR(TOKEN_COMPOUND, OP_OR); }
"^="  { OPERATOR(TOKEN_COMPOUND, OP_XOR); }
"<<=" { OPERATOR(TOKEN_COMPOUND, OP_SHL); }
">>=" { OPERATOR(TOKEN_COMPOUND, OP_SHR); }
"++"  { OPERATOR(TOKEN_STEP, OP_ADD); }
"--"  { OPERATOR(TOKEN_STEP, OP_SUB); }
"||"  { OPERATOR(TOKEN_EITHER, OP_EITHER); }
"&&"  { OPERATOR(TOKEN_BOTH, OP_BOTH); }
"|"   { OPERATOR(TOKEN_OR, OP_OR); }
"^"   { OPERATOR(TOKEN_XOR, OP_XOR); }
"&"   { OPERATOR(TOKEN_AND, OP_AND); }
"=="  { OPERATOR(TOKEN_EQUALITY, OP_EQ); }
"!="  { OPERATOR(TOKEN_EQUALITY, OP_NE); }
"<"   { OPERATOR(TOKEN_ORDER, OP_LT); }
"<="  { OPERATOR(TOKEN_ORDER, OP_LE); }
">"   { OPERATOR(TOKEN_ORDER, OP_GT); }
">="  { OPERATOR(TOKEN_ORDER, OP_GE); }
"<<"  { OPERATOR(TOKEN_SHIFT, OP_SHL); }
">>"  { OPERATOR(TOKEN_SHIFT, OP_SHR); }
"+"   { OPERATOR(TOKEN_SUM, OP_ADD); }
"-"   { OPERATOR(TOKEN_SUM, OP_SUB); }
"*"   { OPERATOR(TOKEN_PRODUCT, OP_MUL); }
"/"   { OPERATOR(TOKEN_PRODUCT, OP_DIV); }
"%"   { OPERATOR(TOKEN_PRODUCT, OP_MOD); }
"!"   { OPERATOR(TOKEN_PREFIX, OP_NOT); }
"~"   { OPERATOR(TOKEN_PREFIX, OP_INVERT); }

[][(){,;?.] { return yytext[0]; }

"#define"  { REFUSE("Sun has no '#define'; use 'const' or a function"); }
"#include" { REFUSE("Sun has no '#include'; write include \"file.sun\";"); }
[!-~] { REFUSE("unexpected '%s'", yytext); }
[\x80-\xFF]+|. {
    const char *text = yytext;
    REFUSE("unexpected character U+%04X outside a string or comment", gn_utf8_next(&text));
}

<<EOF>> {
    *place = yyextra->in.token = yyextra->in.cursor;
    return TOKEN_END;
}

%%

/* Keeps what the words and the colons that follow need to know. */
static void note_token(Reader *in, int token)
{
    bool ends_label = token == ':' && in->open_choices == 0;
    bool ends_statement = token == ';' || token == '{' || token == '}' || ends_label;
    in->open_choices = ends_statement ? 0 : in->open_choices + (token == '?') - (token == ':');
    in->after = ends_statement        ? AFTER_STATEMENT
                : token == TOKEN_TYPE ? AFTER_TYPE
                : token == '.'        ? AFTER_DOT
                                      : AFTER_OTHER;
    if (token == TOKEN_HOLE_END) in->hole_line = 0;
}

int gn_sun_yylex(YYSTYPE *value, Place *place, yyscan_t scanner)
{
    Compiler *c = yyget_extra(scanner);
    int token = scan(value, place, scanner);
    note_token(&c->in, token);
    if (!c->in.hole_line || c->in.hole_line == place->line) return token;

    if (c->in.refused_line != c->in.hole_line)
        gn_sun_complain(c, c->in.after_previous_token, "this hole needs its '}'");
    c->in.hole_line = 0;
    c->unparsed = true;
    return TOKEN_GN_SUN_YYerror;
}

void gn_sun_parse_text(Compiler *c)
{
    yyscan_t scanner;
    int status = yylex_init_extra(c, &scanner);
    GN_ASSERT(status == 0);
    yy_scan_string(c->in.text, scanner);
    if (gn_sun_yyparse(scanner, c) != 0) c->unparsed = true;
    yylex_destroy(scanner);
}
