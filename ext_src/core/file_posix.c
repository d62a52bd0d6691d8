#ifndef _WIN32

#ifndef _GNU_SOURCE
#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): for O_TMPFILE */
#endif

#include "core/file.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "core/size.h"

#ifdef __APPLE__
#define st_ctim st_ctimespec
#endif

#define LONGEST_WRITE ((size_t)1 << 30)
#define NAME_ATTEMPTS 100

_Static_assert(PK_PATH_SIZE >= PATH_MAX, "realpath() needs this much room");

static bool fail_because(pk_file_fault *fault, const char *cause)
{
    snprintf(fault->cause, sizeof(fault->cause), "%s", cause);
    return false;
}

static bool fail(pk_file_fault *fault)
{
    return fail_because(fault, strerror(errno));
}

static bool require_regular(const struct stat *status, pk_file_fault *fault)
{
    if (S_ISREG(status->st_mode)) {
        return true;
    }
    if (S_ISDIR(status->st_mode)) {
        return fail_because(fault, "it is a directory");
    }
    return fail_because(fault, S_ISFIFO(status->st_mode) ? "it is a pipe"
                                                         : "it is a device or a socket, not a regular file");
}

static pk_file_identity identity_of(const struct stat *status)
{
    return (pk_file_identity){(uint64_t)status->st_dev, (uint64_t)status->st_ino, (uint64_t)status->st_size,
                              (uint64_t)status->st_ctim.tv_sec * 1000000000U +
                                  (uint64_t)status->st_ctim.tv_nsec};
}

bool pk_file_is_settled(const pk_file_identity *identity)
{
    const uint64_t second = 1000000000U;
    /* The kernel's clock ticks at least every 10 ms. A time with no fraction may be in steps of two seconds.
     */
    uint64_t tick = identity->changed % second == 0 ? 2 * second : second / 50;
    struct timespec time;
    if (clock_gettime(CLOCK_REALTIME, &time) != 0) {
        return false;
    }
    /* A file server's clock may be ahead of ours. */
    uint64_t now = (uint64_t)time.tv_sec * second + (uint64_t)time.tv_nsec;
    return (now > identity->changed ? now - identity->changed : identity->changed - now) > tick;
}

bool pk_file_identify(const char *path, pk_file_identity *identity, pk_file_fault *fault)
{
    struct stat status;
    if (stat(path, &status) != 0) {
        return fail(fault);
    }
    *identity = identity_of(&status);
    return require_regular(&status, fault);
}

/* Returns the file's name within the path. */
static const char *split_path(const char *path, char folder[PK_PATH_SIZE])
{
    const char *name = strrchr(path, '/') + 1;
    snprintf(folder, PK_PATH_SIZE, "%.*s", (int)(name - path), path);
    return name;
}

bool pk_file_resolve(const char *path, char resolved[PK_PATH_SIZE], pk_file_fault *fault)
{
    if (realpath(path, resolved)) {
        return true;
    }
    if (errno != ENOENT) {
        return fail(fault);
    }
    char folder[PK_PATH_SIZE];
    const char *name = split_path(path, folder);
    if (!realpath(folder, resolved)) {
        return fail(fault);
    }
    size_t length = strlen(resolved);
    int added = snprintf(resolved + length, PK_PATH_SIZE - length, "%s%s", length > 1 ? "/" : "", name);
    return (size_t)added < PK_PATH_SIZE - length || fail_because(fault, strerror(ENAMETOOLONG));
}

static bool map(int file, size_t size, int protection, int flags, pk_mapping *mapping, pk_file_fault *fault)
{
    void *bytes = size == 0 ? NULL : mmap(NULL, size, protection, flags, file, 0);
    if (bytes == MAP_FAILED) {
        return fail(fault);
    }
    *mapping = (pk_mapping){.bytes = bytes, .size = size};
    return true;
}

static bool map_open_file(int file, bool writable, pk_mapping *mapping, pk_file_fault *fault)
{
    struct stat status;
    char byte;
    if (fstat(file, &status) != 0) {
        return fail(fault);
    }
    if (!require_regular(&status, fault)) {
        return false;
    }
    if ((uint64_t)status.st_size > PK_MAX_SIZE) {
        return fail_because(fault, strerror(EFBIG));
    }
    if (status.st_size == 0 && read(file, &byte, 1) > 0) {
        return fail_because(fault, "it has contents but no size, as the files in /proc do");
    }
    if (!map(file, (size_t)status.st_size, PROT_READ | (writable ? PROT_WRITE : 0), MAP_SHARED, mapping,
             fault)) {
        return false;
    }
    mapping->file = identity_of(&status);
    return true;
}

bool pk_mapping_open(const char *path, bool writable, pk_mapping *mapping, pk_file_fault *fault)
{
    /* Without O_NONBLOCK, opening a pipe would wait for its other end. */
    int file = open(path, (writable ? O_RDWR : O_RDONLY) | O_CLOEXEC | O_NONBLOCK | O_NOCTTY);
    if (file < 0) {
        return fail(fault);
    }
    bool mapped = map_open_file(file, writable, mapping, fault);
    close(file);
    return mapped;
}

