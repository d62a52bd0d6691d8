/* Parses any bytes as IR. What parses must print as itself, stay valid in each pass, and reach machine code.
 */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "codegen/generate.h"
#include "ir/passes.h"
#include "ir/text.h"

static pk_ir ir;
static bool may_fail;

static void check_round_trip(void)
{
    const char *printed = pk_ir_print(&ir);
    pk_ir_parse(&ir, printed);
    if (strcmp(pk_ir_print(&ir), printed) != 0) {
        pk_ir_fail(&ir, "the text changed on its way through the parser");
    }
}

static void check(const char *text)
{
    may_fail = true;
    pk_ir_parse(&ir, text);
    may_fail = false;
    check_round_trip();
    pk_ir_optimise(&ir, true);
    pk_generate(&ir, &pk_x86_64);
    pk_generate(&ir, &pk_aarch64);
    check_round_trip();
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char *text = memcpy(calloc(size + 1, 1), data, size);
    pk_ir_start(&ir);
    if (setjmp(ir.on_failure) == 0) {
        check(text);
    } else if (!may_fail) {
        fprintf(stderr, "%s\n", ir.failure);
        abort();
    }
    pk_ir_free(&ir);
    free(text);
    return 0;
}
