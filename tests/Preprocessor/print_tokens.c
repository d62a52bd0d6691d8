/* Preprocesses standard input and prints one token a line, for comparison with `gcc -E`. */
#include <stdio.h>
#include <stdlib.h>

#include "cdecl/preprocess/preprocessor.h"

int main(void)
{
    static const pk_allocator allocator = {realloc, free};
    static char source[1 << 20];
    pk_diagnostic fault;
    pk_slice text = {source, fread(source, 1, sizeof(source), stdin)};
    pk_context context = pk_context_start(&allocator, text, &fault);
    pk_preprocessor *pp = pk_preprocessor_start(&context, PK_LITTLE);
    while (!context.failed) {
        pk_token token;
        pk_preprocessor_next(pp, &token);
        if (token.kind == PK_TOKEN_END) {
            break;
        }
        printf("%.*s\n", (int)token.text.length, token.text.start);
    }
    pk_context_release(&context);
    return context.failed;
}
