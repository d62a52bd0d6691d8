#include "layouts/schema.h"

#include "engine/endian.h"
#include "engine/errors.h"
#include "engine/handlers.h"
#include "layouts/layout.h"
#include "layouts/target.h"

#include "arginfo/Schema_arginfo.h"

typedef struct schema_object {
    pk_scope *scope; /* NULL if the engine made the object, as PDO can */
    zend_object std;
} schema_object;

static zend_class_entry *schema_ce;
static zend_object_handlers handlers;

static schema_object *from_object(zend_object *object)
{
    return (schema_object *)((char *)object - offsetof(schema_object, std));
}

static zend_object *create_object(zend_class_entry *class_entry)
{
    schema_object *self = zend_object_alloc(sizeof(schema_object), class_entry);
    zend_object_std_init(&self->std, class_entry);
    self->std.handlers = &handlers;
    return &self->std;
}

static void free_object(zend_object *object)
{
    pk_scope_release(from_object(object)->scope);
    zend_object_std_dtor(object);
}

zend_object *pk_schema_object(pk_scope *scope)
{
    zend_object *object = create_object(schema_ce);
    from_object(object)->scope = pk_scope_retain(scope);
    return object;
}

/* Returns NULL after throwing. */
static pk_scope *scope_of(zend_object *object)
{
    pk_scope *scope = from_object(object)->scope;
    if (!scope) {
        zend_throw_error(NULL, "This Schema is not initialised");
    }
    return scope;
}

static zend_object *clone_object(zend_object *object)
{
    pk_scope *scope = scope_of(object);
    return scope ? pk_schema_object(scope) : create_object(schema_ce);
}

static const pk_platform *platform_in_effect(const pk_shared_schema *shared)
{
    return shared->notation.platform ? shared->notation.platform : &pk_platforms[PK_LINUX_64];
}

static int compare_schemas(zval *left_value, zval *right_value)
{
    ZEND_COMPARE_OBJECTS_FALLBACK(left_value, right_value);
    const pk_scope *left_scope = from_object(Z_OBJ_P(left_value))->scope;
    const pk_scope *right_scope = from_object(Z_OBJ_P(right_value))->scope;
    if (!left_scope || !right_scope) {
        return ZEND_UNCOMPARABLE;
    }
    const pk_shared_schema *left = left_scope->shared;
    const pk_shared_schema *right = right_scope->shared;
    pk_notation notation = right->notation;
    if (platform_in_effect(left) == platform_in_effect(right)) {
        notation.platform = left->notation.platform;
    }
    return pk_shared_schema_is(left, right->text, right->length, notation) ? 0 : ZEND_UNCOMPARABLE;
}

void pk_register_schema(void)
{
    pk_init_handlers(&handlers, (pk_object_kind){.offset = offsetof(schema_object, std),
                                                 .free = free_object,
                                                 .clone = clone_object,
                                                 .compare = compare_schemas});

    schema_ce = register_class_Packed_Schema();
    schema_ce->create_object = create_object;
}

pk_scope *pk_scope_from_arguments(zend_execute_data *execute_data)
{
    zend_string *source;
    zend_object *endian = NULL;
    zend_object *target = NULL;
    ZEND_PARSE_PARAMETERS_START(1, 3)
        Z_PARAM_STR(source)
        Z_PARAM_OPTIONAL
        PK_PARAM_ENDIAN(endian)
        Z_PARAM_OBJ_OF_CLASS_OR_NULL(target, pk_target_ce)
    ZEND_PARSE_PARAMETERS_END_EX(return NULL);

    pk_diagnostic fault;
    pk_notation notation = {PK_LANGUAGE_C, pk_endian_of(endian), pk_platform_of(target)};
    pk_scope *scope = pk_scope_open(source, notation, &fault);
    if (!scope) {
        pk_throw_declaration_fault(&fault);
    }
    return scope;
}

/* A fault with no line is in the name that was asked for, not in the source. */
static void throw_lookup_fault(const pk_diagnostic *fault)
{
    if (fault->line == 0) {
        zend_value_error("%s", fault->message);
    } else {
        pk_throw_declaration_fault(fault);
    }
}

ZEND_METHOD(Packed_Schema, parse)
{
    pk_scope *scope = pk_scope_from_arguments(execute_data);
    if (scope) {
        RETVAL_OBJ(pk_schema_object(scope));
        pk_scope_release(scope);
    }
}

ZEND_METHOD(Packed_Schema, layout)
{
    zend_string *name;
    ZEND_PARSE_PARAMETERS_START(1, 1)
        Z_PARAM_STR(name)
    ZEND_PARSE_PARAMETERS_END();

    pk_scope *scope = scope_of(Z_OBJ_P(ZEND_THIS));
    if (!scope) {
        RETURN_THROWS();
    }
    pk_diagnostic fault;
    const pk_ctype *record = pk_schema_record(scope->shared->schema, ZSTR_VAL(name), ZSTR_LEN(name), &fault);
    if (!record) {
        throw_lookup_fault(&fault);
        RETURN_THROWS();
    }
    RETURN_OBJ(pk_layout_object(pk_scope_layout(scope, record)));
}

ZEND_METHOD(Packed_Schema, constant)
{
    zend_string *name;
    ZEND_PARSE_PARAMETERS_START(1, 1)
        Z_PARAM_STR(name)
    ZEND_PARSE_PARAMETERS_END();

    const pk_scope *scope = scope_of(Z_OBJ_P(ZEND_THIS));
    if (!scope) {
        RETURN_THROWS();
    }
    const pk_schema *schema = scope->shared->schema;
    pk_diagnostic fault;
    int64_t value;
    if (!pk_schema_constant(schema, ZSTR_VAL(name), ZSTR_LEN(name), &value, &fault)) {
        throw_lookup_fault(&fault);
        RETURN_THROWS();
    }
    RETURN_LONG(value);
}

ZEND_METHOD(Packed_Schema, names)
{
    ZEND_PARSE_PARAMETERS_NONE();

    const pk_scope *scope = scope_of(Z_OBJ_P(ZEND_THIS));
    if (!scope) {
        RETURN_THROWS();
    }
    size_t count;
    const char *const *names = pk_schema_names(scope->shared->schema, &count);
    array_init_size(return_value, (uint32_t)count);
    for (size_t i = 0; i < count; i++) {
        add_next_index_string(return_value, names[i]);
    }
}

ZEND_METHOD(Packed_Schema, warnings)
{
    ZEND_PARSE_PARAMETERS_NONE();

    const pk_scope *scope = scope_of(Z_OBJ_P(ZEND_THIS));
    if (!scope) {
        RETURN_THROWS();
    }
    size_t count;
    const pk_warning *warnings = pk_schema_warnings(scope->shared->schema, &count);
    array_init_size(return_value, (uint32_t)count);
    for (size_t i = 0; i < count; i++) {
        zval warning;
        array_init(&warning);
        add_assoc_long(&warning, "line", (zend_long)warnings[i].line);
        add_assoc_string(&warning, "message", warnings[i].message);
        add_next_index_zval(return_value, &warning);
    }
}
