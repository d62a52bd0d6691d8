/* GCC's __attribute__((...)), Microsoft's __declspec(...), and the standards' alignas and [[...]]. */
#include "cdecl/builder.h"
#include "cdecl/layout.h"
#include "cdecl/parse/parser.h"

/* These leave layout alone. Any attribute that is not known to do so is a flaw. */
static const char harmless_attributes[][24] = {
    "access",        "alloc_align",
    "alloc_size",    "always_inline",
    "artificial",    "cdecl",
    "cold",          "const",
    "deprecated",    "designated_init",
    "error",         "flag_enum",
    "format",        "format_arg",
    "gcc_struct",    "gnu_inline",
    "hot",           "leaf",
    "malloc",        "may_alias",
    "ms_abi",        "noinline",
    "nonnull",       "nonstring",
    "noreturn",      "nothrow",
    "pure",          "returns_nonnull",
    "returns_twice", "sentinel",
    "stdcall",       "sysv_abi",
    "unavailable",   "transparent_union",
    "unused",        "used",
    "visibility",    "warning",
    "weak",          "warn_if_not_aligned",
    "warn_unused",   "warn_unused_result",
    "nodiscard",     "maybe_unused",
    "dllimport",     "dllexport",
};

static const char harmless_declspecs[][12] = {
    "allocator",   "deprecated",  "dllexport", "dllimport", "empty_bases", "naked",
    "no_init_all", "noalias",     "noinline",  "noreturn",  "nothrow",     "novtable",
    "restrict",    "safebuffers", "selectany", "thread",    "uuid",
};

static const struct {
    char name[8];
    uint8_t size; /* 0 for that of a pointer */
} integer_modes[] = {{"QI", 1}, {"HI", 2}, {"SI", 4}, {"DI", 8}, {"byte", 1}, {"word", 0}, {"pointer", 0}};

/* __packed__ means packed. */
static pk_slice without_underscores(pk_slice name)
{
    if (name.length > 4 && memcmp(name.start, "__", 2) == 0 &&
        memcmp(name.start + name.length - 2, "__", 2) == 0) {
        return (pk_slice){name.start + 2, name.length - 4};
    }
    return name;
}

static bool is_harmless(pk_slice name)
{
    for (size_t i = 0; i < PK_COUNT_OF(harmless_attributes); i++) {
        if (pk_slice_is(name, harmless_attributes[i])) {
            return true;
        }
    }
    return false;
}

/* Zero asks for nothing. */
static void add_alignment(pk_parser *parser, pk_location place, uint64_t alignment, pk_attributes *attributes)
{
    if (alignment == 0 || parser->context->failed) {
        return;
    }
    if (!pk_check_alignment(parser->context, place, alignment)) {
        pk_flaw_note(&attributes->flaw, pk_flaw_take(parser->context));
        return;
    }
    if (attributes->alignment != 0 && attributes->alignment != alignment) {
        attributes->alignment_conflict =
            pk_flaw_new(parser->context, place, "Two different alignments on one type are not supported");
    }
    if (alignment > attributes->alignment) {
        attributes->alignment = (uint32_t)alignment;
    }
}

static bool parse_alignment(pk_parser *parser, pk_attributes *attributes)
{
    pk_location place = parser->tokens.current.place;
    pk_constant alignment;
    if (!pk_parse_constant(parser, &alignment, &attributes->flaw)) {
        return false;
    }
    add_alignment(parser, place, alignment.bits, attributes);
    return true;
}

static bool parse_alignas(pk_parser *parser, pk_attributes *attributes)
{
    pk_location place = parser->tokens.current.place;
    pk_tokens_advance(&parser->tokens);
    if (!pk_parser_expect(parser, '(', "'('")) {
        return false;
    }
    pk_constant alignment = {0};
    pk_qualified type;
    if (!pk_parser_starts_type(parser, &parser->tokens.current)) {
        if (!pk_parse_constant(parser, &alignment, &attributes->flaw)) {
            return false;
        }
    } else if (pk_parse_type_name(parser, &type)) {
        alignment.bits = pk_layout_measure(&parser->types, place, type, &attributes->flaw).alignment;
    } else {
        return false;
    }
    add_alignment(parser, place, alignment.bits, attributes);
    if (attributes->flaw == NULL && alignment.bits > attributes->standard_alignment) {
        attributes->standard_alignment = (uint32_t)alignment.bits;
    }
    return pk_parser_expect(parser, ')', "')'");
}

/* Reads an argument of one token in parentheses. */
static bool parse_argument(pk_parser *parser, int kind, const char *expected, pk_token *argument)
{
    if (!pk_parser_expect(parser, '(', "'('")) {
        return false;
    }
    *argument = parser->tokens.current;
    return pk_parser_expect(parser, kind, expected) && pk_parser_expect(parser, ')', "')'");
}

