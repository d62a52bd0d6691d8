#include "compile/profile/profile.h"

#include "zend_generators.h"

#include "compile/state/callees.h"
#include "compile/state/generators.h"
#include "compile/state/settings.h"
#include "engine/endian.h"
#include "engine/fixed_array.h"
#include "engine/globals.h"
#include "engine/hooks.h"
#include "objects/iterator.h"
#include "streams/reader.h"
#include "streams/writer.h"
#include "tables/column.h"
#include "tables/hash_index.h"
#include "tables/int_map.h"
#include "tables/string_array.h"
#include "views/view.h"
#include "views/factory.h"
#include "engine/uint64.h"

/* A callee with no prologue is compiled too once its call has run this often. */
#define RUNS_BEFORE_ADOPTING 8

typedef struct observer {
    pk_binding *binding;
    pk_routine *routine;
    zend_execute_data *frame;
    const zend_op *op;
    pk_observation *seen;
} observer;

pk_type_set pk_type_set_of(const zval *value)
{
    if (Z_TYPE_P(value) == IS_INDIRECT) {
        value = Z_INDIRECT_P(value);
    }
    if (Z_ISREF_P(value)) {
        return (pk_type_set)(MAY_BE_REF | 1 << Z_TYPE_P(Z_REFVAL_P(value)));
    }
    /* Anything else is one of the engine's inner markers, which no guard lets through. */
    return (pk_type_set)(PK_SEEN_DIRECT |
                         (Z_TYPE_P(value) <= IS_RESOURCE ? 1 << Z_TYPE_P(value) : MAY_BE_UNDEF));
}

static void note_types(const observer *eye, pk_type_set *set, pk_type_set types)
{
    eye->routine->profile_epoch += (types & ~*set) != 0;
    *set |= types;
}

static void note(const observer *eye, uint16_t facts)
{
    eye->routine->profile_epoch += (facts & ~eye->seen->saw) != 0;
    eye->seen->saw |= facts;
    eye->routine->is_varied |= (facts & PK_SAW_VARIETY) != 0;
}

static bool are_same(const pk_subject *left, const pk_subject *right)
{
    return left->built_in == right->built_in && left->element == right->element &&
           left->number == right->number;
}

static bool is_known(const pk_observation *seen, const pk_subject *subject)
{
    bool is_found = are_same(&seen->subject, subject);
    for (size_t i = 0; i < seen->other_case_count; i++) {
        is_found |= are_same(&seen->other_cases[i], subject);
    }
    return is_found;
}

/*
 * A subject that differs only from that of an earlier request replaces it, as a deployment
 * may have changed it.
 */
static void note_subject(const observer *eye, pk_subject subject, const pk_view *view)
{
    pk_observation *seen = eye->seen;
    if (!is_known(seen, &subject) && !(seen->saw & PK_SAW_OTHER_SUBJECT)) {
        bool is_other_case = (seen->saw & PK_SAW_SUBJECT) &&
                             (seen->request == PACKED_G(request_number) || (view && !view->scope));
        eye->routine->is_varied |= is_other_case;
        bool has_room = view && seen->subject.element && seen->other_case_count < PK_MAX_OTHER_CASES;
        if ((is_other_case && !has_room) ||
            (view && view->scope && !pk_routine_retain(eye->routine, view->scope->shared))) {
            note(eye, PK_SAW_OTHER_SUBJECT);
        } else {
            seen->other_case_count = is_other_case ? seen->other_case_count + 1 : 0;
            *(is_other_case ? &seen->other_cases[seen->other_case_count - 1] : &seen->subject) = subject;
            eye->routine->profile_epoch++;
        }
    }
    note(eye, PK_SAW_SUBJECT);
    seen->request = PACKED_G(request_number);
}

static zval *value_of(const observer *eye, pk_operand which)
{
    uint8_t type = pk_operand_type(eye->op, which);
    if (type == IS_UNUSED) {
        return which == PK_OP1 && Z_TYPE(eye->frame->This) == IS_OBJECT ? &eye->frame->This
                                                                        : &EG(uninitialized_zval);
    }
    zval *value = type == IS_CONST ? pk_operand_literal(eye->op, which)
                                   : ZEND_CALL_VAR(eye->frame, pk_operand_slot(eye->op, which));
    value = Z_TYPE_P(value) == IS_INDIRECT ? Z_INDIRECT_P(value) : value;
    ZVAL_DEREF(value);
    return value;
}

