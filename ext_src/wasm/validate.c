#include "wasm/validate.h"

#include <string.h>

#include "wasm/instructions.h"

/* The type of an operand that unreachable code takes from an empty stack. */
#define ANY 0

typedef struct frame {
    pk_wasm_signature signature;
    pk_wasm_opcode opcode;
    uint32_t height;
    bool is_unreachable;
} frame;

struct pk_wasm_validator {
    pk_wasm_reader *in;
    pk_wasm_function *function;
    uint32_t data_count;
    uint32_t height;
    uint32_t depth;
    uint32_t passed_values;
    frame frames[1 + PK_WASM_MAX_NESTING]; /* the first is the function itself */
    uint8_t operands[PK_WASM_MAX_OPERANDS];
    uint8_t locals[PK_WASM_MAX_LOCALS];
};

const size_t pk_wasm_validator_size = sizeof(pk_wasm_validator);

static frame *innermost(pk_wasm_validator *work)
{
    return &work->frames[work->depth - 1];
}

static void push(pk_wasm_validator *work, uint8_t type)
{
    if (work->height == work->function->most_operands &&
        work->function->most_operands++ == PK_WASM_MAX_OPERANDS) {
        pk_wasm_refuse(work->in, "a function's operands pass the limit of %d", PK_WASM_MAX_OPERANDS);
    }
    work->operands[work->height++] = type;
}

static void require_type(const pk_wasm_validator *work, uint8_t expected, uint8_t found)
{
    if (PK_UNLIKELY(found != expected) && found != ANY && expected != ANY) {
        pk_wasm_refuse(work->in, "%s is needed where there is %s", pk_wasm_type_name(expected),
                       pk_wasm_type_name(found));
    }
}

static uint8_t pop(pk_wasm_validator *work, uint8_t expected)
{
    if (PK_UNLIKELY(work->height == innermost(work)->height)) {
        if (!innermost(work)->is_unreachable) {
            pk_wasm_refuse(work->in, "an operand is missing");
        }
        return ANY;
    }
    require_type(work, expected, work->operands[--work->height]);
    return work->operands[work->height];
}

/* One byte can pass hundreds, so the module's size alone does not bound the time. */
static void count_passed(pk_wasm_validator *work, uint32_t count)
{
    work->passed_values += count;
    if (PK_UNLIKELY(work->passed_values > PK_WASM_MAX_PASSED_VALUES)) {
        pk_wasm_refuse(work->in, "its instructions pass more values than the limit of %d",
                       PK_WASM_MAX_PASSED_VALUES);
    }
}

static void push_all(pk_wasm_validator *work, const uint8_t *types, uint32_t count)
{
    count_passed(work, count);
    for (uint32_t i = 0; i < count; i++) {
        push(work, types[i]);
    }
}

static void pop_all(pk_wasm_validator *work, const uint8_t *types, uint32_t count)
{
    count_passed(work, count);
    while (count > 0) {
        pop(work, types[--count]);
    }
}

static void pop_range(pk_wasm_validator *work)
{
    pop_all(work, (const uint8_t[]){PK_WASM_I32, PK_WASM_I32, PK_WASM_I32}, 3);
}

static void open_frame(pk_wasm_validator *work, pk_wasm_opcode opcode, pk_wasm_signature signature)
{
    if (work->depth == work->function->deepest_nesting &&
        work->function->deepest_nesting++ > PK_WASM_MAX_NESTING) {
        pk_wasm_refuse(work->in, "a function's blocks nest past the limit of %d", PK_WASM_MAX_NESTING);
    }
    work->frames[work->depth++] = (frame){signature, opcode, work->height, false};
    push_all(work, signature.parameters, signature.parameter_count);
}

static frame close_frame(pk_wasm_validator *work)
{
    frame closed = *innermost(work);
    pop_all(work, closed.signature.results, closed.signature.result_count);
    if (work->height != closed.height) {
        pk_wasm_refuse(work->in, "a block leaves more values than its type has");
    }
    work->depth--;
    return closed;
}

