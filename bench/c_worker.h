/* What a peer in C needs to speak the protocol in src/Worker.php. Its usage is: PROGRAM JOB FILE */
#ifndef PK_BENCH_C_WORKER_H
#define PK_BENCH_C_WORKER_H

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

typedef struct buffer {
    uint8_t *bytes;
    int64_t length;
} buffer;

/* A number, or a string if `text.bytes` is set. */
typedef struct result {
    int64_t number;
    buffer text;
} result;

typedef result job(buffer input);

typedef struct named_job {
    const char *name;
    job *run;
} named_job;

static inline void require(int condition)
{
    if (__builtin_expect(!condition, 0)) {
        abort();
    }
}

/* At the start of a cache line, as a static array would be. */
static buffer read_all(FILE *file)
{
    require(fseek(file, 0, SEEK_END) == 0);
    buffer contents = {aligned_alloc(64, (ftell(file) + 63) / 64 * 64), ftell(file)};
    rewind(file);
    require(contents.bytes && fread(contents.bytes, contents.length, 1, file) == 1);
    return contents;
}

static int64_t adler32(buffer text)
{
    int64_t low = 1, high = 0;
    for (int64_t i = 0; i < text.length; i++) {
        low = (low + text.bytes[i]) % 65521;
        high = (high + low) % 65521;
    }
    return high << 16 | low;
}

static int64_t nanoseconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * INT64_C(1000000000) + now.tv_nsec;
}

/* Returns how many passes it asks for, or 0 at the end of the input. */
static long next_request(void)
{
    static const char key[] = "\"passes\":";
    char request[8192];
    if (!fgets(request, sizeof(request), stdin)) {
        return 0;
    }
    const char *passes = strstr(request, key);
    require(passes != NULL);
    return strtol(passes + strlen(key), NULL, 10);
}

static void reply(int64_t total, int64_t checksum)
{
    printf("{\"total\": %" PRId64 ", \"checksum\": \"%" PRId64 "\"}\n", total, checksum);
    fflush(stdout);
}

/* The pointer is volatile so that no pass can be left out. */
static void measure(job *volatile run, buffer input, long passes)
{
    result last = {0};
    int64_t start = nanoseconds();
    for (long pass = 0; pass < passes; pass++) {
        free(last.text.bytes);
        last = run(input);
    }
    int64_t total = nanoseconds() - start;
    reply(total, last.text.bytes ? adler32(last.text) : last.number);
    free(last.text.bytes);
}

/* `jobs` ends in an empty one. */
static int serve(const named_job *jobs, int argc, char **argv)
{
    while (argc == 3 && jobs->name && strcmp(argv[1], jobs->name) != 0) {
        jobs++;
    }
    job *run = argc == 3 ? jobs->run : NULL;
    FILE *file = run ? fopen(argv[2], "rb") : NULL;
    if (!file) {
        fprintf(stderr, "Usage: %s JOB FILE\n", argv[0]);
        return 2;
    }
    buffer input = read_all(file);
    fclose(file);

    for (long passes; (passes = next_request()) > 0;) {
        measure(run, input, passes);
    }
    free(input.bytes);
    return 0;
}

#endif