static void note_storage(const observer *eye, const pk_storage *storage)
{
    note(eye, (storage->kind == PK_STORAGE_MAPPED ? PK_SAW_MAPPED : 0) |
                  (storage->kind != PK_STORAGE_STRING ? PK_SAW_NO_STRING : 0));
}

/* Traits add up. Columns that differ in more are read by a helper. */
static void note_column(const observer *eye, const pk_column *column)
{
    pk_subject *subject = &eye->seen->subject;
    int64_t shape = column->shape;
    if (subject->built_in == pk_column_ce) {
        shape = (shape ^ subject->number) & ~PK_SHAPE_TRAITS ? PK_SHAPE_OTHER : shape | subject->number;
        shape = subject->number == PK_SHAPE_OTHER ? PK_SHAPE_OTHER : shape;
        eye->routine->profile_epoch += shape != subject->number;
        subject->number = shape;
    }
    note_subject(eye, (pk_subject){pk_column_ce, NULL, shape}, NULL);
    pk_cell_format format = column->type.format;
    pk_type_set types = format.form == PK_CELL_NULL           ? 0
                        : format.form == PK_CELL_BIT          ? MAY_BE_BOOL
                        : format.form != PK_CELL_NUMBER       ? MAY_BE_STRING
                        : pk_scalar_is_integer(format.scalar) ? MAY_BE_LONG
                                                              : MAY_BE_DOUBLE;
    bool has_nulls = column->chunks.has_nulls || (column->dictionary && column->dictionary->chunks.has_nulls);
    note_types(eye, &eye->seen->contents, PK_SEEN_DIRECT | types | (has_nulls ? MAY_BE_NULL : 0));
}

/* Returns false if the value is neither a view nor one of the classes for tables. */
static bool note_view(const observer *eye, const zval *value)
{
    const zend_class_entry *class_entry = Z_TYPE_P(value) == IS_OBJECT ? Z_OBJCE_P(value) : NULL;
    if (class_entry == pk_string_array_ce || class_entry == pk_int_map_ce) {
        note_subject(eye, (pk_subject){.built_in = class_entry}, NULL);
        return true;
    }
    if (class_entry == pk_column_ce) {
        note_column(eye, pk_column_of(Z_OBJ_P(value)));
        return true;
    }
    const pk_view *view = Z_TYPE_P(value) == IS_OBJECT ? pk_view_if(Z_OBJ_P(value)) : NULL;
    if (!view || !view->type || view->std.ce->type != ZEND_INTERNAL_CLASS) {
        return false;
    }
    note_subject(eye, (pk_subject){view->std.ce, view->type, 0}, view);
    note_storage(eye, view->span.storage);
    note(eye, view->span.stride != view->type->size ? PK_SAW_STRIDE : 0);
    return true;
}

static void note_contents(const observer *eye, const zval *value)
{
    note_types(eye, &eye->seen->contents, value ? pk_type_set_of(value) : PK_SEEN_DIRECT | MAY_BE_UNDEF);
}

/* Returns NULL if the value is no SplFixedArray. An empty one adds nothing to the profile. */
static const pk_fixed_array *note_fixed_array(const observer *eye, const zval *value)
{
    if (Z_TYPE_P(value) != IS_OBJECT || Z_OBJCE_P(value) != spl_ce_SplFixedArray) {
        return NULL;
    }
    static const pk_fixed_array unknown = {0};
    if (!pk_fixed_array_is_as_known(Z_OBJ_P(value))) {
        return &unknown;
    }
    note_subject(eye, (pk_subject){spl_ce_SplFixedArray, NULL, Z_OBJ_HT_P(value)->offset}, NULL);
    return pk_fixed_array_of(Z_OBJ_P(value));
}

static void note_array(const observer *eye, const HashTable *array)
{
    note(eye, (HT_IS_PACKED(array) || array->nNumOfElements == 0 ? 0 : PK_SAW_HASH) |
                  (GC_REFCOUNT(array) > 1 ? PK_SAW_SHARED : 0));
}

