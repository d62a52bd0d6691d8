/* re2c -W --no-generation-date --no-version -i -o lexer_generated.c lexer.re */
#include "cdecl/preprocess/lexer.h"

/*!re2c
    re2c:api = custom;
    re2c:api:style = free-form;
    re2c:eof = 0;
    re2c:yyfill:enable = 0;
    re2c:indent:string = "    ";
    re2c:define:YYCTYPE = "unsigned char";
    re2c:define:YYPEEK = "lexer->cursor < lexer->limit ? (unsigned char)*lexer->cursor : 0";
    re2c:define:YYSKIP = "lexer->cursor++;";
    re2c:define:YYBACKUP = "marker = lexer->cursor;";
    re2c:define:YYRESTORE = "lexer->cursor = marker;";
    re2c:define:YYLESSTHAN = "lexer->cursor >= lexer->limit";

    // Ctrl-Z ends DOS files. Web pages add no-break and zero-width spaces, in Latin-1 or in UTF-8.
    blank = [ \t\v\f\x1a\xa0] | "\xc2\xa0" | "\xe2\x80" [\x80-\x8d\xaf] | "\xe2\x81\xa0" | "\xe3\x80\x80"
        | "\xef\xbb\xbf";
    newline = "\r\n" | [\r\n];
    word = [a-zA-Z_] [a-zA-Z_0-9]*;
    number = "."? [0-9] ([a-zA-Z_0-9.] | [eEpP] [+-] | ['] [a-zA-Z_0-9])*;
    escape = "\\" [^\r\n];
*/

pk_lexer pk_lexer_start(pk_slice source)
{
    return (pk_lexer){.cursor = source.start, .limit = source.start + source.length, .at_line_start = true};
}

size_t pk_lexer_continuation(pk_slice text)
{
    pk_lexer state = pk_lexer_start(text);
    pk_lexer *lexer = &state;
    const char *marker = NULL;
    /*!re2c
        // As in GCC, blanks may stand between the backslash and the end of the line.
        "\\" blank* newline { return (size_t)(lexer->cursor - text.start); }
        *                   { return 0; }
        $                   { return 0; }
    */
}

/* Returns whether the comment has an end. */
static bool skip_block_comment(pk_lexer *lexer)
{
    const char *star = lexer->cursor;
    while ((star = memchr(star, '*', (size_t)(lexer->limit - star))) != NULL && ++star < lexer->limit) {
        if (*star == '/') {
            lexer->cursor = star + 1;
            return true;
        }
    }
    lexer->cursor = lexer->limit;
    return false;
}

/* Reads from after the '(' of R"label(...)label", and returns the kind of the token. */
static int skip_raw_string(pk_lexer *lexer, const char *start)
{
    const char *label = (const char *)memchr(start, '"', (size_t)(lexer->cursor - start)) + 1;
    size_t length = (size_t)(lexer->cursor - 1 - label);
    for (const char *end = lexer->cursor; (size_t)(lexer->limit - end) >= length + 2; end++) {
        if (end[0] == ')' && end[length + 1] == '"' && memcmp(end + 1, label, length) == 0) {
            lexer->cursor = end + length + 2;
            return PK_TOKEN_STRING;
        }
    }
    lexer->cursor = lexer->limit;
    return PK_TOKEN_STRAY;
}

static int keyword(pk_token *token, pk_keyword which)
{
    token->keyword = which;
    return PK_TOKEN_WORD;
}

