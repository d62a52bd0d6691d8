#include "memory/bus_error.h"

#include "memory/mapped_storage.h"
#include "memory/signal_mask.h"

bool pk_throw_deferred_bus_error(void)
{
    pk_throw_pages_gone(PACKED_G(deferred_bus_error));
    PACKED_G(deferred_bus_error) = NULL;
    return false;
}

void pk_forget_bus_errors(void)
{
    PACKED_G(defers_bus_errors) = false;
    PACKED_G(deferred_bus_error) = NULL;
    PACKED_G(bus_error_exit) = NULL;
}

#ifdef PHP_WIN32

bool pk_touch_mapped_pages(const uint8_t *bytes, size_t count, size_t stride, size_t width, bool for_writing)
{
    return true;
}

void pk_catch_bus_errors(void)
{
}

void pk_stop_catching_bus_errors(void)
{
}

#else

#include <pthread.h>
#include <signal.h>
#include <sys/mman.h>

/* FreeBSD has no such flag. */
#ifndef MAP_NORESERVE
#define MAP_NORESERVE 0
#endif

#define SMALLEST_PAGE 4096
#define MAX_DISPLACED 8
/* What pass_on() puts in a signal's errno field the first time. No real errno is as large. */
#define FIRST_PASS_MARK 0x706b0000

static pthread_mutex_t installing = PTHREAD_MUTEX_INITIALIZER;
/* The handlers that ours has replaced, the latest last. */
static struct sigaction displaced[MAX_DISPLACED];
static size_t displaced_count;
static size_t page_size;
#ifndef ZTS
static pthread_t php_thread;
#endif

static void touch_range(const uint8_t *bytes, size_t size, bool for_writing)
{
    for (size_t done = 0; done < size; done += SMALLEST_PAGE - (uintptr_t)(bytes + done) % SMALLEST_PAGE) {
        volatile uint8_t *byte = (volatile uint8_t *)bytes + done;
        if (for_writing) {
            /* Atomic, so that it cannot undo a write of another process. */
            __atomic_fetch_or(byte, 0, __ATOMIC_RELAXED);
        } else {
            (void)*byte;
        }
    }
}

static void touch_elements(const uint8_t *bytes, size_t count, size_t stride, size_t width, bool for_writing)
{
    if (count != 0 && stride <= SMALLEST_PAGE) {
        touch_range(bytes, (count - 1) * stride + width, for_writing);
        return;
    }
    for (size_t i = 0; i < count; i++) {
        touch_range(bytes + i * stride, width, for_writing);
    }
}

bool pk_touch_mapped_pages(const uint8_t *bytes, size_t count, size_t stride, size_t width, bool for_writing)
{
    PK_STOP_AT_LOST_PAGE(touch_elements(bytes, count, stride, width, for_writing));
    return !EG(exception);
}

static bool is_php_thread(void)
{
#ifdef ZTS
    return tsrm_get_ls_cache() != NULL;
#else
    return pthread_equal(pthread_self(), php_thread);
#endif
}

/* A C library's own thread may use our list of mappings only while PHP waits for that library. */
static bool may_recover_on_this_thread(void)
{
#ifdef ZTS
    return is_php_thread();
#else
    return is_php_thread() || PACKED_G(defers_bus_errors);
#endif
}

static bool recover(const siginfo_t *info)
{
    /* On Apple silicon, every bus error is reported as one of alignment. */
    bool is_fault = info->si_code == BUS_ADRERR || info->si_code == BUS_OBJERR || info->si_code == BUS_ADRALN;
    pk_shared_mapping *shared =
        is_fault && may_recover_on_this_thread() ? pk_mapping_at(info->si_addr) : NULL;
    if (!shared) {
        return false;
    }
    const pk_mapping *mapping = &shared->mapping;
    size_t intact = (size_t)((uint8_t *)info->si_addr - mapping->bytes) / page_size * page_size;
    int protection = PROT_READ | (shared->is_writable ? PROT_WRITE : 0);
    /* A fault in the zeros that we put there has another cause, and would repeat for ever. */
    if (intact >= shared->intact_size ||
        mmap(mapping->bytes + intact, mapping->size - intact, protection,
             MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED | MAP_NORESERVE, -1, 0) == MAP_FAILED) {
        return false;
    }
    shared->intact_size = intact;
    pk_set_mapped_sizes();
    if (!is_php_thread() || PACKED_G(defers_bus_errors)) {
        PACKED_G(deferred_bus_error) = shared;
        return true;
    }
    if (!EG(exception)) {
        pk_throw_pages_gone(shared);
    }
    if (PACKED_G(bus_error_exit)) {
        /* A handler that chained to ours may have blocked the signal, and the jump keeps the mask. */
        pk_unpark_mappings();
        LONGJMP(*PACKED_G(bus_error_exit), 1);
    }
    return true;
}

