/*
 * A bus error kills the process while SIGBUS is blocked, and pcntl blocks every signal while it runs a
 * handler. Asking for the mask at each access would cost a system call. So wherever pcntl may change it, we
 * park the mappings: their storage gets a size of 0. The next access then misses its fast path, and the
 * general one unblocks the signal and gives the sizes back.
 */
#ifndef PK_MEMORY_SIGNAL_MASK_H
#define PK_MEMORY_SIGNAL_MASK_H

/* For MINIT and MSHUTDOWN. Without pcntl they do nothing. */
void pk_watch_signal_mask(void);
void pk_stop_watching_signal_mask(void);

/* Unblocks SIGBUS in this thread, and makes the mappings usable. */
void pk_unpark_mappings(void);

#endif
