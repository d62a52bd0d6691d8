/* The table of macros, and #define. */
#include "cdecl/preprocess/internal.h"

#define MAX_FOLLOWED_LENGTH 256

typedef struct definition {
    pk_context *context;
    pk_macro *macro;
    pk_slice name;
    pk_lexer lexer;
    pk_token token;
} definition;

static void advance(definition *reader)
{
    pk_lexer_next(&reader->lexer, &reader->token);
}

static bool expected(const definition *reader, const char *what)
{
    pk_fail(reader->context, reader->macro->place, "Expected %s in the definition of '%.*s'", what,
            PK_SLICE_ARGUMENTS(reader->name));
    return false;
}

static bool add_parameter(definition *reader, pk_slice name)
{
    pk_macro *macro = reader->macro;
    if (pk_map_find(&macro->parameters, name) != NULL) {
        return expected(reader, "a different name for each parameter");
    }
    if (macro->parameter_count == PK_PP_MAX_PARAMETERS) {
        pk_fail(reader->context, macro->place, "Macro '%.*s' has more than the limit of %d parameters",
                PK_SLICE_ARGUMENTS(reader->name), PK_PP_MAX_PARAMETERS);
        return false;
    }
    size_t *position = pk_allocate_scratch(reader->context, 1, sizeof(*position));
    if (position == NULL) {
        return false;
    }
    *position = macro->parameter_count++;
    return pk_map_add(reader->context, &macro->parameters, name, position);
}

/* Starts at the '(' and passes the ')'. */
static bool read_parameters(definition *reader)
{
    pk_macro *macro = reader->macro;
    do {
        advance(reader);
        pk_slice name = pk_slice_of("__VA_ARGS__");
        if (reader->token.kind == ')' && macro->parameter_count == 0) {
            break;
        }
        if (reader->token.kind == PK_TOKEN_WORD) {
            name = reader->token.text;
            advance(reader);
        } else if (reader->token.kind != PK_TOKEN_ELLIPSIS) {
            return expected(reader, "a parameter name");
        }
        if (reader->token.kind == PK_TOKEN_ELLIPSIS) {
            macro->is_variadic = true;
            advance(reader);
        }
        if (!add_parameter(reader, name)) {
            return false;
        }
    } while (reader->token.kind == ',' && !macro->is_variadic);
    if (reader->token.kind != ')') {
        return expected(reader, "')' after the parameters");
    }
    advance(reader);
    return true;
}

pk_macro_name *pk_pp_name(pk_preprocessor *pp, pk_slice text)
{
    pk_macro_name *name = pk_map_find(&pp->names, text);
    if (name != NULL) {
        return name;
    }
    name = pk_allocate_scratch(pp->context, 1, sizeof(*name));
    if (name == NULL || !pk_map_add(pp->context, &pp->names, text, name)) {
        return NULL;
    }
    name->text = text;
    return name;
}

static bool list_as_own(pk_preprocessor *pp, pk_macro_name *name)
{
    pk_macro_name **names = (pk_macro_name **)pk_grow_scratch(pp->context, (void *)pp->own_names,
                                                              pp->own_name_count, sizeof(void *));
    if (names == NULL) {
        return false;
    }
    name->is_own = true;
    names[pp->own_name_count++] = name;
    pp->own_names = names;
    return true;
}

bool pk_pp_define(pk_preprocessor *pp, pk_slice text, pk_location place, unsigned flags)
{
    pk_macro *macro = pk_allocate_scratch(pp->context, 1, sizeof(*macro));
    if (macro == NULL) {
        return false;
    }
    *macro = (pk_macro){.kind = PK_MACRO_OBJECT, .flags = flags, .place = place};
    definition reader = {.context = pp->context, .macro = macro, .lexer = pk_lexer_start(text)};
    advance(&reader);
    reader.name = reader.token.text;
    advance(&reader);
    if (reader.token.kind == '(' && !reader.token.follows_space) {
        macro->kind = PK_MACRO_FUNCTION;
        if (!read_parameters(&reader)) {
            return false;
        }
    }
    macro->body = (pk_slice){reader.token.text.start, (size_t)(reader.lexer.limit - reader.token.text.start)};

    pk_macro_name *name = pk_pp_name(pp, reader.name);
    if (name == NULL) {
        return false;
    }
    name->macro = macro;
    name->doubt = NULL;
    if (place != NULL && macro->kind == PK_MACRO_OBJECT) {
        pk_pp_note_definition(pp, name);
    }
    return place == NULL || name->is_own || list_as_own(pp, name);
}

pk_slice pk_pp_without_macros(const pk_preprocessor *pp, pk_slice text)
{
    for (int i = 0; i < PK_PP_MAX_MACRO_CHAIN; i++) {
        const pk_macro_name *name = pk_map_find(&pp->names, text);
        if (name == NULL || name->macro == NULL || name->macro->body.length > MAX_FOLLOWED_LENGTH) {
            break;
        }
        text = name->macro->body;
    }
    return text;
}

bool pk_pp_is_defined(const pk_preprocessor *pp, pk_slice name)
{
    const pk_macro_name *found = pk_map_find(&pp->names, name);
    return found != NULL && found->macro != NULL && (found->macro->flags & PK_MACRO_HIDDEN) == 0;
}