bool pk_mapping_share(size_t size, pk_mapping *mapping, pk_file_fault *fault)
{
    return map(-1, size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, mapping, fault);
}

bool pk_mapping_flush(const pk_mapping *mapping, size_t offset, size_t length, pk_file_fault *fault)
{
    size_t slack = offset % (size_t)sysconf(_SC_PAGESIZE);
    return length == 0 || msync(mapping->bytes + offset - slack, length + slack, MS_SYNC) == 0 || fail(fault);
}

void pk_mapping_close(pk_mapping *mapping)
{
    if (mapping->bytes) {
        munmap(mapping->bytes, mapping->size);
    }
}

/* The new file while it is being written. */
typedef struct draft {
    int folder;
    int file;
    char name[64]; /* empty while it has none */
} draft;

/* Creates the draft under a free name, or gives one to a draft that has none. */
static bool name_draft(draft *new_file, mode_t mode)
{
    char open_file[64];
    snprintf(open_file, sizeof(open_file), "/proc/self/fd/%d", new_file->file);
    for (int attempt = 0; attempt < NAME_ATTEMPTS; attempt++) {
        struct timespec now = {0};
        clock_gettime(CLOCK_REALTIME, &now);
        snprintf(new_file->name, sizeof(new_file->name), ".packed-%ld-%ld-%d.tmp", (long)getpid(),
                 now.tv_nsec, attempt);
        if (new_file->file >= 0
                ? linkat(AT_FDCWD, open_file, new_file->folder, new_file->name, AT_SYMLINK_FOLLOW) == 0
                : (new_file->file = openat(new_file->folder, new_file->name,
                                           O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode)) >= 0) {
            return true;
        }
        if (errno != EEXIST) {
            break;
        }
    }
    new_file->name[0] = '\0';
    return false;
}

static bool open_draft(draft *new_file, mode_t mode)
{
#ifdef O_TMPFILE
    /* A file without a name leaves nothing behind if the process is killed. Naming it later needs /proc. */
    if (access("/proc/self/fd", X_OK) == 0) {
        new_file->file = openat(new_file->folder, ".", O_WRONLY | O_TMPFILE | O_CLOEXEC, mode);
    }
#endif
    return new_file->file >= 0 || name_draft(new_file, mode);
}

static bool copy_permissions(int file, const struct stat *old)
{
    /* Only root may give a file away, and only a member may keep its group: do what is allowed. */
    bool same_group =
        fchown(file, old->st_uid, old->st_gid) == 0 || fchown(file, (uid_t)-1, old->st_gid) == 0;
    return fchmod(file, old->st_mode & (same_group ? 07777 : 0777)) == 0;
}

struct pk_file_writer {
    int file;
};

bool pk_file_write(pk_file_writer *writer, uint64_t position, const void *bytes, size_t size)
{
    for (size_t done = 0; done < size;) {
        size_t rest = size - done;
        ssize_t written = pwrite(writer->file, (const char *)bytes + done,
                                 rest < LONGEST_WRITE ? rest : LONGEST_WRITE, (off_t)(position + done));
        if (written < 0 && errno != EINTR) {
            return false;
        }
        done += written > 0 ? (size_t)written : 0;
    }
    return true;
}

static bool sync_to_disk(int file)
{
#ifdef F_FULLFSYNC
    /* On macOS, fsync() stops at the drive's cache. */
    if (fcntl(file, F_FULLFSYNC) == 0) {
        return true;
    }
#endif
    return fsync(file) == 0 || errno == EINVAL;
}

bool pk_file_replace(const char *path, pk_file_filler fill, void *context, pk_file_fault *fault)
{
    struct stat old;
    bool exists = stat(path, &old) == 0;
    if (exists && !require_regular(&old, fault)) {
        return false;
    }
    char folder[PK_PATH_SIZE];
    const char *name = split_path(path, folder);
    draft new_file = {.folder = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC), .file = -1};
    if (new_file.folder < 0) {
        return fail(fault);
    }
    bool replaced = open_draft(&new_file, exists ? 0600 : 0666) &&
                    fill(&(pk_file_writer){new_file.file}, context) &&
                    (!exists || copy_permissions(new_file.file, &old)) && sync_to_disk(new_file.file) &&
                    (new_file.name[0] != '\0' || name_draft(&new_file, 0)) &&
                    renameat(new_file.folder, new_file.name, new_file.folder, name) == 0;
    bool durable = replaced && sync_to_disk(new_file.folder);
    if (replaced && !durable) {
        snprintf(fault->cause, sizeof(fault->cause), "it was replaced, but may not survive a crash: %s",
                 strerror(errno));
    } else if (!durable) {
        fail_because(fault, errno == EFAULT ? "the mapped file that the bytes come from was cut short"
                                            : strerror(errno));
    }
    if (!replaced && new_file.name[0] != '\0') {
        unlinkat(new_file.folder, new_file.name, 0);
    }
    if (new_file.file >= 0) {
        close(new_file.file);
    }
    close(new_file.folder);
    return durable;
}

#endif
