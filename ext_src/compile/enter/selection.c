#include "compile/enter/selection.h"

#include "engine/compat.h"

#include "zend_extensions.h"

#include "../../../php_packed.h"
#include "compile/bytecode/marks.h"
#include "compile/state/settings.h"
#include "compile/bytecode/prologue.h"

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

/* A prologue would only slow it down, and hide that its callers can do its work: see engine/constructor.h. */
static bool is_assigning_constructor(const zend_op_array *code)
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

static void consider(zend_op_array *code)
{
    if (!code->function_name || (code->fn_flags & ZEND_ACC_ABSTRACT)) {
        return;
    }
    bool is_marked = pk_is_marked(code);
    /* With no loop it could not win back the cost of entering, so it is compiled with its callers. */
    bool is_on_trial = !is_marked && pk_compiles_all() && (pk_is_under_stress() || has_loop(code));
    if ((is_marked || is_on_trial) && !is_assigning_constructor(code) && !pk_obstacle_for(code)) {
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
