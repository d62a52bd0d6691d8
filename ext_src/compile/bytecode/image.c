#include "compile/bytecode/image.h"

#include "zend_smart_str.h"
#include "zend_vm_opcodes.h"

#include "compile/bytecode/bytecode.h"

typedef struct writer {
    smart_str bytes;
    uintptr_t address;
} writer;

/* Adds zeros, and returns their offset. Fields are then set one by one, so that padding stays zero. */
static size_t reserve(writer *out, size_t count, size_t size)
{
    size_t offset = smart_str_get_len(&out->bytes);
    size_t length = ZEND_MM_ALIGNED_SIZE(zend_safe_address_guarded(count, size, 0));
    memset(smart_str_extend(&out->bytes, length), 0, length);
    return offset;
}

/* Good until the next reserve(). */
#define AT(out, type, offset) ((type *)(ZSTR_VAL((out)->bytes.s) + (offset)))

static void *pointer_to(const writer *out, size_t offset)
{
    return (void *)(out->address + offset);
}

static void *copy_items(writer *out, const void *items, size_t count, size_t size)
{
    size_t offset = reserve(out, count, size);
    if (count != 0) {
        memcpy(AT(out, char, offset), items, count * size);
    }
    return pointer_to(out, offset);
}

static zend_string *copy_string(writer *out, const zend_string *text)
{
    if (!text) {
        return NULL;
    }
    size_t offset = reserve(out, 1, _ZSTR_STRUCT_SIZE(ZSTR_LEN(text)));
    zend_string *copy = AT(out, zend_string, offset);
    GC_TYPE_INFO(copy) = GC_STRING | IS_STR_INTERNED;
    ZSTR_LEN(copy) = ZSTR_LEN(text);
    memcpy(ZSTR_VAL(copy), ZSTR_VAL(text), ZSTR_LEN(text));
    return pointer_to(out, offset);
}

static HashTable *copy_jump_table(writer *out, HashTable *table)
{
    uint32_t count = zend_hash_num_elements(table);
    size_t header = reserve(out, 1, sizeof(HashTable));
    size_t bucket = reserve(out, count, sizeof(Bucket));
    AT(out, HashTable, header)->arData = pointer_to(out, bucket);
    AT(out, HashTable, header)->nNumUsed = AT(out, HashTable, header)->nNumOfElements = count;
    zend_ulong number;
    zend_string *name;
    const zval *target;
    ZEND_HASH_FOREACH_KEY_VAL (table, number, name, target) {
        zend_string *key = copy_string(out, name);
        AT(out, Bucket, bucket)->key = key;
        AT(out, Bucket, bucket)->h = name ? 0 : number;
        ZVAL_LONG(&AT(out, Bucket, bucket)->val, Z_LVAL_P(target));
        bucket += sizeof(Bucket);
    }
    ZEND_HASH_FOREACH_END();
    return pointer_to(out, header);
}

static size_t copy_literals(writer *out, const zend_op_array *code)
{
    size_t offset = reserve(out, code->last_literal, sizeof(zval));
    for (uint32_t i = 0; i < (uint32_t)code->last_literal; i++) {
        const zval *literal = &code->literals[i];
        zend_value value = {0};
        if (Z_TYPE_P(literal) == IS_STRING) {
            value.str = copy_string(out, Z_STR_P(literal));
        } else if (Z_TYPE_P(literal) == IS_LONG || Z_TYPE_P(literal) == IS_DOUBLE) {
            value = literal->value;
        }
        AT(out, zval, offset)[i].value = value;
        Z_TYPE_INFO(AT(out, zval, offset)[i]) = Z_TYPE_P(literal);
    }
    return offset;
}

/* An operand that stands for $this, `[]` or a constructor has whatever was on the stack of PHP's compiler. */
static void clear_junk(znode_op *operand, uint8_t type, uint32_t flags)
{
    uint32_t meaning = flags & ZEND_VM_OP_MASK;
    if (type == IS_UNUSED &&
        (meaning == ZEND_VM_OP_THIS || meaning == ZEND_VM_OP_NEXT || meaning == ZEND_VM_OP_CONSTRUCTOR)) {
        operand->num = 0;
    }
}

