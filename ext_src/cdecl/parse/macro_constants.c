/* The values of macros, for Schema::constant(). */
#include "cdecl/parse/parser.h"

/* Most macros are not integers, and whatever is wrong with one matters only to those who ask for it. */
static void evaluate_macro(pk_parser *parser, pk_symbol *macro)
{
    pk_context *context = parser->context;
    const pk_flaw *flaw = NULL;
    parser->nesting = 0;
    parser->is_local = true;
    parser->scopes.current = &parser->scopes.file;
    const pk_token *token = &parser->tokens.current;
    macro->is_other_macro = !pk_parse_constant(parser, &macro->value, &flaw) || flaw != NULL ||
                            token->kind != PK_TOKEN_END || context->failed;
    context->failed = context->is_exhausted;
}

static bool define_macro_constant(pk_parser *parser, const pk_symbol *macro)
{
    pk_symbol *enumerator = pk_symbol_find(&parser->types, PK_NAMES_CONSTANT, macro->name);
    if (enumerator != NULL && enumerator->is_stand_in) {
        enumerator = enumerator->stands_for;
    }
    if (enumerator == NULL) {
        return pk_scope_declare(&parser->scopes, &parser->scopes.file, NULL, *macro) != NULL;
    }
    /* A flawed enumerator keeps its own reason through `#define NAME NAME`. */
    enumerator->flaw = macro->is_other_macro ? enumerator->flaw : NULL;
    enumerator->value = macro->value;
    enumerator->is_other_macro = macro->is_other_macro;
    return true;
}

/*
 * A name that is left after expansion is no macro, so none becomes a constant before all have their values.
 */
bool pk_parser_evaluate_macros(pk_parser *parser)
{
    pk_symbol *macros = NULL;
    size_t count = 0;
    pk_slice name;
    for (size_t cursor = 0; pk_tokens_next_macro(&parser->tokens, &cursor, &name); count++) {
        macros = pk_grow_scratch(parser->context, macros, count, sizeof(*macros));
        if (macros == NULL) {
            return false;
        }
        macros[count] = (pk_symbol){.space = PK_NAMES_CONSTANT, .name = name};
        evaluate_macro(parser, &macros[count]);
    }
    for (size_t i = 0; i < count; i++) {
        if (!define_macro_constant(parser, &macros[i])) {
            return false;
        }
    }
    return !parser->context->failed;
}
