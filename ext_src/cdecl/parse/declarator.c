/*
 * Declarators. C writes them inside out, so the steps from the base type to the declared one are
 * collected in a list first, and applied afterwards.
 */
#include "cdecl/layout.h"
#include "cdecl/parse/parser.h"

typedef struct step {
    pk_declared_kind kind;
    pk_location place;
    unsigned qualifiers;
    size_t count;
    const pk_flaw *flaw; /* why the count is unknown */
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
static bool parse_type_attributes(pk_parser *parser, pk_declarator *declarator)
{
    pk_location place = parser->tokens.current.place;
    pk_attributes attributes = {0};
    if (!pk_parse_attributes(parser, &attributes)) {
        return false;
    }
    if (attributes.alignment != 0 || attributes.mode_size != 0 || attributes.has_order) {
        attributes.flaw =
            pk_flaw_new(parser->context, place, "This attribute is not supported inside a declarator");
    }
    pk_flaw_note(&declarator->attributes.flaw, attributes.flaw);
    return true;
}

static bool parse_pointer_qualifiers(pk_parser *parser, pk_declarator *declarator, step *pointer)
{
    while (parse_type_attributes(parser, declarator)) {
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
    const pk_token *token = &parser->tokens.current;
    /* A parameter may read `[static 3]`, `[restrict]` or `[*]`. */
    while (parser->is_local && (token->keyword == PK_KEYWORD_STORAGE ||
                                pk_qualifier_of(token->keyword) != 0 || token->kind == '*')) {
        pk_tokens_advance(&parser->tokens);
    }
    if (pk_tokens_accept(&parser->tokens, ']')) {
        array->kind = PK_DECLARED_OPEN_ARRAY;
        return true;
    }
    pk_location start = parser->tokens.current.place;
    pk_constant count;
    if (!pk_parse_constant(parser, &count, &array->flaw)) {
        return false;
    }
    if (pk_constant_is_negative(count)) {
        pk_flaw_note(&array->flaw, pk_flaw_new(parser->context, start, "Array size -%zu is negative",
                                               (size_t)(0 - count.bits)));
    }
    array->count = count.bits;
    return pk_parser_expect(parser, ']', "']'");
}

/* Where the name is optional, a '(' may open the parameters of a nameless function instead. */
static bool opens_group(pk_parser *parser, pk_naming naming)
{
    if (parser->tokens.current.kind != '(') {
        return false;
    }
    const pk_token *next = pk_tokens_peek(&parser->tokens);
    return naming != PK_NAME_OPTIONAL || (next->kind != ')' && !pk_parser_starts_type(parser, next));
}

/* Reads the name, or the parenthesised declarator that holds it. */
static bool parse_core(pk_parser *parser, pk_naming naming, pk_declarator *declarator, step **steps)
{
    if (opens_group(parser, naming)) {
        pk_tokens_advance(&parser->tokens);
        naming = naming == PK_NAME_OF_MEMBER ? PK_NAME_REQUIRED : naming;
        return parse_type_attributes(parser, declarator) && parse_steps(parser, naming, declarator, steps) &&
               pk_parser_expect(parser, ')', "')'");
    }
    declarator->place = parser->tokens.current.place;
    if (pk_token_is_identifier(&parser->tokens.current)) {
        declarator->name = parser->tokens.current.text;
        declarator->is_outside_parentheses = parser->tokens.open_parentheses == 0;
        declarator->is_method = naming == PK_NAME_OF_MEMBER && (pk_parser_at_operator(parser) ||
                                                                pk_tokens_peek(&parser->tokens)->kind == '(');
        pk_tokens_advance(&parser->tokens);
        /* As in `char FAR *text` and `void (WINAPI *call)(void)`. */
        if (parser->tokens.current.kind == '*' &&
            (pk_is_spelt_like_macro(declarator->name) || pk_slice_is(declarator->name, "far") ||
             pk_slice_is(declarator->name, "near"))) {
            return pk_parser_refuse(parser,
                                    pk_parser_unknown_macro(parser, declarator->place, declarator->name));
        }
    } else if (naming != PK_NAME_OPTIONAL) {
        return pk_parser_unexpected(parser, "a name");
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
    const pk_token *token = &parser->tokens.current;
    while (token->kind == '*' || token->kind == '&' || token->kind == PK_TOKEN_AND) {
        if (token->kind != '*') {
            pk_flaw_note(&declarator->reference,
                         pk_flaw_new(parser->context, token->place, "A reference is not supported"));
        }
        step *pointer = insert_step(parser, PK_DECLARED_POINTER, steps);
        if (pointer == NULL || !parse_pointer_qualifiers(parser, declarator, pointer)) {
            return false;
        }
        steps = &pointer->next;
    }
    if (!parse_core(parser, naming, declarator, steps)) {
        return false;
    }
    while (!declarator->is_method && (token->kind == '[' || token->kind == '(')) {
        if (!(pk_parser_at_attribute(parser) ? pk_parse_attributes(parser, &declarator->attributes)
                                             : parse_suffix(parser, steps))) {
            return false;
        }
    }
    pk_parser_leave(parser);
    return true;
}

static pk_declared *array_of(pk_parser *parser, const step *array, pk_qualified element)
{
    pk_type_table *table = &parser->types;
    const pk_flaw *flaw = element.type->flaw != NULL ? element.type->flaw : array->flaw;
    if (flaw == NULL && element.alignment != 0) {
        pk_extent extent = pk_layout_measure(table, array->place, element, &flaw);
        if (extent.size % extent.alignment != 0) {
            flaw = pk_flaw_new(parser->context, array->place,
                               "Elements of %zu bytes cannot each be aligned to %zu", extent.size,
                               extent.alignment);
        }
    }
    if (flaw != NULL) {
        return pk_declare_flawed_array(table, element.type, flaw);
    }
    return array->kind == PK_DECLARED_ARRAY
               ? pk_declare_array(table, array->place, element.type, array->count)
               : pk_declare_open_array(table, array->place, element.type);
}

pk_declared *pk_parser_array_of(pk_parser *parser, pk_location place, pk_qualified element, size_t count,
                                const pk_flaw *flaw)
{
    const step array = {.kind = PK_DECLARED_ARRAY, .place = place, .count = count, .flaw = flaw};
    return array_of(parser, &array, element);
}

/*
 * GCC drops the alignment of a qualified typedef when it builds an array of it, or adds a qualifier to one
 * that is an array. It keeps that of the typedefs inside, and we cannot tell the two apart.
 */
static void doubt_alignment(pk_parser *parser, const pk_specifiers *specifiers, step *first,
                            pk_declarator *declarator)
{
    pk_qualified base = specifiers->base;
    bool builds_array =
        first != NULL ? first->kind == PK_DECLARED_ARRAY || first->kind == PK_DECLARED_OPEN_ARRAY
                      : pk_declared_is_array(base.type) && base.qualifiers != specifiers->named_qualifiers;
    if (!builds_array || specifiers->named_qualifiers == 0 || base.alignment == 0) {
        return;
    }
    const pk_flaw **flaw = first != NULL ? &first->flaw : &declarator->attributes.flaw;
    const pk_qualified natural = {.type = base.type};
    if (pk_layout_measure(&parser->types, declarator->place, natural, flaw).alignment != base.alignment) {
        pk_flaw_note(
            flaw, pk_flaw_new(parser->context, declarator->place,
                              "An array from a typedef that is both qualified and aligned is not supported"));
    }
}

static bool apply_step(pk_parser *parser, const step *applied, pk_qualified *declared)
{
    pk_type_table *table = &parser->types;
    pk_declared_kind kind = declared->type->kind;
    if (applied->kind == PK_DECLARED_POINTER) {
        *declared =
            (pk_qualified){.type = pk_declare_pointer(table, *declared), .qualifiers = applied->qualifiers};
        return declared->type != NULL && pk_parser_check_restrict(parser, applied->place, *declared);
    }
    if (applied->kind != PK_DECLARED_FUNCTION) {
        declared->type = array_of(parser, applied, *declared);
    } else if (kind == PK_DECLARED_FUNCTION || pk_declared_is_array(declared->type)) {
        return pk_parser_refuse(parser,
                                pk_flaw_new(parser->context, applied->place, "A function cannot return %s",
                                            kind == PK_DECLARED_FUNCTION ? "a function" : "an array"));
    } else {
        *declared = (pk_qualified){
            .type = pk_declare_function(table, applied->place, declared->type, &applied->parameters)};
    }
    return declared->type != NULL;
}

/* `mode` picks another width for an integer, and keeps its sign. */
static bool apply_mode(pk_parser *parser, pk_declarator *declarator)
{
    pk_declared *type = declarator->declared.type;
    if (declarator->attributes.mode_size == 0 || type->flaw != NULL) {
        return true;
    }
    if (!pk_declared_is_integer(type) || type->kind == PK_DECLARED_ENUM ||
        declarator->attributes.alignment != 0) {
        pk_flaw_note(&declarator->attributes.flaw,
                     pk_flaw_new(parser->context, declarator->place,
                                 "Attribute 'mode' is not supported here, only on a plain integer"));
        return true;
    }
    const pk_basic resized = {
        PK_DECLARED_NUMBER,
        pk_integer_of(declarator->attributes.mode_size, pk_types[type->number].kind == PK_SIGNED),
        type->variant == PK_NUMBER_LONG_LONG ? PK_NUMBER_PLAIN : type->variant};
    declarator->declared.type = pk_declare_basic(&parser->types, resized);
    declarator->declared.alignment = 0;
    return declarator->declared.type != NULL;
}

/* glibc writes `__asm__("" "fopen64")`. A label in more pieces than that is a flaw. */
static bool parse_asm_label(pk_parser *parser, pk_declarator *declarator)
{
    const pk_token *token = &parser->tokens.current;
    if (token->keyword != PK_KEYWORD_ASM || pk_tokens_peek(&parser->tokens)->kind != '(') {
        return true;
    }
    pk_tokens_advance(&parser->tokens);
    pk_tokens_advance(&parser->tokens);
    for (; token->kind != ')' && token->kind != ';' && token->kind != PK_TOKEN_END;
         pk_tokens_advance(&parser->tokens)) {
        if (token->kind != PK_TOKEN_STRING || (token->text.length > 2 && declarator->label.length > 0)) {
            pk_flaw_note(&declarator->attributes.flaw,
                         pk_flaw_new(parser->context, token->place, "This asm label is not supported"));
        } else if (token->text.length > 2) {
            declarator->label = (pk_slice){token->text.start + 1, token->text.length - 2};
        }
    }
    return pk_parser_expect(parser, ')', "')'");
}

bool pk_parse_declarator(pk_parser *parser, const pk_specifiers *specifiers, pk_naming naming,
                         pk_declarator *declarator)
{
    step *steps = NULL;
    *declarator = (pk_declarator){.declared = specifiers->base, .attributes = specifiers->attributes};
    if (!parse_steps(parser, naming, declarator, &steps)) {
        return false;
    }
    if (declarator->is_method) {
        return true;
    }
    if (!parse_asm_label(parser, declarator) || !pk_parse_attributes(parser, &declarator->attributes)) {
        return false;
    }
    pk_flaw_note(&declarator->attributes.flaw, declarator->reference);
    doubt_alignment(parser, specifiers, steps, declarator);
    for (; steps != NULL; steps = steps->next) {
        if (!apply_step(parser, steps, &declarator->declared)) {
            return false;
        }
        declarator->parameters = steps->kind == PK_DECLARED_FUNCTION ? &steps->parameters : NULL;
    }
    return apply_mode(parser, declarator);
}