/* One more opcode follows the last, for those who look ahead. */
static size_t copy_opcodes(writer *out, const zend_op_array *code, size_t literals)
{
    size_t offset = reserve(out, code->last + 1, sizeof(zend_op));
    /* An operand gives a literal's distance from its own opcode. */
    uint32_t shift = (uint32_t)(literals - offset - ((uintptr_t)code->literals - (uintptr_t)code->opcodes));
    for (uint32_t pc = 0; pc < code->last; pc++) {
        const zend_op *op = &code->opcodes[pc];
        zend_op *copy = &AT(out, zend_op, offset)[pc];
        *copy = *op;
        copy->handler = NULL;
        if (op->op1_type == IS_UNUSED || op->op2_type == IS_UNUSED) {
            uint32_t flags = zend_get_opcode_flags(op->opcode);
            clear_junk(&copy->op1, op->op1_type, ZEND_VM_OP1_FLAGS(flags));
            clear_junk(&copy->op2, op->op2_type, ZEND_VM_OP2_FLAGS(flags));
        }
        copy->op1.constant += op->op1_type == IS_CONST ? shift : 0;
        copy->op2.constant += op->op2_type == IS_CONST ? shift : 0;
        if (pk_has_jump_table(op)) {
            HashTable *table = copy_jump_table(out, Z_ARR_P(RT_CONSTANT(op, op->op2)));
            Z_ARR(AT(out, zval, literals)[RT_CONSTANT(op, op->op2) - code->literals]) = table;
        }
    }
    return offset;
}

/* The return type stands before the first parameter. */
static zend_arg_info *copy_types(writer *out, const zend_op_array *code)
{
    int count = (int)code->num_args + ((code->fn_flags & ZEND_ACC_VARIADIC) != 0);
    size_t offset = reserve(out, count + 1, sizeof(zend_arg_info)) + sizeof(zend_arg_info);
    for (int i = code->fn_flags & ZEND_ACC_HAS_RETURN_TYPE ? -1 : 0; i < count; i++) {
        ZEND_TYPE_FULL_MASK(AT(out, zend_arg_info, offset)[i].type) =
            ZEND_TYPE_FULL_MASK(code->arg_info[i].type) & ~_ZEND_TYPE_ARENA_BIT;
    }
    return pointer_to(out, offset);
}

static zend_string **copy_variable_names(writer *out, const zend_op_array *code)
{
    size_t offset = reserve(out, code->last_var, sizeof(zend_string *));
    for (int i = 0; i < code->last_var; i++) {
        zend_string *name = copy_string(out, code->vars[i]);
        AT(out, zend_string *, offset)[i] = name;
    }
    return pointer_to(out, offset);
}

zend_string *pk_class_name_of(const zend_op_array *code)
{
    bool is_closure = (code->fn_flags & (ZEND_ACC_CLOSURE | ZEND_ACC_FAKE_CLOSURE)) == ZEND_ACC_CLOSURE;
    return code->scope && !is_closure ? code->scope->name : NULL;
}

bool pk_matches_image(const zend_op_array *code, const zend_op_array *image)
{
    return (code->fn_flags & PK_IMAGE_FLAGS) == image->fn_flags && !code->scope == !image->scope &&
           (!code->scope || zend_string_equals(code->scope->name, ((const pk_image *)image)->scope_name)) &&
           zend_string_equals(code->function_name, image->function_name) && code->last == image->last &&
           code->T == image->T &&
           (intptr_t)code->literals - (intptr_t)code->opcodes == ((const pk_image *)image)->literal_distance;
}

zend_string *pk_write_image(const zend_op_array *code, uintptr_t address)
{
    writer out = {.address = address};
    reserve(&out, 1, sizeof(pk_image));
    pk_image image;
    memset(&image, 0, sizeof(image));
    image.literal_distance = (intptr_t)code->literals - (intptr_t)code->opcodes;

    zend_op_array *copy = &image.code;
    copy->type = code->type;
    copy->fn_flags = code->fn_flags & PK_IMAGE_FLAGS;
    copy->scope = code->scope ? zend_standard_class_def : NULL;
    copy->num_args = code->num_args;
    copy->arg_info = copy_types(&out, code);
    copy->T = code->T;
    copy->last_var = code->last_var;
    copy->vars = copy_variable_names(&out, code);
    copy->last_live_range = code->last_live_range;
    copy->live_range = copy_items(&out, code->live_range, code->last_live_range, sizeof(zend_live_range));
    copy->last_try_catch = code->last_try_catch;
    copy->try_catch_array =
        copy_items(&out, code->try_catch_array, code->last_try_catch, sizeof(zend_try_catch_element));
    size_t literals = copy_literals(&out, code);
    copy->last_literal = code->last_literal;
    copy->literals = pointer_to(&out, literals);
    copy->last = code->last;
    copy->opcodes = pointer_to(&out, copy_opcodes(&out, code, literals));

    /* Functions with the same code still get a profile each. */
    copy->filename = copy_string(&out, code->filename);
    copy->function_name = copy_string(&out, code->function_name);
    copy->line_start = code->line_start;
    image.scope_name = copy_string(&out, code->scope ? code->scope->name : NULL);
    image.class_name = pk_class_name_of(code) ? image.scope_name : NULL;

    memcpy(AT(&out, pk_image, 0), &image, sizeof(image));
    return smart_str_extract(&out.bytes);
}
