#include "syntax/names.h"

#include "syntax/ast.h"

static HashTable *copy_of(HashTable *imports)
{
    return imports ? zend_array_dup(imports) : NULL;
}

pk_names pk_names_copy(const pk_names *names)
{
    return (pk_names){names->namespace, copy_of(names->imports), names->follows_classes,
                      copy_of(names->class_imports), copy_of(names->constant_imports)};
}

void pk_names_destroy(pk_names *names)
{
    HashTable **tables[] = {&names->imports, &names->class_imports, &names->constant_imports};
    for (size_t i = 0; i < PK_COUNT_OF(tables); i++) {
        if (*tables[i]) {
            zend_array_destroy(*tables[i]);
            *tables[i] = NULL;
        }
    }
}

void pk_names_enter_namespace(pk_names *names, zend_ast *name)
{
    pk_names_destroy(names);
    names->namespace = name ? zend_ast_get_str(name) : NULL;
}

static zend_string *joined(const zend_string *prefix, const char *rest, size_t length)
{
    return zend_string_concat3(prefix ? ZSTR_VAL(prefix) : "", prefix ? ZSTR_LEN(prefix) : 0, "\\",
                               prefix != NULL, rest, length);
}

static void import(HashTable **imports, zend_ast *element, const zend_string *group, bool keeps_case)
{
    zend_string *name = zend_ast_get_str(element->child[0]);
    const zend_string *spelt = element->child[1] ? zend_ast_get_str(element->child[1]) : name;
    const char *separator = zend_memrchr(ZSTR_VAL(spelt), '\\', ZSTR_LEN(spelt));
    const char *start = separator ? separator + 1 : ZSTR_VAL(spelt);
    zend_string *alias = zend_string_init(start, ZSTR_VAL(spelt) + ZSTR_LEN(spelt) - start, false);
    zend_str_tolower(ZSTR_VAL(alias), keeps_case ? 0 : ZSTR_LEN(alias));

    zval target;
    ZVAL_STR(&target, joined(group, ZSTR_VAL(name), ZSTR_LEN(name)));
    if (!*imports) {
        *imports = zend_new_array(0);
    }
    zend_hash_update(*imports, alias, &target);
    zend_string_release(alias);
}

void pk_names_import(pk_names *names, zend_ast *use)
{
    const zend_string *group = use->kind == ZEND_AST_GROUP_USE ? zend_ast_get_str(use->child[0]) : NULL;
    const zend_ast_list *elements = zend_ast_get_list(group ? use->child[1] : use);
    for (uint32_t i = 0; i < elements->children; i++) {
        zend_ast *element = elements->child[i];
        zend_ast_attr kind = use->attr ? use->attr : element->attr;
        if (kind == ZEND_SYMBOL_FUNCTION || names->follows_classes) {
            import(kind == ZEND_SYMBOL_FUNCTION ? &names->imports
                   : kind == ZEND_SYMBOL_CLASS  ? &names->class_imports
                                                : &names->constant_imports,
                   element, group, kind == ZEND_SYMBOL_CONST);
        }
    }
}

zend_string *pk_names_in_namespace(const pk_names *names, const zend_string *name)
{
    return joined(names->namespace, ZSTR_VAL(name), ZSTR_LEN(name));
}

/* What the first part of a name was imported as, or NULL. */
static zend_string *find_import(const pk_names *names, zend_ast *name, uint32_t symbol)
{
    const zend_string *text = zend_ast_get_str(name);
    size_t length = strcspn(ZSTR_VAL(text), "\\");
    symbol = length < ZSTR_LEN(text) ? ZEND_SYMBOL_CLASS : symbol;
    const HashTable *imports = symbol == ZEND_SYMBOL_CLASS   ? names->class_imports
                               : symbol == ZEND_SYMBOL_CONST ? names->constant_imports
                                                             : names->imports;
    if (name->attr != ZEND_NAME_NOT_FQ || !imports) {
        return NULL;
    }
    return symbol == ZEND_SYMBOL_CONST ? zend_hash_str_find_ptr(imports, ZSTR_VAL(text), length)
                                       : zend_hash_str_find_ptr_lc(imports, ZSTR_VAL(text), length);
}

