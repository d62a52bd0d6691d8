#include "native/call.h"

#include <stdio.h>
#include <string.h>

#include "native/registers.h"
#include "native/stubs.h"

/* Arguments are converted for 64-bit pointers and longs, in little-endian memory. */
#if defined(PK_HAVE_LIBFFI) && defined(__LP64__) && __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__

#include <dlfcn.h>
#include <ffi.h>

typedef struct struct_type {
    struct struct_type *next;
    ffi_type type;
    ffi_type *elements[];
} struct_type;

typedef struct pk_ffi_plan {
    ffi_cif interface;
    ffi_type *parameters[PK_MAX_PARAMETERS + 1];
    /* The struct that goes as two parameters, or SIZE_MAX: see split_struct(). */
    size_t split;
    struct_type *structs;
} pk_ffi_plan;

typedef struct planner {
    const pk_allocator *allocator;
    pk_ffi_plan *plan;
    pk_diagnostic *fault;
} planner;

const char *pk_native_obstacle(void)
{
    return NULL;
}

void *pk_native_open(const char *name, pk_diagnostic *fault)
{
    void *library = dlopen(name, RTLD_NOW | RTLD_LOCAL);
    if (!library) {
        pk_diagnostic_set(fault, dlerror());
    }
    return library;
}

void *pk_native_symbol(void *library, const char *name)
{
    return dlsym(library, name);
}

static ffi_type *refuse(const planner *state, const pk_ctype *type, const char *cause)
{
    char name[PK_CTYPE_MAX_NAME + 16];
    pk_ctype_spell(type, name, sizeof(name));
    *state->fault = (pk_diagnostic){0};
    snprintf(state->fault->message, sizeof(state->fault->message), "%s cannot be passed by value, as %s",
             name, cause);
    return NULL;
}

static ffi_type *type_of_number(const planner *state, const pk_ctype *type)
{
    static ffi_type *const numbers[PK_TYPE_COUNT] = {
        [PK_INT8] = &ffi_type_sint8,     [PK_UINT8] = &ffi_type_uint8,   [PK_INT16] = &ffi_type_sint16,
        [PK_UINT16] = &ffi_type_uint16,  [PK_INT32] = &ffi_type_sint32,  [PK_UINT32] = &ffi_type_uint32,
        [PK_INT64] = &ffi_type_sint64,   [PK_UINT64] = &ffi_type_uint64, [PK_FLOAT32] = &ffi_type_float,
        [PK_FLOAT64] = &ffi_type_double,
    };
    if (type->kind == PK_CTYPE_BOOL || pk_ctype_is_text(type)) {
        return &ffi_type_uint8;
    }
    ffi_type *number = type->kind == PK_CTYPE_INT48 ? NULL : numbers[pk_scalar_type(type->scalar)];
    return number && pk_scalar_endian(type->scalar) == PK_HOST_ENDIAN
               ? number
               : refuse(state, type, "the host has no such type");
}

static ffi_type *type_of(const planner *state, const pk_ctype *type);

/* libffi has no arrays: they become runs of their innermost element, and strings runs of bytes. */
static size_t run_length(const pk_ctype *type)
{
    const pk_ctype *element = pk_ctype_innermost(type);
    return pk_ctype_is_text(element) || element->size == 0 ? type->size : type->size / element->size;
}

static bool host_agrees(const pk_ctype *record, ffi_type *type, size_t *offsets)
{
    if (ffi_get_struct_offsets(FFI_DEFAULT_ABI, type, offsets) != FFI_OK || type->size != record->size ||
        type->alignment != record->alignment) {
        return false;
    }
    for (size_t i = 0; i < record->member_count; offsets += run_length(record->members[i++].type)) {
        if (run_length(record->members[i].type) != 0 && *offsets != record->members[i].offset) {
            return false;
        }
    }
    return true;
}

static ffi_type *type_of_record(const planner *state, const pk_ctype *record)
{
    if (record->has_bit_fields) {
        return refuse(state, record, "it has bit-fields");
    }
    size_t count = 0;
    for (size_t i = 0; i < record->member_count; i++) {
        count += run_length(record->members[i].type);
    }
    if (record->is_union || record->is_open) {
        return refuse(state, record, record->is_open ? "it has a flexible member" : "it is a union");
    }
    if (record->size > PK_MAX_STRUCT_SIZE || count > PK_MAX_STRUCT_SIZE || count == 0) {
        return refuse(state, record, count == 0 ? "it is empty" : "it is larger than 4096 bytes");
    }
    struct_type *built = state->allocator->reallocate(
        NULL, sizeof(struct_type) + (count + 1) * sizeof(ffi_type *) + count * sizeof(size_t));
    if (!built) {
        return refuse(state, record, "memory ran out");
    }
    *built = (struct_type){state->plan->structs, {.type = FFI_TYPE_STRUCT, .elements = built->elements}};
    state->plan->structs = built;
    ffi_type **next = built->elements;
    for (size_t i = 0; i < record->member_count; i++) {
        size_t length = run_length(record->members[i].type);
        ffi_type *element = length == 0 ? NULL : type_of(state, pk_ctype_innermost(record->members[i].type));
        if (length != 0 && !element) {
            return NULL;
        }
        while (length-- > 0) {
            *next++ = element;
        }
    }
    *next++ = NULL;
    return host_agrees(record, &built->type, (size_t *)next)
               ? &built->type
               : refuse(state, record,
                        "its layout is not the host's natural one: it is packed, aligned or has a union");
}

