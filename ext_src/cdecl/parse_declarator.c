/*
 * Declarators. C writes them inside out, so the steps from the base type to the declared one are
 * collected in a list first, and applied afterwards.
 */
#include "cdecl/parser.h"

typedef struct step {
    pk_declared_kind kind;
    pk_place place;
    unsigned qualifiers;
    size_t count;
    pk_parameters parameters;
    struct step *next;
} step;

static bool parse_steps(pk_parser *parser, pk_naming naming, pk_declarator *declarator, step **steps);

/* Inserts a step at `link`, and passes the token that opens it. */
static step *insert_step(pk_parser *parser, pk_declared_kind kind, step **link)
{
    step *inserted = pk_allocate_scratch(parser->context, 1, sizeof(*inserted));
    if (inserted != NULL) {
        inserted->kind = kind;
        inserted->place = parser->tokens.current.place;
        inserted->next = *link;
        *link = inserted;
        pk_tokens_advance(&parser->tokens);
    }
    return inserted;
}

/* Within a declarator an attribute belongs to a type, where GCC ignores `packed`. */
static bool skip_type_attributes(pk_parser *parser)
{
    pk_attributes ignored = {0};
    return pk_parse_attributes(parser, &ignored);
}

static bool parse_pointer_qualifiers(pk_parser *parser, step *pointer)
{
    while (skip_type_attributes(parser)) {
        unsigned qualifier = pk_qualifier_of(parser->tokens.current.keyword);
        if (qualifier == 0) {
            return true;
        }
        pointer->qualifiers |= qualifier;
        pk_tokens_advance(&parser->tokens);
    }
    return false;
}

static bool parse_array_size(pk_parser *parser, step *array)
{
    if (pk_tokens_accept(&parser->tokens, ']')) {
        array->kind = PK_DECLARED_OPEN_ARRAY;
        return true;
    }
    pk_place start = parser->tokens.current.place;
    pk_constant count;
    if (!pk_parse_constant(parser, &count)) {
        return false;
    }
    if (pk_constant_is_negative(count)) {
        pk_fail(parser->context, start, "Array size -%zu is negative", (size_t)(0 - count.bits));
        return false;
    }
    array->count = count.bits;
    return pk_tokens_expect(&parser->tokens, ']', "']'");
}

/* Where the name is optional, a '(' may open the parameters of a nameless function instead. */
static bool opens_group(pk_parser *parser, pk_naming naming)
{
    if (parser->tokens.current.kind != '(') {
        return false;
    }
    const pk_token *next = pk_tokens_peek(&parser->tokens);
    return naming == PK_NAME_REQUIRED || (next->kind != ')' && !pk_parser_starts_type(parser, next));
}

/* Reads the name, or the parenthesised declarator that holds it. */
static bool parse_core(pk_parser *parser, pk_naming naming, pk_declarator *declarator, step **steps)
{
    if (opens_group(parser, naming)) {
        pk_tokens_advance(&parser->tokens);
        return skip_type_attributes(parser) && parse_steps(parser, naming, declarator, steps) &&
               pk_tokens_expect(&parser->tokens, ')', "')'");
    }
    declarator->place = parser->tokens.current.place;
    if (pk_token_is_identifier(&parser->tokens.current)) {
        declarator->name = parser->tokens.current.text;
        pk_tokens_advance(&parser->tokens);
    } else if (naming == PK_NAME_REQUIRED) {
        pk_tokens_unexpected(&parser->tokens, "a name");
        return false;
    }
    return true;
}

static bool parse_suffix(pk_parser *parser, step **link)
{
    bool is_array = parser->tokens.current.kind == '[';
    step *suffix = insert_step(parser, is_array ? PK_DECLARED_ARRAY : PK_DECLARED_FUNCTION, link);
    if (suffix == NULL) {
        return false;
    }
    return is_array ? parse_array_size(parser, suffix) : pk_parse_parameters(parser, &suffix->parameters);
}

/* The order is: pointers from the left, suffixes from the right, then what stands in parentheses. */
static bool parse_steps(pk_parser *parser, pk_naming naming, pk_declarator *declarator, step **steps)
{
    if (!pk_parser_enter(parser)) {
        return false;
    }
    while (parser->tokens.current.kind == '*') {
        step *pointer = insert_step(parser, PK_DECLARED_POINTER, steps);
        if (pointer == NULL || !parse_pointer_qualifiers(parser, pointer)) {
            return false;
        }
        steps = &pointer->next;
    }
    if (!parse_core(parser, naming, declarator, steps)) {
        return false;
    }
    while (parser->tokens.current.kind == '[' || parser->tokens.current.kind == '(') {
        if (!parse_suffix(parser, steps)) {
            return false;
        }
    }
    pk_parser_leave(parser);
    return true;
}

static bool apply_step(pk_parser *parser, const step *applied, pk_qualified *declared)
{
    pk_type_table *table = &parser->types;
    switch (applied->kind) {
        case PK_DECLARED_POINTER:
            declared->type = pk_declare_pointer(table, *declared);
            declared->qualifiers = applied->qualifiers;
            return declared->type != NULL && pk_parser_check_restrict(parser, applied->place, *declared);
        case PK_DECLARED_ARRAY:
            declared->type = pk_declare_array(table, applied->place, declared->type, applied->count);
            break;
        case PK_DECLARED_OPEN_ARRAY:
            declared->type = pk_declare_open_array(table, applied->place, declared->type);
            break;
        default:
            declared->type = pk_declare_function(table, applied->place, declared->type, &applied->parameters);
            declared->qualifiers = 0;
            break;
    }
    return declared->type != NULL;
}

bool pk_parse_declarator(pk_parser *parser, const pk_specifiers *specifiers, pk_naming naming,
                         pk_declarator *declarator)
{
    step *steps = NULL;
    *declarator = (pk_declarator){.declared = specifiers->base, .attributes = specifiers->attributes};
    if (!parse_steps(parser, naming, declarator, &steps) ||
        !pk_parse_attributes(parser, &declarator->attributes)) {
        return false;
    }
    for (; steps != NULL; steps = steps->next) {
        if (!apply_step(parser, steps, &declarator->declared)) {
            return false;
        }
    }
    return true;
}