static void end_frame(pk_wasm_validator *work)
{
    frame closed = close_frame(work);
    if (closed.opcode == PK_WASM_IF) {
        open_frame(work, PK_WASM_ELSE, closed.signature);
        close_frame(work);
    }
    push_all(work, closed.signature.results, closed.signature.result_count);
}

static void become_unreachable(pk_wasm_validator *work)
{
    work->height = innermost(work)->height;
    innermost(work)->is_unreachable = true;
}

/* The types that a branch to a label takes along. */
static const uint8_t *types_of_label(const pk_wasm_validator *work, uint32_t label, uint32_t *count)
{
    if (label >= work->depth) {
        pk_wasm_refuse(work->in, "there is no label %u", label);
    }
    const frame *target = &work->frames[work->depth - 1 - label];
    bool is_loop = target->opcode == PK_WASM_LOOP;
    *count = is_loop ? target->signature.parameter_count : target->signature.result_count;
    return is_loop ? target->signature.parameters : target->signature.results;
}

static void validate_branch(pk_wasm_validator *work, uint32_t label, bool is_conditional)
{
    uint32_t count;
    const uint8_t *types = types_of_label(work, label, &count);
    pop_all(work, types, count);
    if (is_conditional) {
        push_all(work, types, count);
    } else {
        become_unreachable(work);
    }
}

static void validate_table_of_branches(pk_wasm_validator *work, uint32_t label_count)
{
    pop(work, PK_WASM_I32);
    uint32_t height = work->height;
    for (uint32_t i = 0, first_count = 0, count; i <= label_count; i++) {
        const uint8_t *types = types_of_label(work, pk_wasm_read_u32(work->in), &count);
        first_count = i == 0 ? count : first_count;
        if (count != first_count) {
            pk_wasm_refuse(work->in, "the labels of a br_table take different numbers of values");
        }
        pop_all(work, types, count);
        work->height = height;
    }
    become_unreachable(work);
}

static void validate_call(pk_wasm_validator *work, const pk_wasm_signature *signature)
{
    pop_all(work, signature->parameters, signature->parameter_count);
    push_all(work, signature->results, signature->result_count);
    work->function->calls = true;
}

static void validate_select(pk_wasm_validator *work, uint8_t declared)
{
    pop(work, PK_WASM_I32);
    uint8_t second = pop(work, declared);
    uint8_t first = pop(work, declared != ANY ? declared : second);
    uint8_t type = declared != ANY ? declared : first != ANY ? first : second;
    if (declared == ANY && pk_wasm_is_reference(type)) {
        pk_wasm_refuse(work->in, "a select of references needs a type");
    }
    push(work, type);
}

static void validate_variable(pk_wasm_validator *work, const pk_wasm_instruction *instruction)
{
    pk_wasm_opcode opcode = instruction->opcode;
    const pk_wasm_global *global =
        opcode >= PK_WASM_GLOBAL_GET ? &work->in->module->globals[instruction->index] : NULL;
    if (!global && instruction->index >= work->function->local_count) {
        pk_wasm_refuse(work->in, "there is no local %u", instruction->index);
    }
    if (global && opcode == PK_WASM_GLOBAL_SET && !global->is_mutable) {
        pk_wasm_refuse(work->in, "global %u is immutable", instruction->index);
    }
    uint8_t type = global ? global->type : work->locals[instruction->index];
    if (opcode != PK_WASM_LOCAL_GET && opcode != PK_WASM_GLOBAL_GET) {
        pop(work, type);
    }
    if (opcode != PK_WASM_LOCAL_SET && opcode != PK_WASM_GLOBAL_SET) {
        push(work, type);
    }
}

