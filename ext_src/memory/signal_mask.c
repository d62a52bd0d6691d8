#include "memory/signal_mask.h"

#include <signal.h>

#include "engine/functions.h"
#include "engine/globals.h"
#include "memory/mapped_storage.h"

#define MASK_IS_UNKNOWN SIZE_MAX

static void (*next_interrupt)(zend_execute_data *execute_data);
static void (*next_tick)(int ticks);
static zif_handler next_dispatch;
static zif_handler next_sigprocmask;

static void set_parked(bool parked)
{
    if (PACKED_G(mappings_are_parked) != parked) {
        PACKED_G(mappings_are_parked) = parked;
        pk_set_mapped_sizes();
    }
}

void pk_unpark_mappings(void)
{
#ifndef PHP_WIN32
    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, SIGBUS);
    pthread_sigmask(SIG_UNBLOCK, &signals, NULL);
#endif
    PACKED_G(signal_mask_changes)++;
    set_parked(false);
}

/* Parks the mappings, and returns the count of changes to the mask, for after_handlers() to compare. */
static size_t before_handlers(void)
{
    size_t changes = PACKED_G(mappings_are_parked) ? MASK_IS_UNKNOWN : PACKED_G(signal_mask_changes);
    set_parked(true);
    return changes;
}

/* pcntl has put the old mask back. If that let SIGBUS through, unparking needs no system call. */
static void after_handlers(size_t changes)
{
    set_parked(changes != PACKED_G(signal_mask_changes));
}

static void interrupt(zend_execute_data *execute_data)
{
    size_t changes = before_handlers();
    next_interrupt(execute_data);
    after_handlers(changes);
}

static void tick(int ticks)
{
    size_t changes = before_handlers();
    next_tick(ticks);
    after_handlers(changes);
}

static ZEND_NAMED_FUNCTION(dispatch)
{
    size_t changes = before_handlers();
    next_dispatch(INTERNAL_FUNCTION_PARAM_PASSTHRU);
    after_handlers(changes);
}

static ZEND_NAMED_FUNCTION(change_mask)
{
    next_sigprocmask(INTERNAL_FUNCTION_PARAM_PASSTHRU);
    PACKED_G(signal_mask_changes)++;
    set_parked(true);
}

void pk_watch_signal_mask(void)
{
    next_dispatch = pk_replace_handler("pcntl_signal_dispatch", NULL, dispatch);
    next_sigprocmask = pk_replace_handler("pcntl_sigprocmask", NULL, change_mask);
    if (zend_hash_str_exists(&module_registry, ZEND_STRL("pcntl")) && zend_interrupt_function) {
        next_interrupt = zend_interrupt_function;
        zend_interrupt_function = interrupt;
        next_tick = zend_ticks_function;
        zend_ticks_function = tick;
    }
}

void pk_stop_watching_signal_mask(void)
{
    pk_replace_handler("pcntl_signal_dispatch", dispatch, next_dispatch);
    pk_replace_handler("pcntl_sigprocmask", change_mask, next_sigprocmask);
    if (zend_interrupt_function == interrupt) {
        zend_interrupt_function = next_interrupt;
    }
    if (zend_ticks_function == tick) {
        zend_ticks_function = next_tick;
    }
}
