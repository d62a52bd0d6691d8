#include <stdio.h>
#include <string.h>

#include "commands.h"
#include "ir/passes.h"
#include "ir/text.h"

#define LONGEST_TEXT ((size_t)1 << 22)

static void run_pass(pk_ir *ir, const char *name)
{
    if (strcmp(name, "all") == 0) {
        pk_ir_optimise(ir, true);
        return;
    }
    if (strcmp(name, "ranges") == 0) {
        pk_ir_use_ranges(ir);
        pk_ir_verify(ir);
        return;
    }
    for (const pk_ir_pass *pass = pk_ir_passes; pass->run; pass++) {
        if (strcmp(name, pass->name) == 0) {
            pass->run(ir);
            pk_ir_verify(ir);
            return;
        }
    }
    pk_ir_fail(ir, "a pass is unknown");
}

void run_passes(pk_ir *ir, char **names)
{
    static char text[LONGEST_TEXT];
    if (fread(text, 1, sizeof(text), stdin) == sizeof(text)) {
        pk_ir_fail(ir, "the text is too long");
    }
    pk_ir_parse(ir, text);
    for (; *names; names++) {
        run_pass(ir, *names);
    }
    fputs(pk_ir_print(ir), stdout);
}
