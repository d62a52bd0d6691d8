#include "compile/run/perf_map.h"

#ifdef __linux__

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "ext/standard/php_string.h"

/* Opened for each line, since the process may have forked. Anyone can put a file or a link in that folder. */
static int open_own_map(void)
{
    char path[sizeof("/tmp/perf-.map") + MAX_LENGTH_OF_LONG];
    snprintf(path, sizeof(path), "/tmp/perf-%d.map", (int)getpid());
    int file = open(path, O_WRONLY | O_APPEND | O_CREAT | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC, 0600);
    struct stat status;
    if (file >= 0 && (fstat(file, &status) != 0 || !S_ISREG(status.st_mode) || status.st_uid != geteuid() ||
                      status.st_nlink != 1)) {
        close(file);
        return -1;
    }
    return file;
}

void pk_add_to_perf_map(const pk_binding *binding, const pk_version *version)
{
    const pk_routine *routine = version->routine;
    bool is_loop = version->entry != &routine->start;
    zend_string *function = pk_name_of_binding(binding);
    zend_string *name = zend_strpprintf(
        0, "%s%s at %s:%u", ZSTR_VAL(function), is_loop ? ", loop" : "", ZSTR_VAL(routine->image->filename),
        is_loop ? routine->image->opcodes[version->entry->pc].lineno : routine->image->line_start);
    /* A line break in a file's name would start another entry. */
    zend_string *safe_name = php_addcslashes(name, ZEND_STRL("\1..\37"));
    zend_string *line = zend_strpprintf(0, "%zx %zx packed: %s\n", (size_t)(uintptr_t)version->run,
                                        version->code_size, ZSTR_VAL(safe_name));
    int file = open_own_map();
    if (file >= 0) {
        zend_quiet_write(file, ZSTR_VAL(line), ZSTR_LEN(line));
        close(file);
    }
    zend_string_release(line);
    zend_string_release(safe_name);
    zend_string_release(name);
    zend_string_release(function);
}

#else

void pk_add_to_perf_map(const pk_binding *binding, const pk_version *version)
{
}

#endif
