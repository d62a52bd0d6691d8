#include "compile/translate/helper_table.h"

#include <math.h>

#include "compile/helpers/arrays.h"
#include "compile/helpers/callbacks.h"
#include "compile/helpers/calls.h"
#include "compile/helpers/releases.h"
#include "compile/helpers/scalars.h"
#include "compile/helpers/pools.h"
#include "compile/helpers/properties.h"
#include "compile/helpers/streams.h"
#include "compile/helpers/strings.h"
#include "compile/helpers/tables.h"
#include "compile/state/callees.h"
#include "views/codec.h"
#include "engine/uint64.h"

typedef struct helper_row {
    void (*function)(void);
    uint64_t regions;
    uint8_t flags;
    /* The IR's letter for each type, the result's first. */
    char types[1 + PK_IR_MAX_ARGUMENTS + 1];
} helper_row;

/* Applies a macro to each of up to six types. MSVC's preprocessor needs the extra expansion. */
#define EXPAND(text) text
#define SEVENTH(a, b, c, d, e, f, chosen, ...) chosen
#define EACH(F, ...) \
    EXPAND(EXPAND(SEVENTH(__VA_ARGS__, EACH_6, EACH_5, EACH_4, EACH_3, EACH_2, EACH_1, ))(F, __VA_ARGS__))
#define EACH_1(F, a) F(a)
#define EACH_2(F, a, b) F(a) F(b)
#define EACH_3(F, a, b, c) F(a) F(b) F(c)
#define EACH_4(F, a, b, c, d) EACH_2(F, a, b) EACH_2(F, c, d)
#define EACH_5(F, a, b, c, d, e) EACH_2(F, a, b) EACH_3(F, c, d, e)
#define EACH_6(F, a, b, c, d, e, f) EACH_3(F, a, b, c) EACH_3(F, d, e, f)

/* NOLINTBEGIN(bugprone-macro-parentheses,bugprone-sizeof-expression): the arguments are types. */
#define LETTER(type) _Generic((type *)0, double * : 'f', default : 'i'),
#define AND_FILLS_REGISTER(type) &&sizeof(type) == sizeof(uint64_t)

#define CHECK_ROW(name, function, flags, regions, result, ...)              \
    _Static_assert(_Generic(&function, result(*)(__VA_ARGS__)               \
                            : true, default                                 \
                            : false) EACH(AND_FILLS_REGISTER, __VA_ARGS__), \
                   "the row of " #function " must have its signature, and no narrow parameter");
/* NOLINTEND(bugprone-macro-parentheses,bugprone-sizeof-expression) */
PK_HELPERS(CHECK_ROW)

#define ROW(name, function, flags, regions, result, ...) \
    {(void (*)(void))(function), regions, flags, {LETTER(result) EACH(LETTER, __VA_ARGS__)}},
static const helper_row rows[PK_HELPER_COUNT] = {PK_HELPERS(ROW)};

static pk_ref emit_call(pk_translator *t, pk_ir_operation operation, pk_ref function, uint64_t regions,
                        const pk_ref *arguments, uint32_t count)
{
    pk_ref operands[PK_IR_MAX_ARGUMENTS + 1] = {function};
    memcpy(operands + 1, arguments, count * sizeof(pk_ref));
    pk_ref call = pk_ir_new(t->ir, operation, count + 1, operands);
    pk_ir_at(t->ir, call)->immediate = (int64_t)regions;
    return pk_ir_insert(t->ir, call);
}

pk_ref pk_call_helper(pk_translator *t, pk_helper helper, uint64_t zval_regions, const pk_ref *arguments,
                      uint32_t count)
{
    const helper_row *row = &rows[helper];
    bool fits = count == strlen(row->types) - 1 && !(row->flags & PK_WRITES_ZVAL) == !zval_regions;
    for (uint32_t i = 0; fits && i < count; i++) {
        fits = pk_ir_type(t->ir, arguments[i]) == row->types[i + 1];
    }
    pk_require_rule(t, fits, "a helper is called with the wrong arguments");
    if (row->flags & PK_ALLOCATES) {
        pk_note_opline(t);
    }
    uint64_t regions = row->regions | zval_regions;
    pk_note_writes(t, row->flags & PK_REPEATABLE ? 0 : regions);
    bool gives_float = row->types[0] == 'f';
    pk_ir_operation operation = row->flags & PK_PURE ? (gives_float ? PK_IR_PURE_FLOAT_CALL : PK_IR_PURE_CALL)
                                                     : (gives_float ? PK_IR_FLOAT_CALL : PK_IR_CALL);
    return emit_call(t, operation, PK_ADDRESS(t, row->function), regions, arguments, count);
}

pk_ref pk_call_code(pk_translator *t, pk_ref code, const pk_ref *arguments, uint32_t count)
{
    pk_note_writes(t, PK_RUNS_PHP);
    return emit_call(t, PK_IR_CALL, code, PK_RUNS_PHP, arguments, count);
}
