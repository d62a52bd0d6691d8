/* Enums: their constants, and the integer type that they are stored as. */
#include "cdecl/parse/parser.h"

typedef struct enumeration {
    pk_declared *type;
    pk_symbol *previous;
    int64_t lowest;   /* 0 if none is negative */
    uint64_t highest; /* 0 if none is positive */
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

bool pk_parse_enum_base(pk_parser *parser, pk_declared *type, bool is_scoped)
{
    if (parser->tokens.current.kind != ':') {
        int next = parser->tokens.current.kind;
        if (is_scoped && type->record->state == PK_RECORD_MENTIONED && (next == '{' || next == ';')) {
            pk_declare_fixed_type(&parser->types, type, (pk_basic){.number = PK_INT32});
        }
        return true;
    }
    /* In `enum E : 3` the colon starts a bit-field. An unknown name is a type only if the enum lacks one. */
    const pk_token *next = pk_tokens_peek(&parser->tokens);
    bool may_be_type = type->record->state == PK_RECORD_MENTIONED && pk_token_is_identifier(next) &&
                       pk_scope_find(&parser->scopes, PK_FIND_CONSTANT, next->text) == NULL;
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
    const pk_declared *underlying = base.base.type;
    if (underlying->kind == PK_DECLARED_BOOL) {
        pk_declare_fixed_type(&parser->types, type, (pk_basic){.number = PK_UINT8});
    } else if (pk_declared_is_integer(underlying) && underlying->kind != PK_DECLARED_ENUM) {
        pk_declare_fixed_type(&parser->types, type,
                              (pk_basic){.number = underlying->number, .variant = underlying->variant});
    } else {
        pk_flaw_note(&type->flaw,
                     pk_flaw_new(parser->context, place, "An enum's underlying type must be an integer"));
    }
    pk_flaw_note(&type->flaw, pk_parser_text_doubt(parser));
    return true;
}

static void follow_previous(pk_parser *parser, const enumeration *state, pk_location place, pk_symbol *next)
{
    const pk_symbol *previous = state->previous;
    if (previous == NULL) {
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

static bool define_enumerator(pk_parser *parser, enumeration *state, pk_location place, pk_symbol symbol)
{
    pk_scopes *scopes = &parser->scopes;
    bool has_fixed_type = state->type->record->has_fixed_type;
    if (pk_scope_find_own(scopes, scopes->current, PK_FIND_CONSTANT, symbol.name) != NULL) {
        pk_fail(parser->context, place, "Duplicate enumerator '%.*s'", PK_SLICE_ARGUMENTS(symbol.name));
        return false;
    }
    if (!has_fixed_type && parser->context->platform->is_microsoft && symbol.value.bits <= UINT32_MAX) {
        symbol.value = pk_constant_cast(symbol.value, sizeof(int32_t), false);
    }
    pk_flaw_note(&symbol.flaw, parser->tokens.passed_doubt);
    if (symbol.flaw == NULL) {
        include_value(state, symbol.value);
    }
    if (has_fixed_type) {
        symbol.value = pk_constant_as(state->type, symbol.value);
    } else {
        symbol.value =
            fits_int(symbol.value) ? pk_constant_cast(symbol.value, sizeof(int32_t), false) : symbol.value;
        pk_flaw_note(&state->type->flaw, symbol.flaw);
    }
    symbol.previous_enumerator = state->previous;
    state->previous = pk_scope_declare(scopes, scopes->current, place, symbol);
    return state->previous != NULL;
}

static bool parse_enumerator(pk_parser *parser, enumeration *state)
{
    const pk_token *token = &parser->tokens.current;
    pk_symbol symbol = {.space = PK_NAMES_CONSTANT, .name = token->text, .meaning.type = state->type};
    pk_location place = token->place;
    pk_attributes ignored = {0};
    if (!pk_token_is_identifier(token) || pk_name_is_qualified(token->text)) {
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
    return define_enumerator(parser, state, place, symbol);
}

/* For MSVC every enum is an int, and a value with the top bit set is negative. */
static void choose_microsoft_type(pk_parser *parser, const enumeration *state)
{
    pk_declared *type = state->type;
    type->number = PK_INT32;
    if (type->record->attributes.is_packed || type->record->attributes.mode_size != 0) {
        pk_flaw_note(&type->flaw,
                     pk_flaw_new(parser->context, type->place,
                                 "Attributes 'packed' and 'mode' are not supported on an enum for Windows"));
    }
}

/* GCC for Arm firmware makes an enum as small as it can be, and Clang does not. Both say so in a macro. */
static size_t smallest_size(pk_parser *parser, const enumeration *state)
{
    pk_declared *type = state->type;
    if (!parser->context->platform->may_shorten_enums || type->record->attributes.mode_size != 0) {
        return sizeof(int32_t);
    }
    pk_slice stated = pk_preprocessor_macro_text(parser->tokens.preprocessor, "__ARM_SIZEOF_MINIMAL_ENUM");
    if (!pk_slice_is(stated, "1") && !pk_slice_is(stated, "4") &&
        range_fits(state->lowest, state->highest, sizeof(int16_t), state->lowest < 0)) {
        pk_flaw_note(&type->flaw,
                     pk_flaw_of_width(pk_flaw_new(
                         parser->context, type->place,
                         "The size of this enum depends on the compiler; put '#define "
                         "__ARM_SIZEOF_MINIMAL_ENUM 1' above for arm-none-eabi-gcc or -fshort-enums, "
                         "or 4 for Clang or -fno-short-enums")));
    }
    return pk_slice_is(stated, "1") ? 1 : sizeof(int32_t);
}

/* Unsigned unless a value is negative, and no narrower than an int unless it is packed. */
static void choose_type(pk_parser *parser, const enumeration *state)
{
    pk_declared *type = state->type;
    const pk_attributes *attributes = &type->record->attributes;
    const pk_platform *platform = parser->context->platform;
    if (!type->record->has_fixed_type && platform->is_microsoft) {
        choose_microsoft_type(parser, state);
    } else if (!type->record->has_fixed_type) {
        size_t size = attributes->is_packed ? 1 : smallest_size(parser, state);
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
    unsigned nesting = parser->nesting;
    while (!pk_tokens_accept(&parser->tokens, '}')) {
        const pk_token name = parser->tokens.current;
        parser->doubt = NULL;
        if (!parse_enumerator(parser, &state) &&
            !(pk_parser_abandon_body(parser, type, nesting) &&
              pk_parser_hide(parser, &name, PK_FIND_CONSTANT, type->flaw))) {
            return false;
        }
    }
    if (!pk_parse_gnu_attributes(parser, &type->record->attributes)) {
        return false;
    }
    choose_type(parser, &state);
    /* From here on, an enumerator that is no int has the enum's type. */
    for (pk_symbol *symbol = state.previous; symbol != NULL; symbol = symbol->previous_enumerator) {
        if (!fits_int(symbol->value)) {
            symbol->value = pk_constant_as(type, symbol->value);
            pk_flaw_note(&symbol->flaw, type->flaw);
        }
    }
    return true;
}
