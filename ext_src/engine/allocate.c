#include "engine/allocate.h"

#ifdef PK_HAVE_FALLIBLE_ALLOCATION

#include "zend_exceptions.h"

void pk_fail_for_memory(void)
{
    /* This reports the error and throws, in order to unwind. Our callers cannot, so we leave at once. */
    zend_handle_delayed_oom();
    zend_clear_exception();
    zend_bailout();
}

#endif
