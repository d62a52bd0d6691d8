/* A library with one function for each way of passing something. Its own source serves as its declarations.
 */
#include <errno.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>

enum colour {
    RED,
    GREEN
};
struct point {
    int32_t x, y;
};
struct __attribute__((packed)) tight {
    char tag;
    int32_t value;
};
union either {
    int32_t whole;
    float real;
};
struct counter;

int32_t sum(const int32_t *values, size_t count)
{
    int32_t total = 0;
    for (size_t i = 0; i < count; i++) {
        total += values[i];
    }
    return total;
}

void scale(float *values, size_t count, float factor)
{
    for (size_t i = 0; i < count; i++) {
        values[i] *= factor;
    }
}

void swap(struct point *point)
{
    *point = (struct point){point->y, point->x};
}

struct point shifted(struct point point, int8_t by)
{
    return (struct point){point.x + by, point.y + by};
}

uintptr_t address_of(const void *data)
{
    return (uintptr_t)data;
}

bool is_green(enum colour colour, bool really)
{
    return colour == GREEN && really;
}

const char *after_first(const char *text)
{
    return text && *text ? text + 1 : NULL;
}

int counter_open(struct counter **counter)
{
    int was_open = *counter != NULL;
    *counter = was_open ? *counter : calloc(1, sizeof(int));
    return was_open;
}

int counter_next(struct counter *counter)
{
    return ++*(int *)counter;
}

const struct counter *counter_frozen(struct counter *counter)
{
    return counter;
}

void counter_close(struct counter *counter)
{
    free(counter);
}

int open(int code)
{
    errno = code != 0 ? code : errno;
    return -1;
}

int relabelled(int value) __asm__("negated");

int negated(int value)
{
    return -value;
}

int calls_back(int (*callback)(int))
{
    return callback ? callback(1) : 0;
}

int variadic(int count, ...)
{
    return count;
}

int takes_tight(struct tight tight)
{
    return tight.value;
}

int takes_union(union either either)
{
    return either.whole;
}

long double unsupported(void);
int missing(void);