static void call_handler(const struct sigaction *handler, int number, siginfo_t *info, void *context)
{
    bool was_sent = info->si_code <= 0 || info->si_code == SI_USER;
    if (handler && handler->sa_handler == SIG_IGN && was_sent) {
        return;
    }
    if (!handler || handler->sa_handler == SIG_DFL || handler->sa_handler == SIG_IGN) {
        signal(number, SIG_DFL);
        raise(number);
    } else if (handler->sa_flags & SA_SIGINFO) {
        handler->sa_sigaction(number, info, context);
    } else {
        handler->sa_handler(number);
    }
}

/*
 * A handler that we displaced may have displaced ours before, and then hands the signal back. Each time it
 * goes on to an older handler. The count travels in the signal's own record, as SIGBUS has no errno.
 */
static void pass_on(int number, siginfo_t *info, void *context)
{
    int given = info->si_errno;
    size_t passes = (size_t)given - FIRST_PASS_MARK < MAX_DISPLACED ? (size_t)given - FIRST_PASS_MARK + 1 : 0;
    info->si_errno = FIRST_PASS_MARK + (int)passes;
    call_handler(passes < displaced_count ? &displaced[displaced_count - 1 - passes] : NULL, number, info,
                 context);
    info->si_errno = given;
}

static void handle_bus_error(int number, siginfo_t *info, void *context)
{
    int saved_errno = errno;
    if (!info) {
        /* A chaining handler that does not take the record cannot pass it on. */
        call_handler(NULL, number, &(siginfo_t){0}, context);
    } else if (!recover(info)) {
        pass_on(number, info, context);
    }
    errno = saved_errno;
}

/* Each handler is listed once. A full list drops the second oldest, since the oldest was there before us. */
static void add_displaced(const struct sigaction *handler)
{
    size_t dropped = 0;
    while (dropped < displaced_count && displaced[dropped].sa_handler != handler->sa_handler) {
        dropped++;
    }
    dropped = dropped == MAX_DISPLACED ? 1 : dropped;
    if (dropped < displaced_count) {
        displaced_count--;
        memmove(&displaced[dropped], &displaced[dropped + 1],
                (displaced_count - dropped) * sizeof(*displaced));
    }
    displaced[displaced_count++] = *handler;
}

static bool is_installed(void)
{
    struct sigaction current;
    return sigaction(SIGBUS, NULL, &current) == 0 && (current.sa_flags & SA_SIGINFO) &&
           current.sa_sigaction == handle_bus_error;
}

void pk_catch_bus_errors(void)
{
    pthread_mutex_lock(&installing);
#ifndef ZTS
    php_thread = pthread_self();
#endif
    if (!is_installed()) {
        page_size = (size_t)sysconf(_SC_PAGESIZE);
        /* Go, and so FrankenPHP, requires SA_ONSTACK. With SA_NODEFER we may jump out of the handler. */
        struct sigaction ours = {.sa_sigaction = handle_bus_error,
                                 .sa_flags = SA_SIGINFO | SA_ONSTACK | SA_NODEFER | SA_RESTART};
        sigemptyset(&ours.sa_mask);
        struct sigaction previous;
        sigaction(SIGBUS, NULL, &previous);
        add_displaced(&previous);
        sigaction(SIGBUS, &ours, NULL);
    }
    pthread_mutex_unlock(&installing);
}

void pk_stop_catching_bus_errors(void)
{
    if (is_installed()) {
        sigaction(SIGBUS, &displaced[displaced_count - 1], NULL);
    }
}

#endif
