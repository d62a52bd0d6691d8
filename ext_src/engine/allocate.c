#include "engine/allocate.h"

#ifdef PK_HAVE_FALLIBLE_ALLOCATION

#include "zend_exceptions.h"

void pk_fail_for_memory(void)
{
    /* This reports the error, and throws in order to unwind. We leave at once instead, as other releases do.
     */
    zend_handle_delayed_oom();
    zend_clear_exception();
    zend_bailout();
}

#endif