static bool parse_mode(pk_parser *parser, pk_attributes *attributes)
{
    pk_token mode;
    if (!parse_argument(parser, PK_TOKEN_WORD, "a mode", &mode)) {
        return false;
    }
    pk_slice name = without_underscores(mode.text);
    for (size_t i = 0; i < PK_COUNT_OF(integer_modes); i++) {
        if (pk_slice_is(name, integer_modes[i].name)) {
            attributes->mode_size =
                integer_modes[i].size != 0 ? integer_modes[i].size : parser->context->platform->pointer_size;
            return true;
        }
    }
    pk_flaw_note(&attributes->flaw, pk_flaw_new(parser->context, mode.place, "Mode '%.*s' is not supported",
                                                PK_SLICE_ARGUMENTS(name)));
    return true;
}

static bool parse_storage_order(pk_parser *parser, pk_attributes *attributes)
{
    pk_token order;
    if (!parse_argument(parser, PK_TOKEN_STRING, "a string", &order)) {
        return false;
    }
    attributes->has_order = true;
    attributes->order = pk_slice_is(order.text, "\"big-endian\"") ? PK_BIG : PK_LITTLE;
    return attributes->order == PK_BIG || pk_slice_is(order.text, "\"little-endian\"") ||
           pk_parser_refuse(parser, pk_flaw_new(parser->context, order.place,
                                                "Expected \"big-endian\" or \"little-endian\""));
}

static bool parse_counter(pk_parser *parser, pk_attributes *attributes)
{
    pk_token counter;
    if (!parse_argument(parser, PK_TOKEN_WORD, "the name of a member", &counter)) {
        return false;
    }
    attributes->counter = counter.text;
    return true;
}

/* Passes any arguments. */
static bool finish_other(pk_parser *parser, pk_location place, pk_slice name, bool is_known,
                         pk_attributes *attributes)
{
    if (attributes->flaw == NULL && !is_known) {
        attributes->flaw = pk_flaw_new(parser->context, place, "Attribute '%.*s' is not supported",
                                       PK_SLICE_ARGUMENTS(name));
    }
    return parser->tokens.current.kind != '(' || pk_parser_skip_group(parser);
}

static bool parse_attribute(pk_parser *parser, pk_attributes *attributes)
{
    pk_tokens *tokens = &parser->tokens;
    pk_slice name = without_underscores(pk_name_unqualified(tokens->current.text));
    pk_location place = tokens->current.place;
    pk_tokens_advance(tokens);
    if (pk_slice_is(name, "packed") || pk_slice_is(name, "pk_packed")) {
        attributes->is_packed = true;
        attributes->is_packed_by_keyword |= pk_slice_is(name, "pk_packed");
        return !pk_tokens_accept(tokens, '(') || pk_parser_expect(parser, ')', "')'");
    }
    if (pk_slice_is(name, "aligned")) {
        if (pk_tokens_accept(tokens, '(') && !pk_tokens_accept(tokens, ')')) {
            return parse_alignment(parser, attributes) && pk_parser_expect(parser, ')', "')'");
        }
        add_alignment(parser, place, parser->context->platform->largest_alignment, attributes);
        return true;
    }
    if (pk_slice_is(name, "mode")) {
        return parse_mode(parser, attributes);
    }
    if (pk_slice_is(name, "scalar_storage_order")) {
        return parse_storage_order(parser, attributes);
    }
    if (pk_slice_is(name, "counted_by")) {
        return parse_counter(parser, attributes);
    }
    attributes->has_other_abi |= pk_slice_is(name, "ms_abi");
    return finish_other(parser, place, name, is_harmless(name), attributes);
}

static bool expect_twice(pk_parser *parser, int kind, const char *expected)
{
    for (int i = 0; i < 2; i++) {
        if (!pk_parser_expect(parser, kind, expected)) {
            return false;
        }
    }
    return true;
}

static bool parse_attribute_list(pk_parser *parser, pk_attributes *attributes)
{
    if (!expect_twice(parser, '(', "'((' after __attribute__")) {
        return false;
    }
    do {
        if (parser->tokens.current.kind == PK_TOKEN_WORD && !parse_attribute(parser, attributes)) {
            return false;
        }
    } while (pk_tokens_accept(&parser->tokens, ','));
    return expect_twice(parser, ')', "'))' after the attributes");
}

/* Between [[ and ]], compilers heed GCC's attributes only with their prefix. */
static bool parse_bracketed(pk_parser *parser, pk_attributes *attributes)
{
    const pk_token word = parser->tokens.current;
    pk_slice name = word.text;
    pk_slice vendor;
    if (pk_name_take_qualifier(&name, &vendor) && pk_slice_is(without_underscores(vendor), "gnu")) {
        return parse_attribute(parser, attributes);
    }
    pk_tokens_advance(&parser->tokens);
    return finish_other(parser, word.place, word.text, is_harmless(without_underscores(name)), attributes);
}

