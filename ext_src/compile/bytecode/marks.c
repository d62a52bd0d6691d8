#include "compile/bytecode/marks.h"

#include "zend_attributes.h"
#include "zend_vm.h"

#include "codegen/target.h"
#include "compile/bytecode/prologue.h"
#include "engine/hooks.h"

static bool has_attribute(HashTable *attributes)
{
    return attributes && zend_get_attribute_str(attributes, ZEND_STRL("packed\\compile"));
}

static bool is_written_in(const zend_op_array *code, const zend_class_entry *class_entry)
{
    return zend_string_equals(class_entry->info.user.filename, code->filename) &&
           class_entry->info.user.line_start <= code->line_start &&
           code->line_end <= class_entry->info.user.line_end;
}

/* A method from a trait has the scope of the class that uses it. */
static bool comes_from_marked_trait(const zend_op_array *code, const zend_class_entry *user)
{
    for (uint32_t i = 0; i < user->num_traits; i++) {
        const zend_class_entry *trait = zend_hash_find_ptr(EG(class_table), user->trait_names[i].lc_name);
        if (trait && trait->type == ZEND_USER_CLASS &&
            (is_written_in(code, trait) ? has_attribute(trait->attributes)
                                        : comes_from_marked_trait(code, trait))) {
            return true;
        }
    }
    return false;
}

bool pk_is_marked(const zend_op_array *code)
{
    if (has_attribute(code->attributes)) {
        return true;
    }
    if (!code->scope || (code->fn_flags & (ZEND_ACC_CLOSURE | ZEND_ACC_FAKE_CLOSURE)) == ZEND_ACC_CLOSURE) {
        return false;
    }
    return code->fn_flags & ZEND_ACC_TRAIT_CLONE ? comes_from_marked_trait(code, code->scope)
                                                 : has_attribute(code->scope->attributes);
}

bool pk_jit_may_be_on(void)
{
    const char *mode = zend_ini_string(ZEND_STRL("opcache.jit"), false);
    return mode && strcmp(mode, "disable") != 0 &&
           zend_ini_long(ZEND_STRL("opcache.jit_buffer_size"), false) != 0;
}

const char *pk_obstacle_in_process(void)
{
    if (!pk_host_target()) {
        return "there is no back end for this processor and system";
    }
    if (zend_execute_ex != execute_ex) {
        return "a debugger or a profiler has replaced PHP's executor";
    }
    if (CG(compiler_options) & ZEND_COMPILE_EXTENDED_INFO) {
        return "a debugger or a coverage tool watches each statement";
    }
    /* After an interrupt, zend_vm_call_opcode_handler() saves a stub there as the place of the frame. */
    if (zend_vm_kind() == PK_VM_KIND_TAILCALL) {
        return "this build of PHP has the tail-call VM, which cannot step through opcodes";
    }
    /* There, a step would run whatever the JIT has put in the place of the opcode. */
    if (zend_vm_kind() == ZEND_VM_KIND_CALL && pk_jit_may_be_on()) {
        return "this build of PHP cannot step through opcodes while its JIT is on";
    }
    return NULL;
}

static bool has_hooked_opcode(const zend_op_array *code)
{
    pk_prologue prologue;
    uint32_t length = pk_find_prologue(code, &prologue) ? PK_PROLOGUE_LENGTH : 0;
    const zend_op *skipped = code->opcodes + (length != 0 ? prologue.pc : 0);
    return pk_has_hooked_opcode(code->opcodes, skipped) ||
           pk_has_hooked_opcode(skipped + length, code->opcodes + code->last);
}

const char *pk_obstacle_for(const zend_op_array *code)
{
    /* See run/generator.h. Such a build asserts that a generator is resumed only at a `yield`. */
    if ((code->fn_flags & ZEND_ACC_GENERATOR) && ZEND_DEBUG && PK_RESUMPTION_ADVANCE) {
        return "this debug build of PHP cannot take a generator back";
    }
    if (code->fn_flags & ZEND_ACC_RETURN_REFERENCE) {
        return "it returns a reference";
    }
    const char *obstacle = pk_obstacle_in_process();
    return obstacle || !has_hooked_opcode(code) ? obstacle
                                                : "another extension has hooked one of its opcodes";
}

bool pk_is_assigning_constructor(const zend_op_array *code)
{
    if (!code->scope || !zend_string_equals_literal_ci(code->function_name, "__construct")) {
        return false;
    }
    const zend_op *op = code->opcodes + code->num_args + ((code->fn_flags & ZEND_ACC_VARIADIC) != 0);
    while ((op->opcode == ZEND_ASSIGN_OBJ || op->opcode == ZEND_ASSIGN_OBJ_REF) &&
           op->op1_type == IS_UNUSED && op[1].op1_type == IS_CV) {
        op += 2;
    }
    return op == code->opcodes + code->last - 1;
}
