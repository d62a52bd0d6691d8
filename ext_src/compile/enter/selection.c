#include "compile/enter/selection.h"

#include "compile/bytecode/bytecode.h"
#include "engine/compat.h"

#include "zend_extensions.h"

#include "../../../php_packed.h"
#include "compile/bytecode/marks.h"
#include "compile/state/settings.h"
#include "compile/bytecode/prologue.h"
#include "compile/bytecode/serial.h"

/* With fewer, and no loop and no call of PHP code, machine code cannot win back the cost of entering it. */
#define OPCODES_WORTH_ENTERING 60

static bool has_loop(const zend_op_array *code)
{
    for (uint32_t pc = 0; pc < code->last; pc++) {
        const zend_op *op = &code->opcodes[pc];
        if (op->opcode == ZEND_JMP ? op->op1.opline_num <= pc
                                   : op->opcode == ZEND_JMPNZ && op->op2.opline_num <= pc) {
            return true;
        }
    }
    return false;
}

static bool may_call_php_code(const zend_op_array *code, const zend_op *op)
{
    if (op->opcode != ZEND_INIT_FCALL && op->opcode != ZEND_INIT_NS_FCALL_BY_NAME) {
        return pk_starts_call(op->opcode);
    }
    /* The name without its namespace is the last of three. */
    const zval *name = CT_CONSTANT_EX(code, op->op2.constant) + (op->opcode == ZEND_INIT_FCALL ? 0 : 2);
    const zend_function *function = zend_hash_find_ptr(CG(function_table), Z_STR_P(name));
    return !function || function->type != ZEND_INTERNAL_FUNCTION;
}

static bool is_worth_entering(const zend_op_array *code)
{
    bool is_worth = !pk_judges_gain() || code->last >= OPCODES_WORTH_ENTERING || has_loop(code);
    for (uint32_t pc = 0; !is_worth && pc < code->last; pc++) {
        is_worth = may_call_php_code(code, &code->opcodes[pc]);
    }
    return is_worth;
}

/* A function that gets no prologue is still compiled with its callers. */
static void consider(zend_op_array *code)
{
    if (!code->function_name || (code->fn_flags & ZEND_ACC_ABSTRACT)) {
        return;
    }
    bool is_on_trial = !pk_is_marked(code);
    bool is_generator = (code->fn_flags & ZEND_ACC_GENERATOR) != 0;
    bool is_wanted = is_on_trial ? pk_compiles_all() && (pk_is_under_stress() || has_loop(code)) &&
                                       pk_tries_file(code->filename)
                                 : is_generator || is_worth_entering(code);
    pk_give_serial(code, is_wanted && is_generator);
    if (is_wanted && !is_generator && !pk_is_assigning_constructor(code) && !pk_obstacle_for(code)) {
        pk_add_prologue(code, is_on_trial);
    }
}

/* Only a Zend extension is shown opcodes before pass_two(). With no `startup`, `php -v` leaves it out. */
void pk_start_selecting(void)
{
    zend_extension extension = {.name = "packed",
                                .version = PHP_PACKED_VERSION,
                                .author = "",
                                .URL = "",
                                .copyright = "",
                                .op_array_handler = consider};
    zend_register_extension(&extension, NULL);
}

static int is_ours(void *extension, void *unused)
{
    return ((zend_extension *)extension)->op_array_handler == consider;
}

/* PHP unloads modules before it stops Zend extensions. */
void pk_stop_selecting(void)
{
    zend_llist_del_element(&zend_extensions, NULL, is_ours);
}
