/* What structs, unions and enums share: a tag, and at most one definition. */
#include "cdecl/parse/parser.h"

/* From the keyword to the tag. */
typedef struct head {
    pk_token keyword;
    pk_token tag; /* empty if there is none */
    pk_attributes attributes;
    bool is_scoped; /* `enum class` */
} head;

const char *pk_tag_keyword_text(const pk_token *keyword)
{
    if (keyword->keyword == PK_KEYWORD_ENUM) {
        return "enum";
    }
    return keyword->keyword == PK_KEYWORD_UNION ? "union" : "struct";
}

bool pk_parser_at_class(pk_parser *parser)
{
    const pk_token *token = &parser->tokens.current;
    if (!pk_token_is(token, "class") ||
        pk_scope_find(&parser->scopes, PK_FIND_TYPEDEF | PK_FIND_TAG, token->text) != NULL) {
        return false;
    }
    const pk_token *next = pk_tokens_peek(&parser->tokens);
    return next->kind == PK_TOKEN_WORD || next->kind == '{' || next->kind == '[';
}

static bool starts_definition(const head *read, const pk_token *token)
{
    return token->kind == '{' || (token->kind == ':' && read->keyword.keyword != PK_KEYWORD_ENUM);
}

static bool at_final(pk_parser *parser, const head *read)
{
    return pk_token_is(&parser->tokens.current, "final") &&
           starts_definition(read, pk_tokens_peek(&parser->tokens));
}

/* Whether the tag just passed is an unexpanded macro, as in `struct PACKED S {` or `struct ALIGN(8) S {`. */
static bool is_macro_before_tag(pk_parser *parser, const head *read)
{
    const pk_token *token = &parser->tokens.current;
    pk_slice name = read->tag.text;
    bool is_known = pk_scope_find(&parser->scopes, PK_FIND_TAG, name) != NULL;
    if (token->kind == '(') {
        return pk_is_spelt_like_macro(name) && pk_tokens_peek(&parser->tokens)->kind != '*' && !is_known;
    }
    if (token->kind == '{') {
        const pk_symbol *own = pk_scope_find_own(&parser->scopes, parser->scopes.current, PK_FIND_TAG, name);
        bool is_repeated = own != NULL && own->meaning.type->record->state != PK_RECORD_MENTIONED;
        return pk_slice_is(name, "PACKED") ||
               (is_repeated && pk_is_spelt_like_macro(name) && pk_name_may_pack(name));
    }
    if (!pk_token_is_identifier(token) || at_final(parser, read)) {
        return false;
    }
    const pk_token *next = pk_tokens_peek(&parser->tokens);
    return pk_token_is(next, "final") ? !is_known
                                      : starts_definition(read, next) && !(is_known && parser->scopes.is_cxx);
}

/* Which of the two words is the macro, as in `class Name MY_FINAL {`, only spelling and repetition tell. */
static bool is_macro_behind_tag(pk_parser *parser, const head *read)
{
    const pk_token *token = &parser->tokens.current;
    if (!pk_token_is_identifier(token) || !pk_is_spelt_like_macro(token->text)) {
        return false;
    }
    const pk_symbol *own =
        pk_scope_find_own(&parser->scopes, parser->scopes.current, PK_FIND_TAG, token->text);
    return (own != NULL && own->meaning.type->record->state != PK_RECORD_MENTIONED) ||
           (!pk_is_spelt_like_macro(read->tag.text) && !pk_name_is_like_attribute(read->tag.text));
}

static bool parse_head(pk_parser *parser, head *read)
{
    const pk_token *token = &parser->tokens.current;
    if (read->keyword.keyword == PK_KEYWORD_ENUM &&
        (token->keyword == PK_KEYWORD_STRUCT ||
         (pk_parser_at_class(parser) && pk_tokens_peek(&parser->tokens)->kind != '{'))) {
        read->is_scoped = true;
        pk_tokens_advance(&parser->tokens);
    }
    while (pk_parse_attributes(parser, &read->attributes)) {
        read->tag = *token;
        if (!pk_token_is_identifier(token)) {
            read->tag.text.length = 0;
            return token->kind == '{' || token->kind == ':' || pk_parser_unexpected(parser, "a tag or '{'");
        }
        pk_tokens_advance(&parser->tokens);
        if (!is_macro_before_tag(parser, read)) {
            if (at_final(parser, read)) {
                pk_tokens_advance(&parser->tokens);
            }
            return true;
        }
        if (is_macro_behind_tag(parser, read) && starts_definition(read, pk_tokens_peek(&parser->tokens))) {
            pk_flaw_note(&read->attributes.flaw, pk_parser_unknown_macro(parser, token->place, token->text));
            pk_tokens_advance(&parser->tokens);
            return true;
        }
        pk_flaw_note(&read->attributes.flaw,
                     pk_parser_unknown_macro(parser, read->tag.place, read->tag.text));
        if (token->kind == '(' && !pk_parser_skip_group(parser)) {
            return false;
        }
    }
    return false;
}

