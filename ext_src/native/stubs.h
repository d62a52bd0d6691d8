/*
 * On x86-64 System V and AArch64, integers and floats take their registers independently, and a callee
 * ignores the ones that it has no parameter for. So one C call with every register filled suits any
 * function whose arguments all fit in them.
 */
#ifndef PK_NATIVE_STUBS_H
#define PK_NATIVE_STUBS_H

#include "native/call.h"

/* Sets the invoker and the slots, or returns false if no stub suits the function. */
bool pk_choose_stub(const pk_prototype *prototype, pk_call *call);

PK_INLINE bool pk_passed_is_record(const pk_passed *type)
{
    return type->kind == PK_PASSED_DATA && type->data->kind == PK_CTYPE_RECORD;
}

#endif