/* The instructions on tables, and those on memory as a whole. */
static void validate_bulk(pk_wasm_validator *work, const pk_wasm_instruction *instruction)
{
    const pk_wasm_module *module = work->in->module;
    const pk_wasm_table_type *tables = module->tables;
    pk_wasm_opcode opcode = instruction->opcode;
    uint32_t index = instruction->index;
    work->function->calls = true;
    if ((opcode == PK_WASM_MEMORY_INIT || opcode == PK_WASM_DATA_DROP) &&
        (work->data_count == PK_WASM_NONE || index >= work->data_count)) {
        pk_wasm_refuse(work->in, "no data count section declares segment %u", index);
    }
    switch (opcode) {
        case PK_WASM_MEMORY_GROW:
            pop(work, PK_WASM_I32);
            push(work, PK_WASM_I32);
            break;
        case PK_WASM_TABLE_GET:
            pop(work, PK_WASM_I32);
            push(work, tables[index].element);
            break;
        case PK_WASM_TABLE_SET:
        case PK_WASM_TABLE_FILL:
            pop_all(work, (const uint8_t[]){PK_WASM_I32, tables[index].element, PK_WASM_I32},
                    opcode == PK_WASM_TABLE_SET ? 2 : 3);
            break;
        case PK_WASM_TABLE_GROW:
            pop_all(work, (const uint8_t[]){tables[index].element, PK_WASM_I32}, 2);
            push(work, PK_WASM_I32);
            break;
        case PK_WASM_TABLE_SIZE:
            push(work, PK_WASM_I32);
            break;
        case PK_WASM_TABLE_INIT:
        case PK_WASM_TABLE_COPY:
            require_type(work, tables[instruction->second].element,
                         opcode == PK_WASM_TABLE_INIT ? module->elements[index].type : tables[index].element);
            pop_range(work);
            break;
        case PK_WASM_DATA_DROP:
        case PK_WASM_ELEM_DROP:
            break;
        default:
            pop_range(work);
    }
}

static void validate_other(pk_wasm_validator *work, const pk_wasm_instruction *instruction)
{
    pk_wasm_numeric numeric = pk_wasm_numeric_of(instruction->opcode);
    if (numeric.count != 0) {
        pop_all(work, (const uint8_t[]){numeric.operand, numeric.operand}, numeric.count);
        push(work, numeric.result);
    } else if (!pk_wasm_is_access(instruction->opcode)) {
        validate_bulk(work, instruction);
    } else if (instruction->opcode >= PK_WASM_I32_STORE) {
        pop(work, pk_wasm_access_of(instruction->opcode).type);
        pop(work, PK_WASM_I32);
    } else {
        pop(work, PK_WASM_I32);
        push(work, pk_wasm_access_of(instruction->opcode).type);
    }
}

static void validate_reference(pk_wasm_validator *work, const pk_wasm_instruction *instruction)
{
    if (instruction->opcode == PK_WASM_REF_FUNC) {
        if (work->in->module->functions[instruction->index].reference == PK_WASM_NONE) {
            pk_wasm_refuse(work->in, "no segment declares the reference to function %u", instruction->index);
        }
        push(work, PK_WASM_FUNCREF);
        return;
    }
    uint8_t type = pop(work, ANY);
    if (type != ANY && !pk_wasm_is_reference(type)) {
        pk_wasm_refuse(work->in, "a reference is needed where there is %s", pk_wasm_type_name(type));
    }
    push(work, PK_WASM_I32);
}