/* Whether the head declares its tag in the current scope, rather than mentioning one from any. */
static bool declares_here(pk_parser *parser, const head *read)
{
    const pk_token *token = &parser->tokens.current;
    if (token->kind == ':' && read->keyword.keyword == PK_KEYWORD_ENUM) {
        return pk_parser_starts_type(parser, pk_tokens_peek(&parser->tokens));
    }
    return starts_definition(read, token) || (token->kind == ';' && parser->scopes.is_cxx);
}

static const pk_symbol *find_tag(pk_parser *parser, pk_slice name, bool is_declared_here)
{
    const pk_scopes *scopes = &parser->scopes;
    const pk_symbol *visible = pk_scope_find(scopes, PK_FIND_TAG, name);
    if (!is_declared_here || visible == NULL || pk_name_is_qualified(name)) {
        return visible;
    }
    /* In C, a definition in a record completes a tag from outside it. */
    pk_record_state state = visible->meaning.type->record->state;
    bool is_outer_one = !scopes->is_cxx && scopes->current->is_record && state != PK_RECORD_DEFINED;
    return is_outer_one ? visible : pk_scope_find_own(scopes, scopes->current, PK_FIND_TAG, name);
}

/* Returns the type that a tag names from now on. Not inlined, to spare the stack of nested records. */
static PK_NOINLINE pk_declared *declare_tag(pk_parser *parser, const head *read)
{
    pk_scopes *scopes = &parser->scopes;
    const pk_token *tag = &read->tag;
    const char *keyword = pk_tag_keyword_text(&read->keyword);
    bool is_declared_here = declares_here(parser, read);
    const pk_symbol *known = tag->text.length == 0 ? NULL : find_tag(parser, tag->text, is_declared_here);
    pk_declared_kind kind = read->keyword.keyword == PK_KEYWORD_ENUM ? PK_DECLARED_ENUM : PK_DECLARED_RECORD;
    if (known != NULL) {
        pk_declared *type = known->meaning.type;
        const char *declared_as = type->record->keyword;
        if (strcmp(declared_as, keyword) == 0) {
            return type;
        }
        /* The keyword of a definition that was passed over is a guess. */
        if (type->record->is_unread) {
            return pk_declare_tagged(&parser->types, kind, keyword, type->record->name);
        }
        pk_fail(parser->context, tag->place, "'%.*s' was declared as %s %s", PK_SLICE_ARGUMENTS(tag->text),
                declared_as[0] == 'e' ? "an" : "a", declared_as);
        return NULL;
    }
    pk_declared *type = pk_declare_tagged(&parser->types, kind, keyword, pk_name_unqualified(tag->text));
    /* A tag that first appears in a parameter list means nothing outside it. */
    if (type == NULL || tag->text.length == 0 || parser->is_local) {
        return type;
    }
    if (pk_name_is_qualified(tag->text)) {
        type->flaw =
            pk_flaw_new(parser->context, tag->place, "Unknown type '%.*s'", PK_SLICE_ARGUMENTS(tag->text));
        return type;
    }
    const pk_symbol symbol = {.space = PK_NAMES_TAG, .name = tag->text, .meaning.type = type};
    pk_scope *scope = is_declared_here ? scopes->current : pk_scope_around_records(scopes);
    return pk_scope_declare(scopes, scope, tag->place, symbol) != NULL ? type : NULL;
}

/* The enumerators of a plain enum belong to the scope around it. */
static bool enter_scope(pk_parser *parser, const head *read, pk_declared *type)
{
    pk_scopes *scopes = &parser->scopes;
    pk_declared_record *record = type->record;
    if (pk_name_is_qualified(read->tag.text) && read->tag.text.length > record->name.length + 2) {
        pk_scope *owner = pk_scope_named(
            scopes, (pk_slice){read->tag.text.start, read->tag.text.length - record->name.length - 2});
        if (owner != NULL && !pk_scope_enter(scopes, owner, read->tag.place)) {
            return false;
        }
    }
    if (type->kind == PK_DECLARED_ENUM && !read->is_scoped) {
        record->scope = scopes->current;
        return true;
    }
    record->scope = pk_scope_new(scopes, record->name, read->keyword.place);
    if (record->scope != NULL) {
        record->scope->is_record = true;
        scopes->current = record->scope;
    }
    return record->scope != NULL;
}

static bool parse_body(pk_parser *parser, const head *read, pk_declared *type)
{
    pk_scope *outer = parser->scopes.current;
    bool ok = enter_scope(parser, read, type);
    if (type->kind == PK_DECLARED_ENUM) {
        pk_tokens_advance(&parser->tokens);
        ok = ok && pk_parse_enum_body(parser, type);
    } else {
        ok = ok && pk_parse_base_clause(parser, type) &&
             pk_parse_record_body(parser, type, read->keyword.keyword != PK_KEYWORD_NONE);
    }
    parser->scopes.current = outer;
    return ok;
}