static ffi_type *type_of(const planner *state, const pk_ctype *type)
{
    return type->kind == PK_CTYPE_RECORD ? type_of_record(state, type) : type_of_number(state, type);
}

static ffi_type *type_of_passed(const planner *state, const pk_passed *type)
{
    if (type->kind == PK_PASSED_VOID) {
        return &ffi_type_void;
    }
    return type->kind == PK_PASSED_POINTER ? &ffi_type_pointer : type_of(state, type->data);
}

static void invoke_by_libffi(const pk_call *call, pk_slot *arguments, pk_slot *result)
{
    ffi_cif *interface = &call->plan->interface;
    void *addresses[PK_MAX_PARAMETERS + 1];
    for (size_t i = 0; i < interface->nargs; i++, arguments++) {
        if (i == call->plan->split) {
            addresses[i++] = arguments->pointer;
            addresses[i] = (uint64_t *)arguments->pointer + 1;
        } else {
            addresses[i] = interface->arg_types[i]->type == FFI_TYPE_STRUCT ? arguments->pointer : arguments;
        }
    }
    ffi_call(interface, call->function, interface->rtype->type == FFI_TYPE_STRUCT ? result->pointer : result,
             addresses);
}

/*
 * On x86-64, libffi 3.4.4 copies all of a struct into the last integer register, and so over the first float
 * argument. Its halves take the same registers as two parameters. Returns the new number of parameters.
 */
static size_t split_struct(pk_ffi_plan *plan, const pk_prototype *prototype)
{
    size_t count = prototype->parameter_count;
    plan->split = SIZE_MAX;
#ifdef __x86_64__
    size_t index = pk_struct_in_last_register(prototype);
    if (index < count) {
        memmove(&plan->parameters[index + 1], &plan->parameters[index], (count - index) * sizeof(ffi_type *));
        plan->parameters[index] = &ffi_type_uint64;
        plan->parameters[index + 1] = &ffi_type_double;
        plan->split = index;
        count++;
    }
#endif
    return count;
}

static bool plan_call(const planner *state, const pk_prototype *prototype)
{
    pk_ffi_plan *plan = state->plan;
    for (size_t i = 0; i < prototype->parameter_count; i++) {
        plan->parameters[i] = type_of_passed(state, prototype->parameters[i].type);
        if (!plan->parameters[i]) {
            return false;
        }
    }
    ffi_type *result = type_of_passed(state, prototype->result);
    if (result && ffi_prep_cif(&plan->interface, FFI_DEFAULT_ABI, (unsigned)split_struct(plan, prototype),
                               result, plan->parameters) != FFI_OK) {
        pk_diagnostic_set(state->fault, "libffi refuses its signature");
        return false;
    }
    return result != NULL;
}

bool pk_call_prepare(const pk_allocator *allocator, const pk_prototype *prototype, void *address,
                     bool use_stubs, pk_call *call, pk_diagnostic *fault)
{
    *call = (pk_call){0};
    memcpy(&call->function, &address, sizeof(address));
    if (prototype->is_variadic || prototype->parameter_count > PK_MAX_PARAMETERS) {
        pk_diagnostic_set(fault, prototype->is_variadic ? "variadic functions are not supported"
                                                        : "it has more than 32 parameters");
        return false;
    }
    call->plan = allocator->reallocate(NULL, sizeof(pk_ffi_plan));
    if (!call->plan) {
        pk_diagnostic_set(fault, "memory ran out");
        return false;
    }
    call->plan->structs = NULL;
    /* Also for a stub, so that both routes refuse the same types. */
    if (!plan_call(&(planner){allocator, call->plan, fault}, prototype)) {
        pk_call_release(allocator, call);
        return false;
    }
    if (!use_stubs || !pk_choose_stub(prototype, call)) {
        call->invoke = invoke_by_libffi;
        for (size_t i = 0; i < prototype->parameter_count; i++) {
            call->slots[i] = (uint8_t)i;
        }
    }
    return true;
}

void pk_call_release(const pk_allocator *allocator, pk_call *call)
{
    while (call->plan && call->plan->structs) {
        struct_type *released = call->plan->structs;
        call->plan->structs = released->next;
        allocator->release(released);
    }
    allocator->release(call->plan);
    *call = (pk_call){0};
}

#else

const char *pk_native_obstacle(void)
{
#if defined(__LP64__) && __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__
    return "packed was built without libffi: install its headers and pkg-config, and build packed again";
#else
    return "C can be called only on a little-endian host whose long has 64 bits";
#endif
}

/* Never reached: where C cannot be called, no library is ever opened. */
void *pk_native_open(const char *name, pk_diagnostic *fault)
{
    pk_diagnostic_set(fault, pk_native_obstacle());
    return NULL;
}

void *pk_native_symbol(void *library, const char *name)
{
    return NULL;
}

bool pk_call_prepare(const pk_allocator *allocator, const pk_prototype *prototype, void *address,
                     bool use_stubs, pk_call *call, pk_diagnostic *fault)
{
    pk_diagnostic_set(fault, pk_native_obstacle());
    return false;
}

void pk_call_release(const pk_allocator *allocator, pk_call *call)
{
}

#endif