static void validate_instruction(pk_wasm_validator *work, const pk_wasm_instruction *instruction)
{
    const pk_wasm_module *module = work->in->module;
    pk_wasm_opcode opcode = instruction->opcode;
    if (opcode == PK_WASM_IF || opcode == PK_WASM_BR_IF || opcode == PK_WASM_CALL_INDIRECT) {
        pop(work, PK_WASM_I32);
    }
    switch (opcode) {
        case PK_WASM_UNREACHABLE:
            become_unreachable(work);
            break;
        case PK_WASM_NOP:
            break;
        case PK_WASM_BLOCK:
        case PK_WASM_LOOP:
        case PK_WASM_IF:
            work->function->loops |= opcode == PK_WASM_LOOP;
            pop_all(work, instruction->signature.parameters, instruction->signature.parameter_count);
            open_frame(work, opcode, instruction->signature);
            break;
        case PK_WASM_ELSE:
            if (innermost(work)->opcode != PK_WASM_IF) {
                pk_wasm_refuse(work->in, "an else has no if");
            }
            open_frame(work, opcode, close_frame(work).signature);
            break;
        case PK_WASM_END:
            end_frame(work);
            break;
        case PK_WASM_BR:
        case PK_WASM_BR_IF:
            validate_branch(work, instruction->index, opcode == PK_WASM_BR_IF);
            break;
        case PK_WASM_RETURN:
            validate_branch(work, work->depth - 1, false);
            break;
        case PK_WASM_BR_TABLE:
            validate_table_of_branches(work, instruction->index);
            break;
        case PK_WASM_CALL:
            validate_call(work, module->functions[instruction->index].signature);
            break;
        case PK_WASM_CALL_INDIRECT:
            require_type(work, PK_WASM_FUNCREF, module->tables[instruction->second].element);
            validate_call(work, &module->signatures[instruction->index]);
            break;
        case PK_WASM_DROP:
            pop(work, ANY);
            break;
        case PK_WASM_SELECT:
        case PK_WASM_TYPED_SELECT:
            validate_select(work, opcode == PK_WASM_SELECT ? ANY : (uint8_t)instruction->bits);
            break;
        case PK_WASM_LOCAL_GET:
        case PK_WASM_LOCAL_SET:
        case PK_WASM_LOCAL_TEE:
        case PK_WASM_GLOBAL_GET:
        case PK_WASM_GLOBAL_SET:
            validate_variable(work, instruction);
            break;
        case PK_WASM_MEMORY_SIZE:
            push(work, PK_WASM_I32);
            break;
        case PK_WASM_I32_CONST:
        case PK_WASM_I64_CONST:
        case PK_WASM_F32_CONST:
        case PK_WASM_F64_CONST:
            push(work, (uint8_t)(PK_WASM_I32 - (opcode - PK_WASM_I32_CONST)));
            break;
        case PK_WASM_REF_NULL:
            push(work, (uint8_t)instruction->bits);
            break;
        case PK_WASM_REF_IS_NULL:
        case PK_WASM_REF_FUNC:
            validate_reference(work, instruction);
            break;
        default:
            validate_other(work, instruction);
    }
}

uint32_t pk_wasm_read_locals(pk_wasm_reader *in, const pk_wasm_signature *signature, uint8_t *types)
{
    uint32_t total = signature->parameter_count;
    memcpy(types, signature->parameters, total);
    for (uint32_t groups = pk_wasm_read_count(in, PK_WASM_MAX_LOCALS, "groups of locals"); groups > 0;
         groups--) {
        uint32_t count = pk_wasm_read_u32(in);
        if (count > PK_WASM_MAX_LOCALS - total) {
            pk_wasm_refuse(in, "a function's locals pass the limit of %d", PK_WASM_MAX_LOCALS);
        }
        memset(types + total, (int)pk_wasm_read_type(in), count);
        total += count;
    }
    return total;
}

void pk_wasm_validate(pk_wasm_validator *work, pk_wasm_reader *in, pk_wasm_function *function,
                      uint32_t data_count)
{
    work->in = in;
    work->function = function;
    work->data_count = data_count;
    work->height = work->depth = 0;
    function->local_count = pk_wasm_read_locals(in, function->signature, work->locals);
    pk_wasm_signature whole = *function->signature;
    whole.parameter_count = 0;
    open_frame(work, PK_WASM_BLOCK, whole);
    while (work->depth > 0) {
        pk_wasm_instruction instruction;
        pk_wasm_read_instruction(in, &instruction);
        validate_instruction(work, &instruction);
    }
    if (in->at != in->end) {
        pk_wasm_refuse(in, "a function goes on after its end");
    }
}
