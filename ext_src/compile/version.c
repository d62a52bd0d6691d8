#include "compile/version.h"

#include "codegen/executable.h"
#include "compile/liveness.h"
#include "compile/polls.h"
#include "compile/translate/translate.h"
#include "engine/globals.h"
#include "ir/passes.h"
#include "ir/text.h"

#define PAGE_SIZE_GUESS 4096
#define CACHE_IS_FULL "the cache of machine code is full"

static pk_ref exit_of(const pk_ir *ir, pk_ref ref)
{
    return pk_ir_has(ir, ref, PK_IR_EXITS) ? pk_ir_operand(ir, ref, pk_ir_at(ir, ref)->count - 1) : 0;
}

/* Puts a guard that counts down before each check, so that every exit is taken sooner or later. */
static void make_guards_fail(pk_ir *ir, const pk_translation *translation)
{
    pk_ref counter = pk_ir_constant(ir, (int64_t)(uintptr_t)&PACKED_G(guards_until_failure));
    pk_ref zero = pk_ir_constant(ir, 0);
    for (uint32_t rank = 0; rank < ir->order_count; rank++) {
        PK_IR_EACH (ir, ir->order[rank], ref) {
            pk_ref exit = pk_ir_has(ir, ref, PK_IR_ENDS_BLOCK) ? 0 : exit_of(ir, ref);
            if (exit == 0 || translation->exits[pk_ir_at(ir, exit)->immediate].follows_effect) {
                continue;
            }
            ir->current = ir->order[rank];
            ir->before = ref;
            pk_ref before = pk_ir_emit(ir, PK_IR_LOAD, counter, zero, 0);
            pk_ir_at(ir, before)->region = PK_IR_VOLATILE;
            pk_ref after = pk_ir_emit(ir, PK_IR_ADD, before, pk_ir_constant(ir, -1), 0);
            pk_ref store = pk_ir_emit(ir, PK_IR_STORE, counter, zero, after);
            pk_ir_at(ir, store)->region = PK_IR_VOLATILE;
            pk_ir_emit(ir, PK_IR_GUARD, pk_ir_emit(ir, PK_IR_AT_MOST, zero, after, 0), exit, 0);
        }
    }
}

static void *keep(pk_ir *ir, pk_routine *routine, size_t count, size_t size)
{
    void *memory = pk_routine_allocate(routine, count, size);
    if (!memory) {
        pk_ir_fail(ir, CACHE_IS_FULL);
    }
    return memory;
}

/* Keeps the exits that optimising has left, and numbers them anew. */
static void keep_exits(pk_ir *ir, pk_routine *routine, const pk_translation *translation, pk_version *version)
{
    pk_ref *used = pk_ir_allocate(ir, translation->exit_count, sizeof(pk_ref));
    for (uint32_t rank = 0; rank < ir->order_count; rank++) {
        PK_IR_EACH (ir, ir->order[rank], ref) {
            pk_ref exit = exit_of(ir, ref);
            if (exit != 0 && used[pk_ir_at(ir, exit)->immediate] == 0) {
                used[pk_ir_at(ir, exit)->immediate] = exit;
                version->exit_count++;
            }
        }
    }
    version->exits = keep(ir, routine, version->exit_count, sizeof(pk_exit));
    pk_exit *kept = version->exits;
    for (uint32_t i = 0; i < translation->exit_count; i++) {
        if (used[i] != 0) {
            *kept = translation->exits[i];
            kept->restored = keep(ir, routine, kept->count, sizeof(pk_restored));
            for (uint32_t j = 0; j < kept->count; j++) {
                kept->restored[j] = translation->exits[i].restored[j];
            }
            pk_ir_at(ir, used[i])->immediate = kept++ - version->exits;
        }
    }
}

/* Returns the IR's text if that is wanted. */
static const char *build(pk_ir *ir, pk_routine *routine, const zend_op_array *code, pk_entry *entry,
                         bool verifies, bool fails_guards)
{
    pk_translation translation = pk_translate(ir, routine, code, entry);
    pk_ir_optimise(ir, verifies || ZEND_DEBUG);
    pk_drop_needless_polls(ir, translation.exits);
    if (fails_guards) {
        make_guards_fail(ir, &translation);
    }
    pk_version *version = keep(ir, routine, 1, sizeof(pk_version));
    keep_exits(ir, routine, &translation, version);
    const char *text = PACKED_G(keeps_ir) ? pk_ir_print(ir) : NULL;
    pk_machine_code machine_code = pk_generate(ir, pk_host_target());
    if (!pk_routine_charge(routine, machine_code.size + PAGE_SIZE_GUESS)) {
        pk_ir_fail(ir, CACHE_IS_FULL);
    }
    version->run = (pk_code_entry)pk_executable_new(machine_code.bytes, machine_code.size);
    if (!version->run) {
        pk_ir_fail(ir, "the system refuses executable memory");
    }
    version->code_size = machine_code.size;
    version->lessons = routine->lessons;
    version->older = routine->versions;
    routine->versions = entry->version = version;
    routine->version_count++;
    return text;
}

const char *pk_make_version(pk_binding *binding, const zend_op_array *code, pk_entry *entry, bool verifies,
                            bool fails_guards)
{
    if (!PACKED_G(exit_values)) {
        PACKED_G(exit_values) = pecalloc(PK_MAX_EXIT_VALUES, sizeof(uint64_t), true);
    }
    /* Not on the stack, where longjmp() need not keep what has changed. */
    pk_ir *ir = emalloc(sizeof(pk_ir));
    pk_ir_start(ir);
    if (setjmp(ir->on_failure) == 0) {
        const char *text = build(ir, binding->routine, code, entry, verifies, fails_guards);
        if (text && (entry == &binding->routine->start || !binding->routine->start.version)) {
            zend_string_release(binding->ir);
            binding->ir = zend_strpprintf(0, "; from line %u\n%s", code->opcodes[entry->pc].lineno, text);
        }
    }
    const char *failure = ir->failure;
    pk_ir_free(ir);
    efree(ir);
    return failure;
}

void pk_find_dead_variables(const pk_routine *routine, const zend_op_array *code, pk_entry *entry)
{
    pk_ir *ir = emalloc(sizeof(pk_ir));
    pk_ir_start(ir);
    if (setjmp(ir->on_failure) == 0) {
        pk_liveness liveness = pk_find_liveness(ir, routine, code);
        for (int i = 0; i < code->last_var; i++) {
            entry->is_dead[i] = !pk_is_live(&liveness, entry->pc, EX_NUM_TO_VAR(i));
        }
    }
    pk_ir_free(ir);
    efree(ir);
}
