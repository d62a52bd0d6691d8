#include "memory/file_path.h"

#include "engine/stack.h"
#include "ext/standard/php_filestat.h"

#include "engine/errors.h"

/* For the copies of a path that resolving it and open_basedir make. */
#define STACK_FOR_PATHS ((size_t)6 * 4096)

bool pk_throw_file_fault(const char *action, const char *path, const char *cause)
{
    pk_throw(pk_io_exception_ce, "Cannot %s \"%.4096s\": %s", action, path, cause);
    return false;
}

static bool is_url(const char *path)
{
    size_t scheme = strspn(path, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789+-.");
    /* One letter is a drive. */
    return (scheme > 1 && strncmp(path + scheme, "://", 3) == 0) || strncmp(path, "data:", 5) == 0;
}

/* How much of the current directory goes before a path that is not absolute. */
static size_t base_length(const char *directory, const char *path)
{
#ifdef PHP_WIN32
    /* "\name" starts at the root, which is "C:" or "\\server\share". */
    if (IS_SLASH(path[0])) {
        const char *share = IS_SLASH(directory[0]) ? strchr(directory + 2, DEFAULT_SLASH) : NULL;
        return share ? (size_t)(share + 1 - directory) + strcspn(share + 1, "\\") : strlen("C:");
    }
#endif
    return strlen(directory);
}

/* Keeps the links. Throws and returns false for a URL. */
static bool make_absolute(const char *action, const zend_string *path, char absolute[PK_PATH_SIZE])
{
    if (ZSTR_LEN(path) == 0) {
        zend_argument_value_error(1, "must not be empty");
        return false;
    }
    if (!pk_require_stack(STACK_FOR_PATHS)) {
        return false;
    }
    if (is_url(ZSTR_VAL(path))) {
        return pk_throw_file_fault(action, ZSTR_VAL(path), "it is a URL, and only a local file will do");
    }
    /* Not expand_filepath(), whose cache would go on following a link that has been switched. */
    size_t length = 0;
    if (!IS_ABSOLUTE_PATH(ZSTR_VAL(path), ZSTR_LEN(path))) {
        if (!VCWD_GETCWD(absolute, PK_PATH_SIZE - 1)) {
            return pk_throw_file_fault(action, ZSTR_VAL(path), "the current directory is unknown");
        }
        length = base_length(absolute, ZSTR_VAL(path));
        absolute[length++] = DEFAULT_SLASH;
    }
    if (length + ZSTR_LEN(path) >= PK_PATH_SIZE) {
        return pk_throw_file_fault(action, ZSTR_VAL(path), "the path is too long");
    }
    memcpy(absolute + length, ZSTR_VAL(path), ZSTR_LEN(path) + 1);
    return true;
}

/* Resolves it. Throws and returns false if that fails, or if open_basedir forbids the result. */
static bool resolve_if_allowed(const char *action, const char *absolute, char resolved[PK_PATH_SIZE])
{
    pk_file_fault fault;
    bool is_resolved = pk_file_resolve(absolute, resolved, &fault);
    /* First, so that the error says nothing about what lies outside. */
    const char *checked = is_resolved ? resolved : absolute;
    if (strlen(checked) >= MAXPATHLEN - 1 || php_check_open_basedir_ex(checked, false) != 0) {
        return pk_throw_file_fault(action, absolute,
                                   strlen(checked) >= MAXPATHLEN - 1 ? "the path is too long"
                                                                     : "it is outside open_basedir");
    }
    return is_resolved || pk_throw_file_fault(action, absolute, fault.cause);
}

const char *pk_path_to_open(const char *action, const zend_string *path, char absolute[PK_PATH_SIZE],
                            char resolved[PK_PATH_SIZE])
{
    if (!make_absolute(action, path, absolute)) {
        return NULL;
    }
    if (!PG(open_basedir) || PG(open_basedir)[0] == '\0') {
        return absolute;
    }
    return resolve_if_allowed(action, absolute, resolved) ? resolved : NULL;
}

void pk_save_file(const zend_string *path, pk_file_filler fill, void *context)
{
    char absolute[PK_PATH_SIZE];
    char resolved[PK_PATH_SIZE];
    pk_file_fault fault;
    if (!make_absolute("save", path, absolute) || !resolve_if_allowed("save", absolute, resolved)) {
        return;
    }
    if (!pk_file_replace(resolved, fill, context, &fault) && !EG(exception)) {
        pk_throw_file_fault("save", absolute, fault.cause);
    }
    php_clear_stat_cache(false, NULL, 0);
}