static bool parse_bracketed_list(pk_parser *parser, pk_attributes *attributes)
{
    pk_tokens_advance(&parser->tokens);
    pk_tokens_advance(&parser->tokens);
    do {
        if (parser->tokens.current.kind == PK_TOKEN_WORD && !parse_bracketed(parser, attributes)) {
            return false;
        }
    } while (pk_tokens_accept(&parser->tokens, ','));
    return expect_twice(parser, ']', "']]' after the attributes");
}

static bool parse_declspec(pk_parser *parser, pk_attributes *attributes)
{
    const pk_token word = parser->tokens.current;
    pk_tokens_advance(&parser->tokens);
    if (!pk_slice_is(word.text, "align")) {
        bool is_known = false;
        for (size_t i = 0; i < PK_COUNT_OF(harmless_declspecs); i++) {
            is_known = is_known || pk_slice_is(word.text, harmless_declspecs[i]);
        }
        return finish_other(parser, word.place, word.text, is_known, attributes);
    }
    pk_attributes own = {0};
    if (!pk_parser_expect(parser, '(', "'('") || !parse_alignment(parser, &own)) {
        return false;
    }
    pk_flaw_note(&attributes->flaw, own.flaw);
    add_alignment(parser, word.place, own.alignment, attributes);
    if (own.alignment > attributes->declspec_alignment) {
        attributes->declspec_alignment = own.alignment;
    }
    return pk_parser_expect(parser, ')', "')'");
}

static bool parse_declspec_list(pk_parser *parser, pk_attributes *attributes)
{
    pk_tokens_advance(&parser->tokens);
    if (!pk_parser_expect(parser, '(', "'(' after __declspec")) {
        return false;
    }
    while (parser->tokens.current.kind == PK_TOKEN_WORD) {
        if (!parse_declspec(parser, attributes)) {
            return false;
        }
        (void)pk_tokens_accept(&parser->tokens, ',');
    }
    return pk_parser_expect(parser, ')', "')'");
}

bool pk_parse_gnu_attributes(pk_parser *parser, pk_attributes *attributes)
{
    while (parser->tokens.current.keyword == PK_KEYWORD_ATTRIBUTE) {
        pk_tokens_advance(&parser->tokens);
        if (!parse_attribute_list(parser, attributes)) {
            return false;
        }
    }
    return true;
}

bool pk_parser_at_attribute(pk_parser *parser)
{
    const pk_token *token = &parser->tokens.current;
    if (token->kind == '[') {
        return pk_tokens_peek(&parser->tokens)->kind == '[';
    }
    /* <stdalign.h> is never opened, so its name for the keyword is known here. */
    return token->keyword == PK_KEYWORD_ATTRIBUTE || token->keyword == PK_KEYWORD_DECLSPEC ||
           token->keyword == PK_KEYWORD_ALIGNAS ||
           (pk_token_is(token, "alignas") && pk_tokens_peek(&parser->tokens)->kind == '(');
}

bool pk_parse_attributes(pk_parser *parser, pk_attributes *attributes)
{
    const pk_token *token = &parser->tokens.current;
    bool ok = true;
    while (ok && pk_parser_at_attribute(parser)) {
        if (token->keyword == PK_KEYWORD_ATTRIBUTE) {
            ok = pk_parse_gnu_attributes(parser, attributes);
        } else if (token->keyword == PK_KEYWORD_DECLSPEC) {
            ok = parse_declspec_list(parser, attributes);
        } else {
            ok = token->kind == '[' ? parse_bracketed_list(parser, attributes)
                                    : parse_alignas(parser, attributes);
        }
    }
    return ok;
}

void pk_parser_adopt_attributes(pk_parser *parser, pk_declared *type, pk_attributes *leading)
{
    pk_attributes *own = &type->record->attributes;
    if (leading->is_packed_by_keyword) {
        own->is_packed = true;
    } else if (leading->is_packed && !own->is_packed && !parser->scopes.current->is_record) {
        pk_parser_guess_unpacked(parser, type,
                                 pk_flaw_new(parser->context, type->place,
                                             "'packed' in front of a definition is ignored, as in GCC; put "
                                             "it behind the '}', or delete it"));
    }
    /* An attribute that is unknown, or has an unknown argument, may be meant for the definition too. */
    pk_flaw_note(&own->flaw, leading->flaw);
    add_alignment(parser, type->place, leading->declspec_alignment, own);
    if (leading->alignment == leading->declspec_alignment) {
        leading->alignment = 0;
    }
}
