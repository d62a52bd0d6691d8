/* Which function or class a name means, by the rules that PHP's compiler will apply to it. */
#ifndef PK_SYNTAX_NAMES_H
#define PK_SYNTAX_NAMES_H

#include "engine/compat.h"

/* The namespace and the imports in force at one point of a file. */
typedef struct pk_names {
    zend_string *namespace; /* NULL for the global one; belongs to the tree */
    HashTable *imports;     /* lowercase alias => name; NULL until there is one */
    /* The same for classes and namespaces, and with their case for constants, if those are followed. */
    bool follows_classes;
    HashTable *class_imports;
    HashTable *constant_imports;
} pk_names;

typedef struct pk_callee {
    /* PHP's own function that the call means, or may mean. NULL if it is any other. */
    const zend_function *function;
    /* The call is unqualified in a namespace, which could still define a function of that name. */
    bool is_provisional;
    /* The name as the call has it; belongs to the tree. */
    const zend_string *spelling;
} pk_callee;

void pk_names_enter_namespace(pk_names *names, zend_ast *name);
/* Takes a USE or GROUP_USE node. */
void pk_names_import(pk_names *names, zend_ast *use);
pk_names pk_names_copy(const pk_names *names);
void pk_names_destroy(pk_names *names);

/* The full name of what is declared here, and of what a name's node means first. The caller releases both. */
zend_string *pk_names_in_namespace(const pk_names *names, const zend_string *name);
zend_string *pk_names_qualify(const pk_names *names, zend_ast *name, uint32_t symbol);

/* What the name of a function or a constant may mean outside any namespace, or NULL. It is borrowed. */
zend_string *pk_names_global(const pk_names *names, zend_ast *name, uint32_t symbol);

pk_callee pk_names_resolve(const pk_names *names, zend_ast *call);

PK_INLINE bool pk_callee_is(pk_callee callee, const char *name)
{
    return callee.function && strcmp(ZSTR_VAL(callee.function->common.function_name), name) == 0;
}

/* A failed assert() prints its argument's source, so that must stay as it is. */
bool pk_names_is_assertion(const pk_names *names, zend_ast *call);

/* Whether the name of a class stands for this fully qualified one. */
bool pk_names_class_is(const pk_names *names, zend_ast *name, const char *wanted);

/* Whether the compiler may make the call a frameless one, with no test at run time. */
bool pk_callee_is_frameless(pk_callee callee);

/* The name, as spelt, that would take a provisional callee's place. The caller releases it. */
zend_string *pk_names_local_name(const pk_names *names, pk_callee callee);

/* Whether a function is built in and not removed by disable_functions. */
bool pk_function_is_available(const char *name);

#endif
