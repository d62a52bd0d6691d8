#include "engine/allocate.h"

/* For small blocks beside the large ones, and for the rounding of PHP's allocator. */
#define SPARE_MEMORY ((size_t)2 << 20)

bool pk_fits_memory_limit(size_t size)
{
    return PG(memory_limit) < 0 || zend_memory_usage(true) + size + SPARE_MEMORY <= (size_t)PG(memory_limit);
}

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
