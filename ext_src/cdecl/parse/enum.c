/* Enums: their constants, and the integer type that GCC stores them as. */
#include "cdecl/parse/parser.h"

typedef struct enumeration {
    pk_declared *type;
    pk_symbol previous; /* has no name before the first enumerator */
    int64_t lowest;     /* 0 if none is negative */
    uint64_t highest;   /* 0 if none is positive */
} enumeration;

static bool range_fits(int64_t lowest, uint64_t highest, size_t size, bool is_signed)
{
    uint64_t maximum = UINT64_MAX >> (64 - 8 * size + (is_signed ? 1 : 0));
    return highest <= maximum && (lowest == 0 || (is_signed && ~(uint64_t)lowest <= maximum));
}

static bool fits_int(pk_constant value)
{
    return pk_constant_is_negative(value) ? (int64_t)value.bits >= INT32_MIN : value.bits <= INT32_MAX;
}

static pk_constant as_stored(const pk_declared *type, pk_constant value)
{
    const pk_type_info *stored = &pk_types[type->number];
    return pk_constant_cast(value, stored->width, stored->kind == PK_UNSIGNED);
}

bool pk_parse_enum_base(pk_parser *parser, pk_declared *type)
{
    if (parser->tokens.current.kind != ':') {
        return true;
    }
    /* In `enum E : 3` the colon starts a bit-field. An unknown name is a type only if the enum lacks one. */
    const pk_token *next = pk_tokens_peek(&parser->tokens);
    bool may_be_type = type->record->state == PK_RECORD_MENTIONED && pk_token_is_identifier(next) &&
                       pk_symbol_find(&parser->types, PK_NAMES_CONSTANT, next->text) == NULL;
    if (!may_be_type && !pk_parser_starts_type(parser, next)) {
        return true;
    }
    pk_tokens_advance(&parser->tokens);
    pk_location place = parser->tokens.current.place;
    pk_specifiers base;
    if (!pk_parser_enter(parser) || !pk_parse_inner_specifiers(parser, &base)) {
        return false;
    }
    pk_parser_leave(parser);
    if (type->record->state != PK_RECORD_MENTIONED) {
        return true;
    }
    pk_flaw_note(&type->flaw, base.base.type->flaw);
    pk_flaw_note(&type->flaw, base.attributes.flaw);
    if (!pk_declared_is_integer(base.base.type) || base.base.type->kind == PK_DECLARED_ENUM) {
        pk_flaw_note(&type->flaw,
                     pk_flaw_new(parser->context, place, "An enum's underlying type must be an integer"));
        return true;
    }
    type->record->has_fixed_type = true;
    type->number = base.base.type->number;
    type->variant = base.base.type->variant;
    return true;
}

static void follow_previous(pk_parser *parser, const enumeration *state, pk_location place, pk_symbol *next)
{
    const pk_symbol *previous = &state->previous;
    if (previous->name.length == 0) {
        return;
    }
    next->value = previous->value;
    next->flaw = previous->flaw;
    if (pk_constant_binary('+', &next->value, pk_constant_of_int(1)) != NULL ||
        (next->value.is_unsigned && next->value.bits == 0)) {
        pk_flaw_note(&next->flaw, pk_flaw_new(parser->context, place, "Enumerator '%.*s' overflows its type",
                                              PK_SLICE_ARGUMENTS(next->name)));
    }
}

static void include_value(enumeration *state, pk_constant value)
{
    if (!pk_constant_is_negative(value)) {
        state->highest = value.bits > state->highest ? value.bits : state->highest;
    } else if ((int64_t)value.bits < state->lowest) {
        state->lowest = (int64_t)value.bits;
    }
}

static bool parse_enumerator(pk_parser *parser, enumeration *state)
{
    const pk_token *token = &parser->tokens.current;
    pk_symbol symbol = {.space = PK_NAMES_CONSTANT, .name = token->text, .meaning.type = state->type};
    pk_location place = token->place;
    pk_attributes ignored = {0};
    if (!pk_token_is_identifier(token)) {
        return pk_parser_unexpected(parser, "an enumerator");
    }
    pk_tokens_advance(&parser->tokens);
    if (token->kind == '(') {
        return pk_parser_refuse(parser, pk_parser_unknown_macro(parser, place, symbol.name));
    }
    if (!pk_parse_attributes(parser, &ignored)) {
        return false;
    }
    if (!pk_tokens_accept(&parser->tokens, '=')) {
        follow_previous(parser, state, place, &symbol);
    } else if (!pk_parse_constant(parser, &symbol.value, &symbol.flaw)) {
        return false;
    }
    if (token->kind != '}' && !pk_parser_expect(parser, ',', "',' or '}'")) {
        return false;
    }
    if (pk_symbol_find(&parser->types, PK_NAMES_CONSTANT, symbol.name) != NULL) {
        pk_fail(parser->context, place, "Duplicate enumerator '%.*s'", PK_SLICE_ARGUMENTS(symbol.name));
        return false;
    }
    include_value(state, symbol.value);
    if (state->type->record->has_fixed_type) {
        symbol.value = as_stored(state->type, symbol.value);
    } else if (fits_int(symbol.value)) {
        symbol.value = pk_constant_cast(symbol.value, sizeof(int32_t), false);
    }
    pk_flaw_note(&state->type->flaw, symbol.flaw);
    state->previous = symbol;
    return pk_symbol_add(&parser->types, symbol);
}

/* Unsigned unless a value is negative, and no narrower than an int unless it is packed. */
static void choose_type(pk_parser *parser, const enumeration *state)
{
    pk_declared *type = state->type;
    const pk_attributes *attributes = &type->record->attributes;
    if (!type->record->has_fixed_type) {
        size_t size = attributes->is_packed ? 1 : sizeof(int32_t);
        while (size < PK_MAX_WIDTH && !range_fits(state->lowest, state->highest, size, state->lowest < 0)) {
            size *= 2;
        }
        type->number =
            pk_integer_of(attributes->mode_size != 0 ? attributes->mode_size : size, state->lowest < 0);
    }
    const pk_type_info *stored = &pk_types[type->number];
    if (!range_fits(state->lowest, state->highest, stored->width, stored->kind == PK_SIGNED)) {
        pk_flaw_note(&type->flaw, pk_flaw_new(parser->context, type->place,
                                              "The values of this enum do not fit %s", stored->name));
    }
    if (attributes->alignment != 0) {
        pk_flaw_note(&type->flaw, pk_flaw_new(parser->context, type->place,
                                              "Attribute 'aligned' is not supported on an enum"));
    }
}

bool pk_parse_enum_body(pk_parser *parser, pk_declared *type)
{
    enumeration state = {.type = type};
    pk_symbol *before = parser->types.last_symbol;
    unsigned nesting = parser->nesting;
    do {
        parser->doubt = NULL;
        if (!parse_enumerator(parser, &state) && !pk_parser_abandon_body(parser, type, nesting)) {
            return false;
        }
    } while (!pk_tokens_accept(&parser->tokens, '}'));
    if (!pk_parse_attributes(parser, &type->record->attributes)) {
        return false;
    }
    choose_type(parser, &state);
    /* From here on, an enumerator that is no int has the enum's type. */
    for (pk_symbol *symbol = before != NULL ? before->next : parser->types.first_symbol; symbol != NULL;
         symbol = symbol->next) {
        if (symbol->space == PK_NAMES_CONSTANT && symbol->meaning.type == type && !fits_int(symbol->value)) {
            symbol->value = as_stored(type, symbol->value);
            pk_flaw_note(&symbol->flaw, type->flaw);
        }
    }
    return true;
}
