#include "cdecl/parse/scope.h"

#include <stdio.h>

#define SEPARATOR "::"
#define SEPARATOR_LENGTH (sizeof(SEPARATOR) - 1)

bool pk_name_take_qualifier(pk_slice *name, pk_slice *qualifier)
{
    const char *colon = name->length == 0 ? NULL : memchr(name->start, ':', name->length);
    if (colon == NULL) {
        return false;
    }
    *qualifier = (pk_slice){name->start, (size_t)(colon - name->start)};
    *name = (pk_slice){colon + SEPARATOR_LENGTH, name->length - qualifier->length - SEPARATOR_LENGTH};
    return true;
}

pk_slice pk_name_unqualified(pk_slice name)
{
    for (pk_slice qualifier; pk_name_take_qualifier(&name, &qualifier);) {
    }
    return name;
}

/* No source can spell this, and it keeps apart the names from records without a tag. */
static pk_slice number_unnamed(pk_scopes *scopes)
{
    const size_t room = sizeof("(unnamed 4294967295)");
    char *name = pk_allocate_scratch(scopes->types->context, room, 1);
    if (name != NULL) {
        (void)snprintf(name, room, "(unnamed %u)", ++scopes->unnamed_count);
    }
    return pk_slice_of(name != NULL ? name : "");
}

/* Every search visits the directives of all scopes around it. */
static bool check_directives(pk_context *context, const pk_scope *scope, size_t added, pk_location place)
{
    size_t in_force = added;
    for (; scope != NULL; scope = scope->outer) {
        in_force += scope->directive_count;
    }
    if (in_force > PK_SCOPE_MAX_DIRECTIVES) {
        pk_fail(context, place, "More namespaces are in use than the limit of %d", PK_SCOPE_MAX_DIRECTIVES);
    }
    return !context->failed;
}

bool pk_scope_enter(pk_scopes *scopes, pk_scope *scope, pk_location place)
{
    scopes->current = scope;
    return check_directives(scopes->types->context, scope, 0, place);
}

pk_scope *pk_scope_new(pk_scopes *scopes, pk_slice name, pk_location place)
{
    pk_context *context = scopes->types->context;
    if (scopes->current->depth == PK_SCOPE_MAX_DEPTH) {
        pk_fail(context, place, "Source nests deeper than the limit of %d levels", PK_SCOPE_MAX_DEPTH);
        return NULL;
    }
    pk_scope *scope = pk_allocate_scratch(context, 1, sizeof(*scope));
    if (scope != NULL) {
        *scope = (pk_scope){.outer = scopes->current, .name = name, .depth = scopes->current->depth + 1};
    }
    return scope;
}

pk_scope *pk_scope_around_records(const pk_scopes *scopes)
{
    pk_scope *scope = scopes->current;
    while (scope->is_record) {
        scope = scope->outer;
    }
    return scope;
}

static const pk_map *maps_of(const pk_scopes *scopes, const pk_scope *scope)
{
    return scope->outer == NULL ? scopes->types->symbols : scope->symbols;
}

static pk_symbol *find_in(const pk_scopes *scopes, const pk_scope *scope, unsigned wanted, pk_slice name)
{
    const pk_map *maps = maps_of(scopes, scope);
    pk_symbol *found = (wanted & PK_FIND_TYPEDEF) != 0 ? pk_map_find(&maps[PK_NAMES_TYPEDEF], name) : NULL;
    if (found == NULL && (wanted & PK_FIND_CONSTANT) != 0) {
        found = pk_map_find(&maps[PK_NAMES_CONSTANT], name);
    }
    if (found == NULL && (wanted & (PK_FIND_TAG | PK_FIND_BARE_TAG)) != 0) {
        found = pk_map_find(&maps[PK_NAMES_TAG], name);
        if (found != NULL && (wanted & PK_FIND_TAG) == 0 && (found->is_stand_in || found->is_hidden)) {
            found = NULL;
        }
    }
    return found == NULL && (wanted & PK_FIND_NAMESPACE) != 0 ? pk_map_find(&scope->namespaces, name) : found;
}

pk_symbol *pk_scope_find_own(const pk_scopes *scopes, const pk_scope *scope, unsigned wanted, pk_slice name)
{
    pk_symbol *found = find_in(scopes, scope, wanted, name);
    return found != NULL && found->is_stand_in ? NULL : found;
}

