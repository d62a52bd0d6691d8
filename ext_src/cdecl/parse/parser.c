/* Declarations at file scope. */
#include "cdecl/parse/parser.h"

#include "cdecl/builtins.h"

/* How far a declaration was read, which decides what a syntax fault in it means. */
typedef struct declaration {
    pk_token first;
    pk_specifiers specifiers;
    pk_declarator declarator;
} declaration;

/* Linux's headers define __be16 as a plain __u16. Taking that literally would lose the byte order. */
static pk_declared *keep_builtin_order(pk_parser *parser, pk_slice name, pk_declared *type)
{
    pk_basic builtin;
    bool is_plain_number = type->kind == PK_DECLARED_NUMBER &&
                           (type->variant == PK_NUMBER_PLAIN || type->variant == PK_NUMBER_LONG_LONG);
    if (is_plain_number && pk_builtin_find(parser->context->platform, name, &builtin) &&
        builtin.kind == type->kind && builtin.number == type->number &&
        (builtin.variant == PK_NUMBER_LITTLE || builtin.variant == PK_NUMBER_BIG)) {
        return pk_declare_basic(&parser->types, builtin);
    }
    return type;
}

static bool redefine_typedef(pk_parser *parser, pk_qualified *old, pk_qualified meaning,
                             const pk_declarator *declarator)
{
    if (old->type->flaw != NULL || meaning.type->flaw != NULL) {
        *old = old->type->flaw != NULL ? *old : meaning;
        return true;
    }
    if (!pk_declared_may_be_same(old->type, meaning.type) || old->qualifiers != meaning.qualifiers ||
        (meaning.alignment != 0 && old->alignment != meaning.alignment)) {
        pk_fail(parser->context, declarator->place, "Typedef '%.*s' is redefined as another type",
                PK_SLICE_ARGUMENTS(declarator->name));
        return false;
    }
    return true;
}

static bool define_typedef(pk_parser *parser, const pk_declarator *declarator)
{
    pk_declared *type = declarator->declared.type;
    pk_qualified meaning = pk_parser_attributed_type(parser, declarator);
    meaning.type = meaning.type != NULL ? keep_builtin_order(parser, declarator->name, meaning.type) : NULL;
    if (meaning.type == NULL) {
        return false;
    }
    if (type->kind == PK_DECLARED_RECORD && type->record->name.length == 0) {
        type->record->name = declarator->name;
        if (parser->last_record.type == type) {
            parser->last_record = meaning;
        }
    }
    pk_symbol *symbol = pk_symbol_find(&parser->types, PK_NAMES_TYPEDEF, declarator->name);
    if (symbol != NULL) {
        return redefine_typedef(parser, &symbol->meaning, meaning, declarator);
    }
    return pk_symbol_add(
        &parser->types, (pk_symbol){.space = PK_NAMES_TYPEDEF, .name = declarator->name, .meaning = meaning});
}

static bool is_function(const pk_declarator *declarator)
{
    return declarator->declared.type != NULL && declarator->declared.type->kind == PK_DECLARED_FUNCTION;
}

/* A new one has no `function` until a declaration of it can be read. */
static pk_symbol *function_symbol(pk_parser *parser, pk_slice name)
{
    if (pk_symbol_find(&parser->types, PK_NAMES_FUNCTION, name) == NULL) {
        (void)pk_symbol_add(&parser->types, (pk_symbol){.space = PK_NAMES_FUNCTION, .name = name});
    }
    return pk_symbol_find(&parser->types, PK_NAMES_FUNCTION, name);
}

/* A later declaration may add parameters, a label or an attribute to an earlier one. */
static bool define_function(pk_parser *parser, const pk_declarator *declarator)
{
    pk_context *context = parser->context;
    pk_declared *type = declarator->declared.type;
    const pk_parameters *parameters =
        declarator->parameters != NULL ? declarator->parameters : type->parameters;
    pk_symbol *symbol = function_symbol(parser, declarator->name);
    if (symbol == NULL) {
        return false;
    }
    if (symbol->function == NULL) {
        symbol->meaning.type = type;
        symbol->flaw = NULL;
        symbol->function = pk_allocate_scratch(context, 1, sizeof(pk_declared_function));
        if (symbol->function == NULL) {
            return false;
        }
        *symbol->function = (pk_declared_function){.place = declarator->place, .parameters = parameters};
    }
    if (symbol->function->parameters->is_unspecified) {
        symbol->function->parameters = parameters;
    }
    symbol->function->label = declarator->label.length > 0 ? declarator->label : symbol->function->label;
    pk_flaw_note(&symbol->flaw, declarator->attributes.flaw);
    if (declarator->attributes.has_other_abi) {
        pk_flaw_note(&symbol->flaw,
                     pk_flaw_new(context, declarator->place, "Attribute 'ms_abi' is not supported"));
    }
    return !context->failed;
}

