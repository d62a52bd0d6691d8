/* A generator has no prologue. It comes to the driver through the iterator and the methods of PHP's class. */
#ifndef PK_COMPILE_ENTER_GENERATORS_H
#define PK_COMPILE_ENTER_GENERATORS_H

void pk_start_resuming_generators(void);
void pk_stop_resuming_generators(void);

#endif