/* Machine code will have made this null an array already: see pk_start_row(). */
static bool is_new_row(const observer *eye, pk_operand which)
{
    const zend_op *op = eye->op;
    return which == PK_OP1 && (op->opcode == ZEND_ASSIGN_DIM || op->opcode == ZEND_FETCH_DIM_W) &&
           op->op1_type == IS_VAR && op[-1].opcode == ZEND_FETCH_DIM_W &&
           Z_TYPE_P(value_of(eye, PK_OP1)) == IS_NULL;
}

static void observe_element(const observer *eye)
{
    zval *container = value_of(eye, PK_OP1);
    const zval *key = value_of(eye, PK_OP2);
    const pk_fixed_array *fixed = note_fixed_array(eye, container);
    pk_type_set kinds = eye->seen->types[PK_OP1] & (MAY_BE_STRING | MAY_BE_ARRAY | MAY_BE_OBJECT);
    eye->routine->is_varied |= (kinds & (kinds - 1)) != 0;
    if (fixed) {
        bool is_there = Z_TYPE_P(key) == IS_LONG && Z_LVAL_P(key) >= 0 && Z_LVAL_P(key) < fixed->size;
        note_contents(eye, is_there ? &fixed->elements[Z_LVAL_P(key)] : NULL);
    } else if (Z_TYPE_P(container) == IS_ARRAY) {
        HashTable *array = Z_ARR_P(container);
        note_array(eye, array);
        const zval *found = Z_TYPE_P(key) == IS_LONG     ? zend_hash_index_find(array, Z_LVAL_P(key))
                            : Z_TYPE_P(key) == IS_STRING ? zend_symtable_find(array, Z_STR_P(key))
                                                         : NULL;
        note_contents(eye, found);
        eye->seen->finds_copies |= found && Z_TYPE_P(key) == IS_STRING &&
                                   (HT_IS_PACKED(array) || ((const Bucket *)found)->key != Z_STR_P(key));
    } else if (is_new_row(eye, PK_OP1)) {
        note_contents(eye, NULL);
    } else if (Z_TYPE_P(container) == IS_OBJECT && !note_view(eye, container)) {
        note(eye, PK_SAW_OTHER_SUBJECT);
    }
}

static void observe_property(const observer *eye)
{
    const zval *container = value_of(eye, PK_OP1);
    if (Z_TYPE_P(container) != IS_OBJECT || eye->op->op2_type != IS_CONST ||
        (Z_OBJCE_P(container) != pk_column_ce && note_view(eye, container))) {
        return;
    }
    /* The first run fills the cache, and only a later one can tell anything. */
    void *const *cache =
        (void *const *)((char *)eye->frame->run_time_cache + pk_property_cache_slot(eye->op));
    zend_object *object = Z_OBJ_P(container);
    note(eye, cache[0] && cache[0] != object->ce ? PK_SAW_VARIETY : 0);
    const zend_property_info *info =
        zend_hash_find_ptr(&object->ce->properties_info, Z_STR_P(value_of(eye, PK_OP2)));
    uintptr_t offset = cache[0] == object->ce                     ? (uintptr_t)cache[1]
                       : info && !(info->flags & ZEND_ACC_STATIC) ? info->offset
                                                                  : 0;
    if (offset >= OBJ_PROP_TO_OFFSET(0) &&
        offset < OBJ_PROP_TO_OFFSET(object->ce->default_properties_count)) {
        note_subject(eye, (pk_subject){.number = (int64_t)offset}, NULL);
        note_contents(eye, OBJ_PROP(object, offset));
    } else {
        note(eye, PK_SAW_OTHER_SUBJECT);
    }
}

/* The cache holds the property that this code used last, which is nearly always the one at hand. */
static void observe_static_property(const observer *eye)
{
    void *const *cache =
        (void *const *)((char *)eye->frame->run_time_cache + pk_property_cache_slot(eye->op));
    if (eye->op->op1_type == IS_CONST && cache[1]) {
        note_contents(eye, cache[1]);
    }
}

static void observe_count(const observer *eye, const zval *value)
{
    note_view(eye, value);
    note_fixed_array(eye, value);
}