/* In `struct S {...} PACKED;` the last word is a variable to C, and almost surely a macro to its author. */
static void doubt_variable(pk_parser *parser, const declaration *read)
{
    const pk_declarator *variable = &read->declarator;
    pk_declared *defined = read->specifiers.defined;
    if (defined != NULL && !read->specifiers.has_storage_class && parser->tokens.current.kind != '=' &&
        (variable->declared.type == defined || is_function(variable)) &&
        (pk_is_spelt_like_macro(variable->name) || pk_name_mentions(variable->name, "packed"))) {
        pk_flaw_note(&defined->flaw, pk_parser_unknown_macro(parser, variable->place, variable->name));
    }
}

static bool skip_initialiser(pk_parser *parser)
{
    const pk_token *token = &parser->tokens.current;
    while (token->kind != ',' && token->kind != ';' && token->kind != PK_TOKEN_END) {
        if (token->kind != '(' && token->kind != '{') {
            pk_tokens_advance(&parser->tokens);
        } else if (!pk_parser_skip_group(parser)) {
            return false;
        }
    }
    return true;
}

static bool parse_declarators(pk_parser *parser, declaration *read)
{
    const pk_token *token = &parser->tokens.current;
    do {
        /* Unlike a member, a declarator at file scope may have attributes after its comma. */
        pk_specifiers own = read->specifiers;
        if (!pk_parse_attributes(parser, &own.attributes) ||
            !pk_parse_declarator(parser, &own, PK_NAME_REQUIRED, &read->declarator)) {
            return false;
        }
        if (own.defined != NULL) {
            pk_parser_note_record_suffix(parser, read->declarator.name);
        }
        if (own.typedef_place != NULL) {
            if (token->kind != ',' && token->kind != ';') {
                break;
            }
            if (!define_typedef(parser, &read->declarator)) {
                return false;
            }
            continue;
        }
        doubt_variable(parser, read);
        if (is_function(&read->declarator) && !define_function(parser, &read->declarator)) {
            return false;
        }
        if (token->kind == '{' && is_function(&read->declarator)) {
            return pk_parser_skip_group(parser);
        }
        if (token->kind == '=' && !skip_initialiser(parser)) {
            return false;
        }
    } while (pk_tokens_accept(&parser->tokens, ','));
    return pk_parser_expect(parser, ';', "';'");
}

static bool parse_declaration(pk_parser *parser, declaration *read)
{
    pk_tokens *tokens = &parser->tokens;
    /* The closing brace of extern "C" is passed over as any stray token is. */
    if (pk_slice_is(read->first.text, "extern") && pk_tokens_peek(tokens)->kind == PK_TOKEN_STRING) {
        pk_tokens_advance(tokens);
        pk_tokens_advance(tokens);
        (void)pk_tokens_accept(tokens, '{');
        return true;
    }
    if (read->first.keyword == PK_KEYWORD_STATIC_ASSERT && pk_tokens_peek(tokens)->kind == '(') {
        pk_tokens_advance(tokens);
        return pk_parser_skip_group(parser);
    }
    if (!pk_parse_specifiers(parser, &read->specifiers)) {
        return false;
    }
    if (read->specifiers.has_tag_keyword && !pk_token_is_identifier(&tokens->current) &&
        tokens->current.kind != '*' && tokens->current.kind != '(') {
        return pk_parser_expect(parser, ';', "';'");
    }
    return parse_declarators(parser, read);
}

/* In `typedef struct {...} PACKED Name;` any of the words may be the name, so each gets the flaw. */
static bool define_flawed_typedef(pk_parser *parser, const declaration *read, pk_slice name,
                                  const pk_flaw *flaw)
{
    if (read->specifiers.typedef_place == NULL || name.length == 0 ||
        pk_symbol_find(&parser->types, PK_NAMES_TYPEDEF, name) != NULL) {
        return true;
    }
    pk_declared *type = pk_declare_flawed(&parser->types, read->specifiers.defined, flaw);
    return type != NULL &&
           pk_symbol_add(&parser->types,
                         (pk_symbol){.space = PK_NAMES_TYPEDEF, .name = name, .meaning.type = type});
}

/* So that calling a function whose prototype has a syntax fault reports that fault. */
static bool define_flawed_function(pk_parser *parser, const declaration *read, const pk_flaw *flaw)
{
    if (read->specifiers.typedef_place != NULL || read->declarator.name.length == 0) {
        return true;
    }
    pk_symbol *symbol = function_symbol(parser, read->declarator.name);
    if (symbol != NULL && symbol->function == NULL) {
        pk_flaw_note(&symbol->flaw, flaw);
    }
    return symbol != NULL;
}

