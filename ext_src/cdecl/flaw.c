#include "cdecl/flaw.h"

#include <stdarg.h>
#include <stdio.h>

static pk_flaw *new_flaw(pk_context *context, pk_location place, const char *reason)
{
    size_t size = strlen(reason) + 1;
    pk_flaw *flaw = context->failed ? NULL : pk_allocate_scratch(context, 1, sizeof(*flaw) + size);
    if (flaw != NULL) {
        flaw->place = place;
        flaw->reason = memcpy(flaw + 1, reason, size);
    }
    return flaw;
}

pk_flaw *pk_flaw_take(pk_context *context)
{
    context->failed = context->is_exhausted;
    return new_flaw(context, context->fault_place, context->fault->message);
}

pk_flaw *pk_flaw_new(pk_context *context, pk_location place, const char *format, ...)
{
    char reason[PK_DIAGNOSTIC_MAX_REASON];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(reason, sizeof(reason), format, arguments);
    va_end(arguments);
    return new_flaw(context, place, reason);
}

pk_flaw *pk_flaw_missing(pk_flaw *flaw, pk_name_space space, pk_slice name)
{
    if (flaw != NULL) {
        flaw->missing = name;
        flaw->space = space;
    }
    return flaw;
}

void pk_warn(pk_context *context, const pk_flaw *assumption)
{
    const pk_flaw **warnings =
        assumption == NULL ? NULL
                           : (const pk_flaw **)pk_grow_scratch(context, (void *)context->warnings,
                                                               context->warning_count, sizeof(void *));
    if (warnings != NULL) {
        warnings[context->warning_count++] = assumption;
        context->warnings = warnings;
    }
}
