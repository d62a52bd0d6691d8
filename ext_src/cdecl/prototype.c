/* Moves a function's declared types out of scratch memory. */
#include <stdio.h>

#include "cdecl/schema_internal.h"

/* Nothing that PHP can pass tells deeper pointers apart. */
#define MAX_POINTER_DEPTH 3

static void spell(const pk_declared *type, const pk_passed *passed, char *text, size_t capacity)
{
    const pk_declared *named =
        type->kind == PK_DECLARED_UNKNOWN && type->target.type != NULL ? type->target.type : type;
    if (passed->kind == PK_PASSED_POINTER) {
        snprintf(text, capacity, "%s%s*", passed->target->name,
                 passed->target->kind == PK_PASSED_POINTER ? "" : " ");
    } else if (named->kind == PK_DECLARED_RECORD) {
        snprintf(text, capacity, "%s %.*s", named->record->keyword, (int)named->record->name.length,
                 named->record->name.length > 0 ? named->record->name.start : "");
    } else if (passed->kind == PK_PASSED_DATA) {
        pk_ctype_spell(passed->data, text, capacity);
    } else if (type->flaw != NULL && type->flaw->missing.length > 0) {
        snprintf(text, capacity, "%.*s", PK_SLICE_ARGUMENTS(type->flaw->missing));
    } else {
        static const char *const names[] = {[PK_PASSED_VOID] = "void",
                                            [PK_PASSED_CHAR] = "char",
                                            [PK_PASSED_FUNCTION] = "function",
                                            [PK_PASSED_OPAQUE] = "unknown"};
        snprintf(text, capacity, "%s", names[passed->kind]);
    }
}

static pk_passed_kind kind_of(const pk_declared *type, int depth)
{
    switch (type->kind) {
        case PK_DECLARED_VOID:
            return PK_PASSED_VOID;
        case PK_DECLARED_CHAR:
            return PK_PASSED_CHAR;
        case PK_DECLARED_FUNCTION:
            return PK_PASSED_FUNCTION;
        case PK_DECLARED_POINTER:
            return depth < MAX_POINTER_DEPTH ? PK_PASSED_POINTER : PK_PASSED_OPAQUE;
        default:
            return type->flaw == NULL && type->layouts[PK_LITTLE] != NULL ? PK_PASSED_DATA : PK_PASSED_OPAQUE;
    }
}

static const pk_passed *keep_passed(pk_context *context, pk_qualified qualified, int depth)
{
    const pk_declared *type = pk_declared_innermost(qualified.type);
    pk_passed *passed = pk_allocate_kept(context, 1, sizeof(*passed));
    if (passed == NULL) {
        return NULL;
    }
    *passed = (pk_passed){kind_of(type, depth), (qualified.qualifiers & PK_QUALIFIER_CONST) != 0,
                          type->layouts[PK_LITTLE], NULL, NULL};
    if (passed->kind == PK_PASSED_POINTER) {
        passed->target = keep_passed(context, type->target, depth + 1);
        if (passed->target == NULL) {
            return NULL;
        }
    }
    char name[PK_CTYPE_MAX_NAME + 16];
    spell(type, passed, name, sizeof(name));
    passed->name = pk_keep_text(context, "", pk_slice_of(name));
    return passed->name != NULL ? passed : NULL;
}

static const pk_passed *keep_by_value(pk_context *context, const pk_symbol *function, pk_declared *type,
                                      const pk_flaw **flaw)
{
    if (type->kind != PK_DECLARED_VOID && *flaw == NULL) {
        *flaw = pk_declared_size_flaw(context, function->function->place, type, "A parameter or result");
    }
    return keep_passed(context, (pk_qualified){.type = type}, 0);
}

const pk_prototype *pk_keep_prototype(pk_context *context, const pk_symbol *symbol, const char *name,
                                      const pk_flaw **flaw)
{
    const pk_declared_function *function = symbol->function;
    size_t count = function->parameters->count;
    pk_prototype *prototype = pk_allocate_kept(context, 1, sizeof(*prototype));
    pk_prototype_parameter *parameters = pk_allocate_kept(context, count, sizeof(*parameters));
    if (prototype == NULL || context->failed) {
        return NULL;
    }
    *prototype = (pk_prototype){
        .name = name,
        .symbol = function->label.length > 0 ? pk_keep_text(context, "", function->label) : name,
        .result = keep_by_value(context, symbol, symbol->meaning.type->target.type, flaw),
        .parameters = parameters,
        .parameter_count = count,
        .is_variadic = function->parameters->is_variadic,
    };
    for (size_t i = 0; i < count && !context->failed; i++) {
        const pk_parameter *parameter = &function->parameters->items[i];
        parameters[i] = (pk_prototype_parameter){pk_keep_text(context, "", parameter->name),
                                                 keep_by_value(context, symbol, parameter->type, flaw)};
    }
    return prototype;
}
