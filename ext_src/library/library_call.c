/* One call of a C function: arguments in, result out. */
#include "library/library.h"

#include "engine/allocate.h"
#include "engine/number.h"
#include "engine/stack.h"
#include "library/handle.h"
#include "library/pointer_argument.h"
#include "memory/bus_error.h"
#include "native/stubs.h"
#include "views/codec.h"
#include "views/factory.h"

/* libffi may read or write a struct in whole pairs of registers. */
#define STRUCT_SLACK 16

typedef struct invocation {
    pk_slot slots[PK_MAX_PARAMETERS];
    /* By parameter: the copy of a struct that is passed by value, or the pointer that C may replace. */
    void *cells[PK_MAX_PARAMETERS];
} invocation;

PK_INLINE bool invoke(pk_library *library, const pk_call *call, pk_slot *slots, pk_slot *result)
{
    pk_defer_bus_errors();
    *library->errno_address = 0;
    call->invoke(call, slots, result);
    library->last_errno = *library->errno_address;
    return pk_resume_bus_errors();
}

PK_INLINE void number_result(pk_scalar scalar, const pk_slot *slot, zval *result)
{
    if (PK_LIKELY(pk_scalar_is_integer(scalar))) {
        ZVAL_LONG(result, pk_load_int_from_word(scalar, (const uint8_t *)slot));
    } else {
        ZVAL_DOUBLE(result, pk_load_float(scalar, (const uint8_t *)slot));
    }
}

/* Takes a value that needs no conversion and fits. */
PK_INLINE bool plain_number(pk_scalar scalar, const zval *value, pk_slot *slot)
{
    if (PK_LIKELY(pk_scalar_is_integer(scalar))) {
        slot->bits = (uint64_t)Z_LVAL_P(value);
        return Z_TYPE_P(value) == IS_LONG &&
               pk_load_int_from_word(scalar, (const uint8_t *)slot) == Z_LVAL_P(value);
    }
    slot->bits = 0;
    return pk_scalar_type(scalar) == PK_FLOAT64
               ? pk_number_try_store(PK_SCALAR(PK_FLOAT64, PK_HOST_ENDIAN), (uint8_t *)slot, value)
               : pk_number_try_store(PK_SCALAR(PK_FLOAT32, PK_HOST_ENDIAN), (uint8_t *)slot, value);
}

static bool value_argument(const pk_library *library, const pk_function *function, uint32_t index,
                           zval *value, invocation *state)
{
    const pk_ctype *type = function->prototype->parameters[index].type->data;
    pk_slot *slot = &state->slots[function->call.slots[index]];
    if (type->kind == PK_CTYPE_SCALAR && plain_number(type->scalar, value, slot)) {
        return true;
    }
    char name[2 * PK_CTYPE_MAX_NAME + 32];
    snprintf(name, sizeof(name), "%s(): Argument #%u ($%s)", function->prototype->name, index + 1,
             PK_PARAMETER_NAME(function->method->internal_function.arg_info[index]));
    pk_place place = {.name = name};
    if (type->kind == PK_CTYPE_RECORD) {
        slot->pointer = state->cells[index] = pk_allocate(type->size + STRUCT_SLACK, 1);
        memset(slot->pointer, 0, type->size + STRUCT_SLACK);
        return pk_encode(library->scope, type, slot->pointer, type->size, value, &place);
    }
    slot->bits = 0;
    if (!pk_encode(library->scope, type, (uint8_t *)slot, type->size, value, &place)) {
        return false;
    }
    if (type->kind == PK_CTYPE_SCALAR && pk_scalar_is_integer(type->scalar)) {
        slot->bits = (uint64_t)pk_load_int_from_word(type->scalar, (const uint8_t *)slot);
    }
    return true;
}

/* A handle that is itself a `T **` is an ordinary argument, even in a variable. */
static bool receives_pointer(const pk_passed *type, const zval *value)
{
    if (!Z_ISREF_P(value) || !pk_is_out_parameter(type)) {
        return false;
    }
    const pk_handle *handle = pk_handle_if(Z_REFVAL_P(value));
    return !handle || strcmp(ZSTR_VAL(handle->target), type->target->name) != 0;
}

