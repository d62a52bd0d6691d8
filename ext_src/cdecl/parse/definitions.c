/* What a declarator's name means from then on: a typedef or a function. */
#include "cdecl/builtins.h"
#include "cdecl/parse/parser.h"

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

static bool is_long(const pk_declared *type)
{
    return type->kind == PK_DECLARED_NUMBER && pk_declared_is_integer(type) &&
           type->variant == PK_NUMBER_PLAIN && pk_types[type->number].width == sizeof(int64_t);
}

/* Without a definition to pack, compilers disagree on what these mean. */
static const pk_flaw *doubt_packed(pk_parser *parser, const pk_specifiers *specifiers,
                                   const pk_declarator *declarator)
{
    if (specifiers->attributes.is_packed_by_keyword && specifiers->defined == NULL) {
        return pk_flaw_new(parser->context, declarator->place,
                           "'__packed' is not supported on a typedef without a definition");
    }
    const pk_declared_record *record = declarator->declared.type->record;
    if (declarator->attributes.is_packed && !specifiers->attributes.is_packed && record != NULL &&
        !record->attributes.is_packed) {
        const pk_flaw *guess = pk_flaw_new(parser->context, declarator->place,
                                           "'packed' behind the name of a typedef is ignored, as in GCC; put "
                                           "it behind the '}', or delete it");
        if (specifiers->defined != declarator->declared.type) {
            return guess;
        }
        pk_parser_guess_unpacked(parser, specifiers->defined, guess);
    }
    return NULL;
}

static pk_symbol *own_typedef(const pk_parser *parser, pk_slice name)
{
    return pk_scope_find_own(&parser->scopes, parser->scopes.current, PK_FIND_TYPEDEF, name);
}

static bool add_typedef(pk_parser *parser, pk_location place, pk_slice name, pk_qualified meaning)
{
    const pk_symbol symbol = {.space = PK_NAMES_TYPEDEF, .name = name, .meaning = meaning};
    return meaning.type != NULL &&
           pk_scope_declare(&parser->scopes, parser->scopes.current, place, symbol) != NULL;
}

bool pk_parser_define_typedef(pk_parser *parser, const pk_specifiers *specifiers,
                              const pk_declarator *declarator)
{
    pk_declared *type = declarator->declared.type;
    pk_qualified meaning = pk_parser_attributed_type(parser, declarator);
    const pk_flaw *doubt = doubt_packed(parser, specifiers, declarator);
    pk_flaw_note(&doubt, pk_parser_text_doubt(parser));
    if (is_long(type)) {
        pk_flaw_note(&doubt, pk_doubt_long_builtin(parser->context, declarator->place, declarator->name));
    }
    if (doubt != NULL && meaning.type != NULL && meaning.type->flaw == NULL) {
        meaning.type = pk_declare_flawed(&parser->types, meaning.type, doubt);
    }
    meaning.type = meaning.type != NULL ? keep_builtin_order(parser, declarator->name, meaning.type) : NULL;
    if (meaning.type == NULL || pk_name_is_qualified(declarator->name)) {
        return meaning.type != NULL;
    }
    if (type->kind == PK_DECLARED_RECORD && type->record->name.length == 0) {
        type->record->name = declarator->name;
        if (parser->last_record.type == type) {
            parser->last_record = meaning;
        }
    }
    pk_symbol *symbol = own_typedef(parser, declarator->name);
    return symbol != NULL ? redefine_typedef(parser, &symbol->meaning, meaning, declarator)
                          : add_typedef(parser, declarator->place, declarator->name, meaning);
}

bool pk_parser_define_flawed_typedef(pk_parser *parser, pk_slice name, pk_declared *spoilt,
                                     const pk_flaw *flaw)
{
    return name.length == 0 || pk_name_is_qualified(name) || own_typedef(parser, name) != NULL ||
           add_typedef(parser, parser->tokens.current.place, name,
                       (pk_qualified){.type = pk_declare_flawed(&parser->types, spoilt, flaw)});
}

bool pk_parser_hide(pk_parser *parser, const pk_token *name, unsigned hidden, const pk_flaw *flaw)
{
    pk_scopes *scopes = &parser->scopes;
    if (!pk_token_is_identifier(name) || pk_name_is_qualified(name->text)) {
        return true;
    }
    bool is_taken = ((hidden & PK_FIND_CONSTANT) != 0 && scopes->is_cxx &&
                     pk_scope_find(scopes, PK_FIND_CONSTANT, name->text) != NULL) ||
                    ((hidden & PK_FIND_TYPE) != 0 && pk_parser_starts_type(parser, name));
    if (!is_taken ||
        pk_scope_find_own(scopes, scopes->current, PK_FIND_TYPE | PK_FIND_CONSTANT, name->text) != NULL) {
        return true;
    }
    pk_symbol symbol = {.space = PK_NAMES_CONSTANT, .name = name->text, .flaw = flaw};
    if (flaw == NULL) {
        symbol.flaw = pk_flaw_new(parser->context, name->place, "'%.*s' is no integer constant",
                                  PK_SLICE_ARGUMENTS(name->text));
    }
    return pk_scope_declare(scopes, scopes->current, name->place, symbol) != NULL;
}

/* The symbol of a method, or of a function in a namespace, is not its name. */
static bool has_c_symbol(const pk_parser *parser, pk_slice name)
{
    return name.length > 0 && parser->scopes.current->outer == NULL && !pk_name_is_qualified(name);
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
bool pk_parser_define_function(pk_parser *parser, const pk_declarator *declarator)
{
    if (!has_c_symbol(parser, declarator->name)) {
        return true;
    }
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

bool pk_parser_define_flawed_function(pk_parser *parser, pk_slice name, const pk_flaw *flaw)
{
    if (!has_c_symbol(parser, name)) {
        return true;
    }
    pk_symbol *symbol = function_symbol(parser, name);
    if (symbol != NULL && symbol->function == NULL) {
        pk_flaw_note(&symbol->flaw, flaw);
    }
    return symbol != NULL;
}