static void observe_loop(const observer *eye)
{
    zval *subject = ZEND_CALL_VAR(eye->frame, eye->op->op1.var);
    if (Z_TYPE_P(subject) == IS_ARRAY) {
        const HashTable *array = Z_ARR_P(subject);
        note_array(eye, array);
        if (Z_FE_POS_P(subject) < array->nNumUsed) {
            const zval *element = ZEND_HASH_ELEMENT(array, Z_FE_POS_P(subject));
            note_contents(eye, element);
            bool has_name = !HT_IS_PACKED(array) && ((const Bucket *)element)->key;
            note_types(eye, &eye->seen->types[PK_RESULT], has_name ? MAY_BE_STRING : MAY_BE_LONG);
        }
        return;
    }
    const zend_object_iterator *iterator =
        Z_TYPE_P(subject) == IS_OBJECT ? zend_iterator_unwrap(subject) : NULL;
    bool is_ours = iterator && (iterator->funcs == &pk_element_iterator_functions ||
                                iterator->funcs == &pk_counted_iterator_functions ||
                                iterator->funcs == &pk_int_map_iterator_functions);
    if (!is_ours || !note_view(eye, &iterator->data)) {
        note(eye, PK_SAW_OTHER_SUBJECT);
    }
}

static void observe_iterable(const observer *eye)
{
    const zval *value = value_of(eye, PK_OP1);
    const zend_execute_data *suspended = Z_TYPE_P(value) == IS_OBJECT && Z_OBJCE_P(value) == zend_ce_generator
                                             ? ((zend_generator *)Z_OBJ_P(value))->execute_data
                                             : NULL;
    if (suspended) {
        pk_adopt_generator(&suspended->func->op_array, eye->routine);
    }
}

static void observe_varint(const observer *eye, const pk_reader *reader, const zend_string *method)
{
    if (!zend_string_equals_literal(method, "varuint") && !zend_string_equals_literal(method, "zigzag") &&
        !zend_string_equals_literal(method, "sleb128")) {
        return;
    }
    if (reader->storage->kind == PK_STORAGE_MAPPED) {
        note(eye, PK_SAW_SECOND_BYTE | PK_SAW_THIRD_BYTE);
    }
    for (size_t i = 0; i < 2 && !(eye->seen->saw & PK_SAW_THIRD_BYTE) && pk_reader_is_ready(reader, i + 1) &&
                       reader->storage->bytes[reader->cursor + i] >= 0x80;
         i++) {
        note(eye, PK_SAW_SECOND_BYTE << i);
    }
}

static void observe_call(const observer *eye)
{
    zend_execute_data *call = eye->frame->call;
    if (call->func->type != ZEND_INTERNAL_FUNCTION || Z_TYPE(call->This) != IS_OBJECT) {
        return;
    }
    zend_object *object = Z_OBJ(call->This);
    pk_endian endian = PK_LITTLE;
    if (object->ce == pk_reader_ce) {
        endian = pk_reader_of(object)->endian;
        note_storage(eye, pk_reader_of(object)->storage);
        note(eye, pk_reader_of(object)->kind == PK_READER_STREAM ? PK_SAW_STREAM : 0);
        observe_varint(eye, pk_reader_of(object), call->func->common.function_name);
    } else if (object->ce == pk_writer_ce) {
        endian = pk_writer_of(object)->endian;
    } else if (pk_view_if(object)) {
        note_storage(eye, pk_view_of(object)->span.storage);
    }
    const zval *last = ZEND_CALL_NUM_ARGS(call) > 0 ? ZEND_CALL_ARG(call, ZEND_CALL_NUM_ARGS(call))
                                                    : &EG(uninitialized_zval);
    if (Z_TYPE_P(last) == IS_OBJECT && Z_OBJCE_P(last) == pk_endian_ce) {
        endian = pk_endian_of(Z_OBJ_P(last));
    }
    note_subject(eye, (pk_subject){.number = endian}, NULL);
}

static void observe_send(const observer *eye)
{
    if (eye->op->op2_type != IS_CONST &&
        ARG_SHOULD_BE_SENT_BY_REF(eye->frame->call->func, eye->op->op2.num)) {
        note(eye, PK_SAW_BY_REFERENCE);
    }
}