/* Returns the kind of the next token, having set its place and its keyword. */
static int scan(pk_lexer *lexer, pk_token *token)
{
    const char *marker = NULL;
    for (;;) {
        token->place = lexer->cursor;
        /*!re2c
            blank+ | "//" [^\r\n]* { continue; }
            newline { lexer->at_line_start = true; continue; }
            "/*"    { if (skip_block_comment(lexer)) { continue; } return PK_TOKEN_OPEN_COMMENT; }

            "void"                                 { return keyword(token, PK_KEYWORD_VOID); }
            "_Bool"                                { return keyword(token, PK_KEYWORD_BOOL); }
            "char"                                 { return keyword(token, PK_KEYWORD_CHAR); }
            "short"                                { return keyword(token, PK_KEYWORD_SHORT); }
            "int"                                  { return keyword(token, PK_KEYWORD_INT); }
            "long"                                 { return keyword(token, PK_KEYWORD_LONG); }
            "_Float16"                             { return keyword(token, PK_KEYWORD_FLOAT16); }
            "float"                                { return keyword(token, PK_KEYWORD_FLOAT); }
            "double"                               { return keyword(token, PK_KEYWORD_DOUBLE); }
            "signed" | "__signed" "__"?            { return keyword(token, PK_KEYWORD_SIGNED); }
            "unsigned"                             { return keyword(token, PK_KEYWORD_UNSIGNED); }
            "struct"                               { return keyword(token, PK_KEYWORD_STRUCT); }
            "union"                                { return keyword(token, PK_KEYWORD_UNION); }
            "const" | "__const" "__"?              { return keyword(token, PK_KEYWORD_CONST); }
            "volatile" | "__volatile" "__"?        { return keyword(token, PK_KEYWORD_VOLATILE); }
            "restrict" | "__restrict" "__"?        { return keyword(token, PK_KEYWORD_RESTRICT); }
            "typedef"                              { return keyword(token, PK_KEYWORD_TYPEDEF); }
            "__attribute" "__"?                    { return keyword(token, PK_KEYWORD_ATTRIBUTE); }
            "_"? "_declspec"                       { return keyword(token, PK_KEYWORD_DECLSPEC); }
            "__extension__"                        { return keyword(token, PK_KEYWORD_EXTENSION); }
            "enum"                                 { return keyword(token, PK_KEYWORD_ENUM); }
            "sizeof"                               { return keyword(token, PK_KEYWORD_SIZEOF); }
            "_Alignof" | "__alignof" "__"?         { return keyword(token, PK_KEYWORD_ALIGNOF); }
            "_Alignas"                             { return keyword(token, PK_KEYWORD_ALIGNAS); }
            "typeof" | "__typeof" "__"?            { return keyword(token, PK_KEYWORD_TYPEOF); }
            "asm" | "__asm" "__"?                  { return keyword(token, PK_KEYWORD_ASM); }
            "_Static_assert"                       { return keyword(token, PK_KEYWORD_STATIC_ASSERT); }
            "_Atomic"                              { return keyword(token, PK_KEYWORD_ATOMIC); }

            "extern" | "static" | "auto" | "register" | "inline" | "__inline" "__"? | "_Noreturn"
                | "_Thread_local" | "__thread"
                { return keyword(token, PK_KEYWORD_STORAGE); }

            "_Complex" | "_Imaginary" | "_Generic" | "_BitInt" | "_Float64x" | "_Float128" "x"?
                | "_Decimal" ("32" | "64" | "128") | "__" ("complex" | "int128") "__"?
                { return keyword(token, PK_KEYWORD_UNSUPPORTED); }

            "break" | "case" | "continue" | "default" | "do" | "else" | "for" | "goto" | "if" | "return"
                | "switch" | "while"
                { return keyword(token, PK_KEYWORD_STATEMENT); }

            word                                   { return PK_TOKEN_WORD; }

            number                                 { return PK_TOKEN_NUMBER; }
            [LuU]? ['] ([^'\\\r\n] | escape)* [']  { return PK_TOKEN_CHARACTER; }
            ("u8" | [LuU])? ["] ([^"\\\r\n] | escape)* ["] { return PK_TOKEN_STRING; }
            ("u8" | [LuU])? "R" ["] [a-zA-Z0-9_]{0,16} "(" { return skip_raw_string(lexer, token->place); }

            // Taking the rest of the line keeps a line full of open quotes from being read once for each.
            ['] ([^'\\\r\n] | escape)* | ["] ([^"\\\r\n] | escape)* { return PK_TOKEN_STRAY; }

            "<<"  { return PK_TOKEN_SHIFT_LEFT; }
            ">>"  { return PK_TOKEN_SHIFT_RIGHT; }
            "<="  { return PK_TOKEN_LESS_EQUAL; }
            ">="  { return PK_TOKEN_GREATER_EQUAL; }
            "=="  { return PK_TOKEN_EQUAL; }
            "!="  { return PK_TOKEN_NOT_EQUAL; }
            "&&"  { return PK_TOKEN_AND; }
            "||"  { return PK_TOKEN_OR; }
            "::"  { return PK_TOKEN_SCOPE; }
            "##"  { return PK_TOKEN_PASTE; }
            "..." { return PK_TOKEN_ELLIPSIS; }

            "++" | "--" | "->" | ([-+*/%&|^] | "<<" | ">>") "=" { return PK_TOKEN_OTHER_PUNCTUATOR; }
            [-+*/%&|^~!<>=?:;,.#(){}[\]]                               { return *token->place; }

            * { return PK_TOKEN_STRAY; }
            $ { return PK_TOKEN_END; }
        */
    }
}

void pk_lexer_next(pk_lexer *lexer, pk_token *token)
{
    const char *previous_end = lexer->cursor;
    *token = (pk_token){0};
    token->kind = scan(lexer, token);
    token->text = (pk_slice){token->place, (size_t)(lexer->cursor - token->place)};
    token->starts_line = lexer->at_line_start;
    token->follows_space = token->place != previous_end;
    lexer->at_line_start = false;
}