zend_string *pk_names_qualify(const pk_names *names, zend_ast *name, uint32_t symbol)
{
    const zend_string *text = zend_ast_get_str(name);
    const zend_string *imported = find_import(names, name, symbol);
    size_t first_length = strcspn(ZSTR_VAL(text), "\\");
    return imported
               ? zend_string_concat2(ZSTR_VAL(imported), ZSTR_LEN(imported), ZSTR_VAL(text) + first_length,
                                     ZSTR_LEN(text) - first_length)
               : joined(name->attr == ZEND_NAME_FQ ? NULL : names->namespace, ZSTR_VAL(text), ZSTR_LEN(text));
}

zend_string *pk_names_global(const pk_names *names, zend_ast *name, uint32_t symbol)
{
    zend_string *text = zend_ast_get_str(name);
    if (strchr(ZSTR_VAL(text), '\\') || (name->attr == ZEND_NAME_RELATIVE && names->namespace)) {
        return NULL;
    }
    zend_string *imported = find_import(names, name, symbol);
    return !imported ? text : strchr(ZSTR_VAL(imported), '\\') ? NULL : imported;
}

bool pk_names_class_is(const pk_names *names, zend_ast *name, const char *wanted)
{
    if (!pk_ast_literal(name, IS_STRING)) {
        return false;
    }
    zend_string *full = pk_names_qualify(names, name, ZEND_SYMBOL_CLASS);
    bool is_wanted = zend_binary_strcasecmp(ZSTR_VAL(full), ZSTR_LEN(full), wanted, strlen(wanted)) == 0;
    zend_string_release(full);
    return is_wanted;
}

static const zend_function *built_in(const char *name, size_t length)
{
    const zend_function *function = zend_hash_str_find_ptr_lc(CG(function_table), name, length);
    return function && function->type == ZEND_INTERNAL_FUNCTION ? function : NULL;
}

bool pk_function_is_available(const char *name)
{
    return built_in(name, strlen(name)) != NULL;
}

pk_callee pk_names_resolve(const pk_names *names, zend_ast *call)
{
    pk_callee callee = {0};
    zend_ast *name_ast = call->child[0];
    const zval *literal = call->kind == ZEND_AST_CALL ? pk_ast_literal(name_ast, IS_STRING) : NULL;
    if (!literal || (name_ast->attr == ZEND_NAME_RELATIVE && names->namespace)) {
        return callee;
    }
    const zend_string *name = Z_STR_P(literal);
    callee.spelling = name;
    if (name_ast->attr == ZEND_NAME_NOT_FQ) {
        const zend_string *imported =
            names->imports ? zend_hash_find_ptr_lc(names->imports, Z_STR_P(literal)) : NULL;
        callee.is_provisional = !imported && names->namespace;
        name = imported ? imported : name;
    }
    if (!memchr(ZSTR_VAL(name), '\\', ZSTR_LEN(name))) {
        callee.function = built_in(ZSTR_VAL(name), ZSTR_LEN(name));
    }
    return callee;
}

bool pk_names_is_assertion(const pk_names *names, zend_ast *call)
{
    /* PHP prepares the text for any call that is spelt so, whatever it turns out to mean. */
    const zval *name = pk_ast_literal(call->child[0], IS_STRING);
    return name && (zend_string_equals_literal_ci(Z_STR_P(name), "assert") ||
                    zend_string_equals_literal_ci(Z_STR_P(name), "\\assert") ||
                    (names->imports && pk_callee_is(pk_names_resolve(names, call), "assert")));
}

bool pk_callee_is_frameless(pk_callee callee)
{
#if PK_HAS_FRAMELESS_CALLS
    return callee.function && !callee.is_provisional &&
           callee.function->internal_function.frameless_function_infos;
#else
    (void)callee;
    return false;
#endif
}

zend_string *pk_names_local_name(const pk_names *names, pk_callee callee)
{
    return zend_string_concat3(ZSTR_VAL(names->namespace), ZSTR_LEN(names->namespace), ZEND_STRL("\\"),
                               ZSTR_VAL(callee.spelling), ZSTR_LEN(callee.spelling));
}