static pk_symbol *find_with_bases(const pk_scopes *scopes, const pk_scope *scope, unsigned wanted,
                                  pk_slice name)
{
    pk_symbol *found = find_in(scopes, scope, wanted, name);
    for (const pk_scope *base = scope->base; base != NULL && found == NULL; base = base->base) {
        /* A class inherits the name of its base too. */
        found = pk_slices_equal(base->name, name)
                    ? find_in(scopes, base->outer, wanted & (PK_FIND_TAG | PK_FIND_BARE_TAG), name)
                    : find_in(scopes, base, wanted, name);
    }
    return found != NULL && found->is_stand_in ? found->stands_for : found;
}

static pk_symbol *find_unqualified(const pk_scopes *scopes, unsigned wanted, pk_slice name)
{
    pk_symbol *brought = NULL;
    unsigned brought_depth = 0;
    for (const pk_scope *scope = scopes->current; scope != NULL; scope = scope->outer) {
        pk_symbol *found = find_with_bases(scopes, scope, wanted, name);
        if (found != NULL) {
            return found;
        }
        for (size_t i = 0; i < scope->directive_count; i++) {
            const pk_using_directive *directive = &scope->directives[i];
            found = brought == NULL || directive->common_depth > brought_depth
                        ? find_in(scopes, directive->used, wanted, name)
                        : NULL;
            if (found != NULL) {
                brought = found;
                brought_depth = directive->common_depth;
            }
        }
        if (brought != NULL && brought_depth == scope->depth) {
            break;
        }
    }
    return brought;
}

static pk_symbol *find_member(const pk_scopes *scopes, const pk_scope *scope, unsigned wanted, pk_slice name)
{
    pk_symbol *found = find_with_bases(scopes, scope, wanted, name);
    for (size_t i = 0; i < scope->directive_count && found == NULL; i++) {
        found = find_in(scopes, scope->directives[i].used, wanted, name);
    }
    return found;
}

static pk_scope *scope_of(const pk_symbol *symbol)
{
    if (symbol == NULL || symbol->scope != NULL) {
        return symbol == NULL ? NULL : symbol->scope;
    }
    return symbol->meaning.type->record != NULL ? symbol->meaning.type->record->scope : NULL;
}

pk_symbol *pk_scope_find(const pk_scopes *scopes, unsigned wanted, pk_slice name)
{
    const unsigned any_scope = PK_FIND_TYPE | PK_FIND_NAMESPACE;
    pk_slice qualifier;
    if (!pk_name_take_qualifier(&name, &qualifier)) {
        return find_unqualified(scopes, wanted, name);
    }
    const pk_scope *scope =
        qualifier.length == 0 ? &scopes->file : scope_of(find_unqualified(scopes, any_scope, qualifier));
    while (scope != NULL && pk_name_take_qualifier(&name, &qualifier)) {
        scope = scope_of(find_member(scopes, scope, any_scope, qualifier));
    }
    return scope == NULL ? NULL : find_member(scopes, scope, wanted, name);
}

pk_scope *pk_scope_named(const pk_scopes *scopes, pk_slice name)
{
    return scope_of(pk_scope_find(scopes, PK_FIND_TYPE | PK_FIND_NAMESPACE, name));
}

/* Returns an empty name if it would pass the limit. */
static pk_slice qualify(pk_scopes *scopes, pk_scope *scope, pk_slice name)
{
    size_t length = name.length;
    for (pk_scope *part = scope; part->outer != NULL; part = part->outer) {
        part->name = part->name.length > 0 ? part->name : number_unnamed(scopes);
        length += part->name.length + SEPARATOR_LENGTH;
    }
    char *text =
        length > PK_MAX_QUALIFIED_NAME ? NULL : pk_allocate_scratch(scopes->types->context, length, 1);
    if (text == NULL) {
        return pk_slice_of("");
    }
    char *start = text + length - name.length;
    memcpy(start, name.start, name.length);
    for (const pk_scope *part = scope; part->outer != NULL; part = part->outer) {
        start -= part->name.length + SEPARATOR_LENGTH;
        memcpy(start, part->name.start, part->name.length);
        memcpy(start + part->name.length, SEPARATOR, SEPARATOR_LENGTH);
    }
    return (pk_slice){text, length};
}

