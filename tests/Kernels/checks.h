/* Each check compares operations with scalar references, and leaves the samples as they were. */
#ifndef PK_TESTS_CHECKS_H
#define PK_TESTS_CHECKS_H

#include <stdlib.h>
#include <string.h>

#include "sample.h"

#define CHECK(condition) ((condition) ? (void)0 : fail(__FILE__, __LINE__, #condition))

/* Names the case at hand, and exits. */
_Noreturn void fail(const char *file, int line, const char *condition);

/* Adds a float result to the digest that all levels must share. */
void record(double result);

/* Negative, zero or positive. NaN ranks above everything, and -0.0 with 0.0. */
int compare_numbers(number left, number right);

void check_reduce(const pk_kernels *kernels, const pk_run *run, const pk_run *other);
void check_order(const pk_kernels *kernels, const sample *subject);
void check_arithmetic(const pk_kernels *kernels, const sample *subject, const pk_run *operand);
void check_move(const pk_kernels *kernels, const sample *subject);
void check_depth_limit(const pk_kernels *kernels);

#endif
