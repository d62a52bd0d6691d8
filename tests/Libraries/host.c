/* What differs between hosts. It is both compiled and given to Library::open(). */
#include <stddef.h>
#include <stdint.h>

/* Like Linux's epoll_event. */
struct event {
    uint32_t events;
    uint64_t data;
}
#ifdef __x86_64__
__attribute__((packed))
#endif
;

struct gap {
    char before;
    int : 0;
};

struct varying {
    char first;
    struct gap gap;
    int_fast8_t fast8[3];
    int_fast16_t fast16[5];
    int_fast32_t fast32[7];
    wchar_t wide[11];
};

enum {
    TRAITS = ((char)-1 < 0) + 2 * ((wchar_t)-1 < 0) + 1024 * _Alignof(struct gap)
#ifdef __GLIBC__
             + 4
#endif
#ifdef __linux__
             + 8
#endif
#ifdef __APPLE__
             + 16
#endif
#ifdef __FreeBSD__
             + 32
#endif
#ifdef __aarch64__
             + 64
#endif
};

int traits(void)
{
    return TRAITS;
}

size_t size_of_event(void)
{
    return sizeof(struct event);
}

size_t size_of_varying(void)
{
    return sizeof(struct varying);
}

void number_events(struct event *events, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        events[i].data = i + 1;
    }
}