/* Some opcodes keep a class, a part of a string or nothing yet in a temporary. */
static bool holds_value(const zend_op *op, pk_operand which)
{
    uint8_t type = pk_operand_type(op, which);
    if (!pk_is_slot(type) || type == IS_CV) {
        return type == IS_CV;
    }
    switch (op->opcode) {
        case ZEND_NEW:
        case ZEND_INIT_STATIC_METHOD_CALL:
        case ZEND_FETCH_CLASS_CONSTANT:
        case ZEND_FAST_CALL:
        case ZEND_FAST_RET:
        case ZEND_DISCARD_EXCEPTION:
            return false;
        case ZEND_ROPE_ADD:
        case ZEND_ROPE_END:
            return which == PK_OP2;
        case ZEND_FE_FETCH_R:
        case ZEND_FE_FETCH_RW:
        case ZEND_INSTANCEOF:
        case ZEND_ASSIGN_STATIC_PROP_REF:
        case ZEND_UNSET_STATIC_PROP:
            return which == PK_OP1;
        default:
            return which != PK_OP2 || !pk_is_on_static_property(op->opcode);
    }
}

static void observe_particulars(const observer *eye)
{
    switch (eye->op->opcode) {
        case ZEND_FETCH_DIM_FUNC_ARG:
        case ZEND_FETCH_OBJ_FUNC_ARG:
            note(eye, ZEND_CALL_INFO(eye->frame->call) & ZEND_CALL_SEND_ARG_BY_REF ? PK_SAW_BY_REFERENCE : 0);
            (eye->op->opcode == ZEND_FETCH_DIM_FUNC_ARG ? observe_element : observe_property)(eye);
            break;
        case ZEND_FETCH_STATIC_PROP_FUNC_ARG:
            note(eye, ZEND_CALL_INFO(eye->frame->call) & ZEND_CALL_SEND_ARG_BY_REF ? PK_SAW_BY_REFERENCE : 0);
            observe_static_property(eye);
            break;
        case ZEND_FETCH_DIM_R:
        case ZEND_FETCH_DIM_W:
        case ZEND_FETCH_DIM_RW:
        case ZEND_FETCH_DIM_IS:
        case ZEND_FETCH_LIST_R:
        case ZEND_ASSIGN_DIM:
        case ZEND_ASSIGN_DIM_OP:
        case ZEND_UNSET_DIM:
        case ZEND_ISSET_ISEMPTY_DIM_OBJ:
            observe_element(eye);
            break;
        case ZEND_FETCH_OBJ_R:
        case ZEND_FETCH_OBJ_W:
        case ZEND_FETCH_OBJ_RW:
        case ZEND_FETCH_OBJ_IS:
        case ZEND_FETCH_OBJ_UNSET:
        case ZEND_ISSET_ISEMPTY_PROP_OBJ:
        case ZEND_ASSIGN_OBJ:
        case ZEND_ASSIGN_OBJ_OP:
        case ZEND_PRE_INC_OBJ:
        case ZEND_PRE_DEC_OBJ:
        case ZEND_POST_INC_OBJ:
        case ZEND_POST_DEC_OBJ:
            observe_property(eye);
            break;
        case ZEND_COUNT:
            observe_count(eye, value_of(eye, PK_OP1));
            break;
        case ZEND_FE_RESET_R:
        case ZEND_YIELD_FROM:
            observe_iterable(eye);
            break;
        case ZEND_FE_FETCH_R:
            observe_loop(eye);
            break;
        case ZEND_DO_FCALL:
            observe_call(eye);
            break;
        case ZEND_DO_ICALL:
        case ZEND_DO_FCALL_BY_NAME:
            /* For count(), in a namespace. */
            if (ZEND_CALL_NUM_ARGS(eye->frame->call) == 1) {
                observe_count(eye, ZEND_CALL_ARG(eye->frame->call, 1));
            }
            break;
        case ZEND_SEND_VAL_EX:
        case ZEND_SEND_VAR_EX:
        case ZEND_SEND_VAR_NO_REF_EX:
        case ZEND_SEND_FUNC_ARG:
        case ZEND_CHECK_FUNC_ARG:
            observe_send(eye);
            break;
        default:
            if (pk_is_on_static_property(eye->op->opcode)) {
                observe_static_property(eye);
            }
    }
}

