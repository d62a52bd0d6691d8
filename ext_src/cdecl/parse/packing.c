/*
 * Unknown macros that may stand for #pragma pack, such as PACK_BEGIN and PACK_END. Only their spelling tells
 * what they do, so every record between two of them is flawed, and in doubt the stretch stays open.
 */
#include "cdecl/parse/parser.h"

/* The hints of a token that may be a packing macro, or 0. */
static unsigned hints_of_macro(const pk_parser *parser, const pk_token *token)
{
    if (!pk_token_is_identifier(token) || !pk_name_may_pack(token->text) ||
        pk_parser_starts_type(parser, token)) {
        return 0;
    }
    unsigned hints = pk_hints_of(token->text);
    if ((hints & (PK_HINT_PACKING | PK_HINT_PRAGMA)) == 0) {
        return 0;
    }
    if ((hints & (PK_HINT_OPENS | PK_HINT_CLOSES | PK_HINT_PRAGMA)) != 0) {
        return hints;
    }
    return (hints & PK_HINT_ATTRIBUTE) == 0 && pk_is_spelt_like_macro(token->text) ? hints : 0;
}

bool pk_parser_at_packing_macro(pk_parser *parser)
{
    unsigned hints = hints_of_macro(parser, &parser->tokens.current);
    if (hints == 0) {
        return false;
    }
    /* Otherwise it is the type or the export macro of a declaration, as in `PACK_API int f();`. */
    const pk_token *next = pk_tokens_peek(&parser->tokens);
    return (hints & (PK_HINT_OPENS | PK_HINT_CLOSES)) != 0 || next->kind == '(' || next->kind == ';' ||
           next->starts_line || pk_token_starts_data(next);
}

/* Passes a macro's arguments and adds their hints. Stops, and returns false, at a type that they wrap. */
static bool pass_arguments(pk_parser *parser, unsigned *hints, pk_token *last_name)
{
    const pk_token *token = &parser->tokens.current;
    int previous = PK_TOKEN_END;
    for (size_t depth = 0; token->kind != PK_TOKEN_END && (depth > 0 || previous == PK_TOKEN_END);) {
        if (pk_token_starts_data(token)) {
            return false;
        }
        if (token->kind == PK_TOKEN_WORD) {
            *hints |= pk_hints_of(token->text);
            *last_name = *token;
        } else if (token->kind == ')' && previous == '(') {
            *hints |= PK_HINT_CLOSES; /* as in #pragma pack() */
        }
        depth += token->kind == '(';
        depth -= token->kind == ')';
        previous = token->kind;
        pk_tokens_advance(&parser->tokens);
    }
    return token->kind != '{';
}

static void parse_packing_macro(pk_parser *parser)
{
    pk_packing *packing = &parser->packing;
    const pk_token macro = parser->tokens.current;
    unsigned hints = pk_hints_of(macro.text);
    const pk_flaw *flaw = pk_parser_unknown_macro(parser, macro.place, macro.text);
    pk_tokens_advance(&parser->tokens);
    pk_token name = {0};
    if ((parser->tokens.current.kind == '(' && !pass_arguments(parser, &hints, &name)) ||
        (hints & PK_HINT_PACKING) == 0) {
        packing->prefix = flaw;
    } else {
        pk_stretch_mark(&packing->stretch, hints, flaw);
    }
    /* As in `PACKED_STRUCT(S) {...};`. */
    if (parser->tokens.current.kind == '{') {
        (void)pk_parser_declare_unread(parser, &(pk_token){.keyword = PK_KEYWORD_STRUCT}, &name, flaw);
    }
}

bool pk_parse_packing_macro(pk_parser *parser)
{
    const pk_token *token = &parser->tokens.current;
    if (pk_parser_at_packing_macro(parser)) {
        parse_packing_macro(parser);
        return true;
    }
    /* In `BEGIN_DECLS PACK_BEGIN` the two would pass for a type and a variable. */
    if (pk_token_is_identifier(token) && pk_is_spelt_like_macro(token->text) &&
        !pk_parser_starts_type(parser, token) && !pk_name_may_pack(token->text) &&
        hints_of_macro(parser, pk_tokens_peek(&parser->tokens)) != 0) {
        pk_parser_note_neighbour(parser, token);
        pk_tokens_advance(&parser->tokens);
        return true;
    }
    return false;
}

void pk_parser_note_record_suffix(pk_parser *parser, pk_slice name)
{
    if (parser->packing.stretch.depth > 0 && pk_is_spelt_like_macro(name)) {
        unsigned hints = pk_hints_of(name);
        parser->packing.stretch.depth -= (hints & PK_HINT_PACKING) != 0 && pk_hints_close(hints);
    }
}

void pk_parser_note_neighbour(pk_parser *parser, const pk_token *macro)
{
    parser->packing.neighbour = macro->text;
    parser->packing.neighbour_place = macro->place;
}

/* An earlier `typedef struct {...} PACKED Name;` has made a flawed typedef of the macro. */
static bool is_unknown(const pk_parser *parser, const pk_token *name)
{
    const pk_symbol *symbol = pk_scope_find(&parser->scopes, PK_FIND_TYPEDEF, name->text);
    return symbol != NULL ? symbol->meaning.type->kind == PK_DECLARED_UNKNOWN
                          : !pk_parser_starts_type(parser, name);
}

void pk_parser_note_suspect(pk_parser *parser, const pk_token *name)
{
    pk_token *suspect = &parser->packing.suspect;
    if (parser->nesting == 0 && parser->tokens.open_parentheses == 0 && !pk_name_is_qualified(name->text) &&
        (suspect->text.length == 0 || pk_name_may_pack(name->text)) && is_unknown(parser, name)) {
        *suspect = *name;
    }
}

void pk_parser_guess_unpacked(pk_parser *parser, pk_declared *type, const pk_flaw *guess)
{
    pk_warn(parser->context, guess);
    /* Packing changes the size of nearly every enum. */
    bool decides = type->kind == PK_DECLARED_ENUM && !type->record->has_fixed_type;
    pk_flaw_note(decides ? &type->flaw : &type->record->packing_guess, guess);
}

/* A tag is usually the type's name over again, as in `typedef struct _PACKED_ROW {...} PACKED_ROW;`. */
void pk_parser_doubt_tag(pk_parser *parser, const pk_token *tag, pk_declared *type)
{
    const pk_token *token = &parser->tokens.current;
    if (token->kind == ';' || !pk_name_may_pack(tag->text) ||
        (pk_hints_of(tag->text) & PK_HINT_PACKING) == 0) {
        return;
    }
    const pk_token *name = token->kind == '*' ? pk_tokens_peek(&parser->tokens) : token;
    if (pk_name_may_pack(name->text) && (pk_hints_of(name->text) & PK_HINT_PACKING) != 0) {
        return;
    }
    if (pk_is_spelt_like_macro(tag->text) && pk_name_is_like_attribute(tag->text)) {
        pk_flaw_note(&type->flaw, pk_parser_unknown_macro(parser, tag->place, tag->text));
    } else if (!type->record->is_mentioned &&
               (pk_is_spelt_like_macro(tag->text) || pk_name_is_like_attribute(tag->text))) {
        const pk_flaw *guess =
            pk_flaw_new(parser->context, tag->place,
                        "'%.*s' counts as a tag, but may be a macro that changes the layout; define it, or "
                        "put '%s %.*s;' above",
                        PK_SLICE_ARGUMENTS(tag->text), type->record->keyword, PK_SLICE_ARGUMENTS(tag->text));
        pk_parser_guess_unpacked(parser, type, guess);
    }
}