/* Passes the rest of a declaration that cannot be read, but nothing that may start a new type. */
static bool skip_declaration(pk_parser *parser, const declaration *read, const pk_flaw *flaw)
{
    const pk_token *token = &parser->tokens.current;
    bool may_be_function = is_function(&read->declarator);
    for (; token->kind != PK_TOKEN_END && !pk_token_starts_data(token); pk_tokens_advance(&parser->tokens)) {
        if (pk_tokens_accept(&parser->tokens, ';') || pk_tokens_accept(&parser->tokens, '}')) {
            return true;
        }
        if (pk_parser_at_packing_macro(parser) &&
            (token->starts_line || pk_token_starts_data(pk_tokens_peek(&parser->tokens)))) {
            break;
        }
        if (token->kind == '{') {
            /* In `PACKED_STRUCT(S) {...};` this is the record that the macro concerns. */
            flaw = parser->packing.prefix != NULL ? parser->packing.prefix : flaw;
            parser->packing.prefix = NULL;
            /* After `strcut S {...};` the struct before it must not pass for the last one. */
            if (!may_be_function) {
                parser->last_record = (pk_qualified){.type = pk_declare_flawed(&parser->types, NULL, flaw)};
            }
            return pk_parser_skip_group(parser);
        }
        may_be_function = may_be_function || token->kind == ')' || token->kind == '=';
        if (pk_token_is_identifier(token) && pk_tokens_peek(&parser->tokens)->kind == ';' &&
            !define_flawed_typedef(parser, read, token->text, flaw)) {
            return false;
        }
    }
    if (pk_token_is_identifier(&read->first) && pk_name_may_pack(read->first.text)) {
        parser->packing.prefix = pk_parser_unknown_macro(parser, read->first.place, read->first.text);
    }
    return true;
}

static bool recover(pk_parser *parser, const declaration *read)
{
    const pk_token *token = &parser->tokens.current;
    const pk_declarator *declarator = &read->declarator;
    pk_declared *defined = read->specifiers.defined;
    bool is_data = read->specifiers.has_tag_keyword || read->specifiers.typedef_place != NULL;
    if (parser->context->failed) {
        return false;
    }
    const pk_flaw *flaw = parser->doubt != NULL && !is_data ? parser->doubt : parser->fault;
    if (declarator->name.length > 0 && is_data &&
        (pk_token_is_identifier(token) || pk_is_spelt_like_macro(declarator->name))) {
        bool blames_token = pk_token_is_identifier(token) && !pk_name_may_pack(declarator->name);
        flaw = pk_parser_unknown_macro(parser, blames_token ? token->place : declarator->place,
                                       blames_token ? token->text : declarator->name);
    } else if ((defined != NULL && defined->flaw == NULL) || (is_data && token->kind == PK_TOKEN_END)) {
        return pk_parser_give_up(parser);
    }
    if (defined != NULL) {
        pk_flaw_note(&defined->flaw, flaw);
    }
    parser->nesting = 0;
    parser->is_local = false;
    return define_flawed_typedef(parser, read, declarator->name, flaw) &&
           define_flawed_function(parser, read, flaw) && skip_declaration(parser, read, flaw);
}

static bool parse_declarations(pk_parser *parser)
{
    const pk_token *token = &parser->tokens.current;
    while (token->kind != PK_TOKEN_END) {
        declaration read = {.first = *token};
        parser->doubt = NULL;
        if (pk_tokens_accept(&parser->tokens, ';') || pk_parse_packing_macro(parser)) {
            continue;
        }
        if (parse_declaration(parser, &read)) {
            parser->packing.prefix = NULL;
        } else if (!recover(parser, &read)) {
            return false;
        }
    }
    return !parser->context->failed;
}

/* Most macros are not integers, and whatever is wrong with one matters only to those who ask for it. */
static void evaluate_macro(pk_parser *parser, pk_symbol *macro)
{
    pk_context *context = parser->context;
    const pk_flaw *flaw = NULL;
    parser->nesting = 0;
    parser->is_local = true;
    macro->is_other_macro = !pk_parse_constant(parser, &macro->value, &flaw) || flaw != NULL ||
                            parser->tokens.current.kind != PK_TOKEN_END || context->failed;
    context->failed = context->is_out_of_memory;
}

static bool define_macro_constant(pk_parser *parser, const pk_symbol *macro)
{
    pk_symbol *enumerator = pk_symbol_find(&parser->types, PK_NAMES_CONSTANT, macro->name);
    if (enumerator == NULL) {
        return pk_symbol_add(&parser->types, *macro);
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
static bool evaluate_macros(pk_parser *parser)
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

bool pk_parse_source(pk_parser *parser, pk_context *context, pk_endian endian)
{
    *parser = (pk_parser){.context = context, .types = {.context = context}, .endian = endian};
    pk_tokens_start(&parser->tokens, context, endian);
    return parse_declarations(parser) && evaluate_macros(parser);
}