static void note_class_name(const observer *eye)
{
    const zval *value = holds_value(eye->op, PK_OP1) ? value_of(eye, PK_OP1) : NULL;
    if (value && Z_TYPE_P(value) == IS_OBJECT && eye->op->opcode != ZEND_FE_FETCH_R) {
        const char *name = ZSTR_VAL(Z_OBJCE_P(value)->name);
        const char *separator = strrchr(name, '\\');
        snprintf(eye->seen->class_name, sizeof(eye->seen->class_name), "%s",
                 separator ? separator + 1 : name);
    }
}

void pk_observe_operands(pk_binding *binding, zend_execute_data *frame, uint32_t pc)
{
    pk_routine *routine = binding->routine;
    const observer eye = {binding, routine, frame, &frame->func->op_array.opcodes[pc], &routine->profile[pc]};
    note(&eye, PK_SAW_RUN);
    eye.seen->runs += eye.seen->runs < UINT16_MAX;
    for (pk_operand which = PK_OP1; which <= PK_DATA; which++) {
        if ((which != PK_DATA || pc + 1 < routine->op_count) && holds_value(eye.op, which)) {
            note_types(&eye, &eye.seen->types[which],
                       is_new_row(&eye, which)
                           ? MAY_BE_ARRAY | PK_SEEN_DIRECT
                           : pk_type_set_of(ZEND_CALL_VAR(frame, pk_operand_slot(eye.op, which))));
        }
    }
    if (eye.seen->runs == 1) {
        note_class_name(&eye);
    }
    observe_particulars(&eye);
}

/* Whether an opcode that ends normally has put a PHP value in its result. */
static bool gives_value(const zend_op *op)
{
    switch (op->opcode) {
        case ZEND_FETCH_CLASS:
        case ZEND_DECLARE_ANON_CLASS:
        case ZEND_ROPE_INIT:
        case ZEND_ROPE_ADD:
        case ZEND_FAST_CALL:
        case ZEND_JMP_SET:
        case ZEND_COALESCE:
        case ZEND_JMP_NULL:
        case ZEND_ASSERT_CHECK:
        case ZEND_FE_RESET_R:
        case ZEND_FE_RESET_RW:
        case ZEND_FE_FETCH_R:
        case ZEND_FE_FETCH_RW:
        case ZEND_CATCH:
            return false;
        default:
            return pk_is_slot(pk_operand_type(op, PK_RESULT)) && !pk_is_smart_branch(op);
    }
}

/* One of a class that is built in, or of none: such a function lasts as long as the process. */
static const zend_function *lasting_function(const zend_function *function)
{
    bool lasts = function->type == ZEND_INTERNAL_FUNCTION &&
                 !(function->common.fn_flags & (ZEND_ACC_CALL_VIA_TRAMPOLINE | ZEND_ACC_CLOSURE)) &&
                 function->internal_function.module &&
                 function->internal_function.module->type == MODULE_PERSISTENT;
    const zend_class_entry *scope = function->common.scope;
#define OR_IS_CLASS(name) || scope == pk_##name##_ce
    return lasts && (!scope PK_INLINE_CLASSES(OR_IS_CLASS)) ? function : NULL;
}

static void note_hook(const observer *eye, const zend_function *function)
{
    note(eye, function && pk_is_observed(function) ? PK_SAW_HOOK : 0);
}

/* A private method is the same one for $this of any class. */
static bool is_another_callee(const observer *eye, const pk_call_cache *before, const pk_call_cache *now)
{
    bool is_own = eye->op->opcode == ZEND_INIT_METHOD_CALL && eye->op->op1_type == IS_UNUSED &&
                  before->function == now->function && (now->function->common.fn_flags & ZEND_ACC_PRIVATE);
    return before->function && !is_own &&
           (before->class_entry != now->class_entry || before->key != now->key);
}

static void note_callee(const observer *eye, const pk_call_cache *call_cache)
{
    uintptr_t *callees = eye->seen->callees;
    size_t i = 0;
    while (i < PK_MAX_CALLEES && callees[i] != 0 && callees[i] != call_cache->identity) {
        i++;
    }
    if (call_cache->binding && i < PK_MAX_CALLEES) {
        eye->routine->profile_epoch += callees[i] == 0;
        callees[i] = call_cache->identity;
    } else if (call_cache->was_offered || call_cache->binding) {
        note(eye, PK_SAW_OTHER_CALLEE);
    }
}

