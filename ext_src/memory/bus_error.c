#include "memory/bus_error.h"

#include "memory/mapped_storage.h"

bool pk_throw_deferred_bus_error(void)
{
    pk_throw_pages_gone(PACKED_G(deferred_bus_error));
    PACKED_G(deferred_bus_error) = NULL;
    return false;
}

#ifdef PHP_WIN32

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

static pthread_mutex_t installing = PTHREAD_MUTEX_INITIALIZER;
static struct sigaction previous;
static size_t page_size;

static bool thread_runs_php(void)
{
#ifdef ZTS
    return tsrm_get_ls_cache() != NULL;
#else
    return true;
#endif
}

static bool recover(const siginfo_t *info)
{
    bool is_fault = info->si_code == BUS_ADRERR || info->si_code == BUS_OBJERR;
    pk_shared_mapping *shared = is_fault && thread_runs_php() ? pk_mapping_at(info->si_addr) : NULL;
    if (!shared) {
        return false;
    }
    const pk_mapping *mapping = &shared->mapping;
    size_t intact = (size_t)((uint8_t *)info->si_addr - mapping->bytes) / page_size * page_size;
    int protection = PROT_READ | (shared->is_writable ? PROT_WRITE : 0);
    if (mmap(mapping->bytes + intact, mapping->size - intact, protection,
             MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED | MAP_NORESERVE, -1, 0) == MAP_FAILED) {
        return false;
    }
    pk_mapping_cut(shared, intact);
    if (PACKED_G(defers_bus_errors)) {
        PACKED_G(deferred_bus_error) = shared;
    } else if (!EG(exception)) {
        pk_throw_pages_gone(shared);
    }
    return true;
}

static void pass_on(int number, siginfo_t *info, void *context)
{
    bool was_sent = info->si_code <= 0 || info->si_code == SI_USER;
    if (previous.sa_handler == SIG_IGN && was_sent) {
        return;
    }
    if (previous.sa_handler == SIG_DFL || previous.sa_handler == SIG_IGN) {
        signal(number, SIG_DFL);
        raise(number);
    } else if (previous.sa_flags & SA_SIGINFO) {
        previous.sa_sigaction(number, info, context);
    } else {
        previous.sa_handler(number);
    }
}

static void handle_bus_error(int number, siginfo_t *info, void *context)
{
    int saved_errno = errno;
    if (!recover(info)) {
        pass_on(number, info, context);
    }
    errno = saved_errno;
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
    if (!is_installed()) {
        page_size = (size_t)sysconf(_SC_PAGESIZE);
        /* Go, and so FrankenPHP, requires SA_ONSTACK. With SA_NODEFER a fatal error may leave the handler. */
        struct sigaction ours = {.sa_sigaction = handle_bus_error,
                                 .sa_flags = SA_SIGINFO | SA_ONSTACK | SA_NODEFER | SA_RESTART};
        sigemptyset(&ours.sa_mask);
        sigaction(SIGBUS, &ours, &previous);
    }
    pthread_mutex_unlock(&installing);
}

void pk_stop_catching_bus_errors(void)
{
    if (is_installed()) {
        sigaction(SIGBUS, &previous, NULL);
    }
}

#endif