static void withdraw(pk_symbol *stand_in)
{
    if (stand_in->stands_for != NULL) {
        stand_in->stands_for->has_stand_in = false;
        stand_in->stands_for = NULL;
    }
}

static pk_symbol *declare_in_file(pk_scopes *scopes, pk_symbol symbol)
{
    pk_symbol *stand_in = pk_symbol_find(scopes->types, symbol.space, symbol.name);
    if (stand_in == NULL) {
        return pk_symbol_add(scopes->types, symbol);
    }
    withdraw(stand_in);
    symbol.next = stand_in->next;
    *stand_in = symbol;
    return stand_in;
}

static bool add_stand_in(pk_scopes *scopes, pk_slice name, pk_symbol *nested)
{
    pk_symbol *rival = pk_symbol_find(scopes->types, nested->space, name);
    if (rival != NULL) {
        withdraw(rival);
        return true;
    }
    nested->has_stand_in = true;
    const pk_symbol stand_in = {
        .space = nested->space, .name = name, .stands_for = nested, .is_stand_in = true};
    return pk_symbol_add(scopes->types, stand_in) != NULL;
}

pk_symbol *pk_scope_declare(pk_scopes *scopes, pk_scope *scope, pk_location place, pk_symbol symbol)
{
    pk_context *context = scopes->types->context;
    pk_slice name = symbol.name;
    if (scope->outer == NULL) {
        return declare_in_file(scopes, symbol);
    }
    symbol.name = qualify(scopes, scope, name);
    if (symbol.name.length == 0 && scopes->is_cxx) {
        pk_fail(context, place, "A qualified name is longer than the limit of %d bytes",
                PK_MAX_QUALIFIED_NAME);
        return NULL;
    }
    bool is_listed =
        symbol.name.length > 0 && pk_symbol_find(scopes->types, symbol.space, symbol.name) == NULL;
    pk_symbol *added =
        is_listed ? pk_symbol_add(scopes->types, symbol) : pk_allocate_scratch(context, 1, sizeof(symbol));
    if (added == NULL || !pk_map_add(context, &scope->symbols[symbol.space], name, added)) {
        return NULL;
    }
    if (!is_listed) {
        *added = symbol;
    }
    return scopes->is_cxx || add_stand_in(scopes, name, added) ? added : NULL;
}

bool pk_scope_name_namespace(pk_scopes *scopes, pk_slice name, pk_scope *named)
{
    pk_context *context = scopes->types->context;
    if (pk_map_find(&scopes->current->namespaces, name) != NULL) {
        return true;
    }
    pk_symbol *symbol = pk_allocate_scratch(context, 1, sizeof(*symbol));
    if (symbol == NULL) {
        return false;
    }
    symbol->scope = named;
    return pk_map_add(context, &scopes->current->namespaces, name, symbol);
}

static unsigned common_depth(const pk_scope *one, const pk_scope *other)
{
    while (one != other && one->outer != NULL) {
        if (one->depth > other->depth) {
            one = one->outer;
        } else {
            other = other->outer;
        }
    }
    return one->depth;
}

static bool add_directive(pk_context *context, pk_scope *scope, const pk_scope *used, pk_location place)
{
    for (size_t i = 0; i < scope->directive_count; i++) {
        if (scope->directives[i].used == used) {
            return true;
        }
    }
    if (!check_directives(context, scope, 1, place)) {
        return false;
    }
    pk_using_directive *directives =
        pk_grow_scratch(context, scope->directives, scope->directive_count, sizeof(*directives));
    if (directives != NULL) {
        directives[scope->directive_count++] =
            (pk_using_directive){used, used->is_record ? scope->depth : common_depth(scope, used)};
        scope->directives = directives;
    }
    return directives != NULL;
}

bool pk_scope_use(pk_scopes *scopes, const pk_scope *used, pk_location place)
{
    pk_context *context = scopes->types->context;
    for (pk_scope *scope = scopes->current;; scope = scope->outer) {
        bool ok = add_directive(context, scope, used, place);
        for (size_t i = 0; ok && i < used->directive_count; i++) {
            ok = add_directive(context, scope, used->directives[i].used, place);
        }
        if (!ok || !scope->is_inline) {
            return ok;
        }
    }
}