static bool pointer_argument(const pk_function *function, uint32_t index, zval *value, invocation *state)
{
    const pk_passed *type = function->prototype->parameters[index].type;
    pk_slot *slot = &state->slots[function->call.slots[index]];
    if (!receives_pointer(type, value)) {
        ZVAL_DEREF(value);
        return pk_pointer_argument(index + 1, type->target, value, &slot->pointer);
    }
    if (Z_TYPE_P(Z_REFVAL_P(value)) == IS_OBJECT && !pk_handle_if(Z_REFVAL_P(value))) {
        zend_argument_type_error(index + 1, "receives a pointer, which would replace the %s in this variable",
                                 ZSTR_VAL(Z_OBJCE_P(Z_REFVAL_P(value))->name));
        return false;
    }
    slot->pointer = &state->cells[index];
    /* If the variable holds a handle, C gets to see it. Any other value is only overwritten. */
    return !pk_handle_if(Z_REFVAL_P(value)) ||
           pk_pointer_argument(index + 1, type->target->target, Z_REFVAL_P(value), &state->cells[index]);
}

/* Pointers come last, since converting a struct can run PHP code that moves bytes. */
static bool convert_arguments(const pk_library *library, const pk_function *function, zval *arguments,
                              invocation *state)
{
    const pk_prototype *prototype = function->prototype;
    for (uint32_t i = 0; i < prototype->parameter_count; i++) {
        if (prototype->parameters[i].type->kind != PK_PASSED_POINTER &&
            !value_argument(library, function, i, &arguments[i], state)) {
            return false;
        }
    }
    for (uint32_t i = 0; i < prototype->parameter_count; i++) {
        if (prototype->parameters[i].type->kind == PK_PASSED_POINTER &&
            !pointer_argument(function, i, &arguments[i], state)) {
            return false;
        }
    }
    return true;
}

/* A string inside a view that was passed ends with that view, which need hold no NUL. */
static void convert_pointer(const pk_prototype *prototype, const zval *arguments, const pk_passed *target,
                            void *address, zval *result)
{
    bool is_in_view = false;
    size_t room = 0;
    for (size_t i = 0; address && target->kind == PK_PASSED_CHAR && i < prototype->parameter_count; i++) {
        const zval *value = Z_ISREF(arguments[i]) ? Z_REFVAL(arguments[i]) : &arguments[i];
        const pk_view *view = Z_TYPE_P(value) == IS_OBJECT ? pk_view_if(Z_OBJ_P(value)) : NULL;
        if (view && prototype->parameters[i].type->kind == PK_PASSED_POINTER) {
            size_t element_size = 0;
            uintptr_t offset = (uintptr_t)address - (uintptr_t)pk_view_measure(view, &element_size);
            size_t size = view->span.count * element_size;
            if (offset <= size) {
                is_in_view = true;
                room = MAX(room, size - offset);
            }
        }
    }
    if (is_in_view) {
        const char *end = memchr(address, 0, room);
        pk_bytes_to_zval(address, end ? (size_t)(end - (char *)address) : room, result);
    } else {
        pk_pointer_to_zval(target, address, result);
    }
}

static void convert_result(const pk_prototype *prototype, const zval *arguments, const pk_slot *slot,
                           zval *result)
{
    const pk_passed *type = prototype->result;
    if (type->kind == PK_PASSED_POINTER) {
        convert_pointer(prototype, arguments, type->target, slot->pointer, result);
    } else if (type->kind != PK_PASSED_VOID && type->data->kind == PK_CTYPE_BOOL) {
        ZVAL_BOOL(result, (uint8_t)slot->bits != 0);
    } else if (type->kind != PK_PASSED_VOID && type->data->kind == PK_CTYPE_SCALAR) {
        number_result(type->data->scalar, slot, result);
    }
}

/* All are read before any is assigned, which can run a destructor that frees what they point into. */
static void assign_out_parameters(const pk_prototype *prototype, zval *arguments, const invocation *state)
{
    zval values[PK_MAX_PARAMETERS];
    uint32_t assigned = 0;
    for (uint32_t i = 0; i < prototype->parameter_count; i++) {
        if (receives_pointer(prototype->parameters[i].type, &arguments[i])) {
            convert_pointer(prototype, arguments, prototype->parameters[i].type->target->target,
                            state->cells[i], &values[i]);
            assigned |= 1U << i;
        }
    }
    for (uint32_t i = 0; i < PK_MAX_PARAMETERS && assigned >> i != 0; i++) {
        if (assigned >> i & 1) {
            ZEND_TRY_ASSIGN_REF_TMP(&arguments[i], &values[i]);
        }
    }
}