static bool parse_definition(pk_parser *parser, const head *read, pk_declared *type)
{
    pk_declared_record *record = type->record;
    const pk_flaw *outer_doubt = parser->doubt;
    if (!pk_parser_enter(parser)) {
        return false;
    }
    record->state = PK_RECORD_OPEN;
    if (!parse_body(parser, read, type)) {
        return pk_parser_give_up(parser);
    }
    pk_parser_leave(parser);
    parser->doubt = outer_doubt;
    pk_flaw_note(&type->flaw, record->attributes.flaw);
    pk_flaw_note(&type->flaw, record->attributes.alignment_conflict);
    if ((record->is_declared_packed && !record->attributes.is_packed) ||
        record->declared_alignment > record->attributes.alignment) {
        pk_flaw_note(&type->flaw, pk_flaw_new(parser->context, type->place,
                                              "The compilers of this target disagree on an attribute that "
                                              "only an earlier declaration has"));
    }
    pk_flaw_note(&type->flaw, record->has_fixed_type ? NULL : pk_parser_text_doubt(parser));
    pk_parser_doubt_tag(parser, &read->tag, type);
    pk_declare_defined(&parser->types, type);
    if (parser->nesting == 0 && type->kind == PK_DECLARED_RECORD) {
        parser->last_record = (pk_qualified){.type = type};
    }
    return true;
}

static void doubt_surroundings(pk_parser *parser, pk_attributes *attributes)
{
    pk_packing *packing = &parser->packing;
    pk_flaw_note(&attributes->flaw, pk_stretch_flaw(&packing->stretch));
    if (packing->neighbour.length > 0) {
        pk_warn(parser->context, pk_flaw_new(parser->context, packing->neighbour_place,
                                             "The unknown macro '%.*s' beside a record counts as empty",
                                             PK_SLICE_ARGUMENTS(packing->neighbour)));
        packing->neighbour.length = 0;
    }
}

/* Returns false if the definition cannot stand here. */
static bool check_definition(pk_parser *parser, const head *read, const pk_declared *type)
{
    if (parser->is_local) {
        return pk_parser_refuse(parser, pk_flaw_new(parser->context, read->keyword.place,
                                                    "Definitions in a parameter list are not supported"));
    }
    if (type->record->state != PK_RECORD_MENTIONED) {
        pk_fail(parser->context, read->keyword.place, "'%s %.*s' is defined twice", type->record->keyword,
                PK_SLICE_ARGUMENTS(read->tag.text));
    }
    return !parser->context->failed;
}

/* To GCC attributes count only on the definition, and to Clang on an earlier declaration too. */
static void note_early_attributes(const pk_parser *parser, const head *read, pk_declared_record *record)
{
    if (parser->context->platform->prefers_gcc) {
        return;
    }
    record->is_declared_packed |= read->attributes.is_packed;
    if (read->attributes.alignment > record->declared_alignment) {
        record->declared_alignment = read->attributes.alignment;
    }
}

bool pk_parse_tagged(pk_parser *parser, pk_specifiers *specifiers)
{
    const pk_token *token = &parser->tokens.current;
    head read = {.keyword = *token, .attributes.flaw = parser->packing.prefix};
    bool is_enum = token->keyword == PK_KEYWORD_ENUM;
    specifiers->has_tag_keyword = true;
    parser->packing.prefix = NULL;
    pk_tokens_advance(&parser->tokens);
    if (!parse_head(parser, &read)) {
        return false;
    }
    if (read.is_scoped || read.keyword.keyword == PK_KEYWORD_NONE || (!is_enum && token->kind == ':')) {
        pk_parser_note_cxx(parser);
    }
    pk_declared *type = declare_tag(parser, &read);
    specifiers->base.type = type;
    if (type != NULL && type->record->is_unread && (token->kind == '{' || token->kind == ':')) {
        type->record->is_unread = false;
        type->flaw = NULL;
    }
    if (type == NULL || (is_enum && !pk_parse_enum_base(parser, type, read.is_scoped))) {
        return false;
    }
    if (!starts_definition(&read, token)) {
        type->record->is_mentioned = true;
        note_early_attributes(parser, &read, type->record);
        return read.tag.text.length > 0 || pk_parser_unexpected(parser, "a tag or '{'");
    }
    if (!check_definition(parser, &read, type)) {
        return false;
    }
    if (!is_enum) {
        doubt_surroundings(parser, &read.attributes);
    }
    type->place = read.keyword.place;
    type->record->attributes = read.attributes;
    pk_parser_adopt_attributes(parser, type, &specifiers->attributes);
    specifiers->defined = type;
    return parse_definition(parser, &read, type);
}