static void observe_callee(const observer *eye, uint32_t pc)
{
    const pk_call_cache *call_cache = pk_call_cache_at(eye->binding, pc);
    const pk_call_cache before = *call_cache;
    pk_update_call_cache(eye->binding, eye->frame, pc,
                         pk_is_under_stress() || eye->seen->runs >= RUNS_BEFORE_ADOPTING);
    if (before.function && before.function == call_cache->function) {
        /* Getting a routine changes a function's identity. That must not count as a second subject. */
        eye->seen->request = 0;
    }
    const zend_function *function = call_cache->function;
    note_hook(eye, function);
    note(eye, function && (function->common.fn_flags & ZEND_ACC_STATIC) ? PK_SAW_STATIC : 0);
    note(eye, call_cache->identity == PK_NOTHING_CACHED ? PK_SAW_OTHER_SUBJECT : 0);
    bool is_of_method = eye->op->opcode == ZEND_INIT_METHOD_CALL;
    if (function && (is_of_method || eye->op->opcode == ZEND_INIT_DYNAMIC_CALL) &&
        (is_another_callee(eye, &before, call_cache) || (is_of_method && eye->op->op2_type != IS_CONST))) {
        note(eye, PK_SAW_VARIETY);
    }
    if (function && pk_dispatches(eye->op, eye->seen)) {
        pk_remember_callee(eye->binding, pc);
        note_callee(eye, call_cache);
        return;
    }
    note_subject(
        eye, (pk_subject){function ? lasting_function(function) : NULL, NULL, (int64_t)call_cache->identity},
        NULL);
}

void pk_observe_results(pk_binding *binding, zend_execute_data *frame, uint32_t pc)
{
    pk_routine *routine = binding->routine;
    const observer eye = {binding, routine, frame, &frame->func->op_array.opcodes[pc], &routine->profile[pc]};
    if (eye.seen->runs < UINT8_MAX) {
        bool has_jumped = frame->opline != eye.op + 1 + pk_is_smart_branch(eye.op);
        eye.seen->turns += has_jumped != eye.seen->has_jumped;
        eye.seen->has_jumped = has_jumped;
    }
    const zval *result = gives_value(eye.op) ? ZEND_CALL_VAR(frame, eye.op->result.var) : NULL;
    if (result) {
        /* What an indirect result points to may be gone, and is no type of the slot anyway. */
        note_types(&eye, &eye.seen->types[PK_RESULT],
                   Z_TYPE_P(result) <= IS_RESOURCE ? pk_type_set_of(result) : MAY_BE_REF | PK_SEEN_DIRECT);
    }
    switch (eye.op->opcode) {
        case ZEND_INIT_FCALL:
        case ZEND_INIT_FCALL_BY_NAME:
        case ZEND_INIT_NS_FCALL_BY_NAME:
        case ZEND_INIT_METHOD_CALL:
        case ZEND_INIT_STATIC_METHOD_CALL:
        case ZEND_INIT_DYNAMIC_CALL:
        case ZEND_NEW:
            observe_callee(&eye, pc);
            break;
        case PK_OPCODE_FRAMELESS_CALL_0 + 1:
        case PK_OPCODE_FRAMELESS_CALL_0 + 2:
        case PK_OPCODE_FRAMELESS_CALL_0 + 3:
            note_hook(&eye, PK_FRAMELESS_FUNCTION(eye.op));
            break;
        case ZEND_FETCH_CONSTANT:
        case ZEND_FETCH_CLASS_CONSTANT:
            /* A constant that differs between requests is loaded, not compiled anew. */
            eye.seen->request = PACKED_G(request_number);
            note_subject(&eye,
                         (pk_subject){.number = result && Z_TYPE_P(result) == IS_LONG ? Z_LVAL_P(result) : 0},
                         NULL);
            break;
        default:
            break;
    }
}

void pk_observe_variables(pk_routine *routine, zend_execute_data *frame, pk_entry *entry, bool with_dead)
{
    for (int i = 0; i < frame->func->op_array.last_var; i++) {
        pk_type_set types = with_dead || !entry->is_dead[i] ? pk_type_set_of(ZEND_CALL_VAR_NUM(frame, i)) : 0;
        routine->profile_epoch += (types & ~entry->types[i]) != 0;
        entry->types[i] |= types;
    }
}