static void call_with(pk_library *library, const pk_function *function, zval *arguments, invocation *state,
                      zval *return_value)
{
    const pk_passed *type = function->prototype->result;
    pk_slot result = {0};
    if (pk_passed_is_record(type)) {
        pk_storage *storage = pk_storage_zeros(type->data->size + STRUCT_SLACK);
        result.pointer = storage->bytes;
        RETVAL_OBJ(pk_struct_new(pk_scope_layout(library->scope, type->data), storage, 0, type->data->size));
    }
    if (invoke(library, &function->call, state->slots, &result)) {
        convert_result(function->prototype, arguments, &result, return_value);
        assign_out_parameters(function->prototype, arguments, state);
    }
}

/* By name, since a closure can be bound to another library than its method came from. */
static PK_NOINLINE pk_function *resolve(pk_library *library, const zend_function *called)
{
    zend_string *name = called->common.function_name;
    pk_function *function = pk_library_function(library, name);
    if (!function) {
        zend_throw_error(NULL, "Library \"%s\" declares no function %s", ZSTR_VAL(library->name),
                         ZSTR_VAL(name));
        return NULL;
    }
    if (!pk_methods_agree(called, function->method)) {
        zend_throw_error(NULL,
                         "This closure of %s() comes from a library that declares its parameters differently",
                         ZSTR_VAL(name));
        return NULL;
    }
    if (!function->call.invoke && !pk_library_prepare(library, function)) {
        return NULL;
    }
    if (pk_pooled_method_index(called) < PK_POOLED_METHODS) {
        library->pooled[pk_pooled_method_index(called)] = function;
    }
    return function;
}

static PK_NOINLINE void call_any(INTERNAL_FUNCTION_PARAMETERS, const pk_function *function)
{
    pk_library *library = pk_library_of(Z_OBJ_P(ZEND_THIS));
    function = function ? function : resolve(library, EX(func));
    if (!function || (function->struct_stack != 0 && !pk_require_stack(function->struct_stack))) {
        RETURN_THROWS();
    }
    const pk_prototype *prototype = function->prototype;
    uint32_t count = (uint32_t)prototype->parameter_count;
    if (ZEND_NUM_ARGS() != count) {
        zend_wrong_parameters_count_error(count, count);
        RETURN_THROWS();
    }
    invocation state;
    memset(state.cells, 0, count * sizeof(void *));
    zval *arguments = ZEND_CALL_ARG(execute_data, 1);
    if (convert_arguments(library, function, arguments, &state)) {
        call_with(library, function, arguments, &state, return_value);
    }
    for (uint32_t i = 0; i < count; i++) {
        if (state.cells[i] && pk_passed_is_record(prototype->parameters[i].type)) {
            efree(state.cells[i]);
        }
    }
}

ZEND_NAMED_FUNCTION(pk_call_native)
{
    pk_library *library = pk_library_of(Z_OBJ_P(ZEND_THIS));
    size_t index = pk_pooled_method_index(EX(func));
    const pk_function *function = PK_LIKELY(index < PK_POOLED_METHODS) ? library->pooled[index] : NULL;
    if (PK_UNLIKELY(!function || !function->is_numeric ||
                    ZEND_NUM_ARGS() != function->prototype->parameter_count)) {
        call_any(INTERNAL_FUNCTION_PARAM_PASSTHRU, function);
        return;
    }
    const pk_prototype *prototype = function->prototype;
    pk_slot slots[PK_MAX_PARAMETERS];
    for (uint32_t i = 0; i < prototype->parameter_count; i++) {
        if (PK_UNLIKELY(!plain_number(prototype->parameters[i].type->data->scalar,
                                      ZEND_CALL_ARG(execute_data, i + 1), &slots[function->call.slots[i]]))) {
            call_any(INTERNAL_FUNCTION_PARAM_PASSTHRU, function);
            return;
        }
    }
    pk_slot result;
    if (invoke(library, &function->call, slots, &result) && prototype->result->kind != PK_PASSED_VOID) {
        number_result(prototype->result->data->scalar, &result, return_value);
    }
}
