#include "compile/state/settings.h"

/* After a deploy has moved a link, PHP's cache of real paths would still give the old folder. */
#ifdef PHP_WIN32
#define FRESH_REALPATH VCWD_REALPATH
#else
#define FRESH_REALPATH realpath
#endif

static pk_stress stress;
static bool is_for_all;
static bool judges_gain;
static const char *trial_paths;
static uint64_t routine_limit;

static uint64_t read_limit(void)
{
    const char *setting = getenv("PACKED_COMPILE_LIMIT");
    zend_ulong limit = UINT64_MAX;
    if (setting && setting[0] != '\0' &&
        (setting[0] == '-' || !ZEND_HANDLE_NUMERIC_STR(setting, strlen(setting), limit))) {
        zend_error(E_CORE_WARNING, "PACKED_COMPILE_LIMIT=%s is ignored: it takes a number of functions",
                   setting);
        return UINT64_MAX;
    }
    return limit;
}

void pk_read_settings(bool compiles_all, const char *paths)
{
    trial_paths = paths;
    is_for_all = compiles_all;
    routine_limit = read_limit();
    const char *setting = getenv("PACKED_COMPILE_STRESS");
    judges_gain = !setting || setting[0] == '\0';
    stress = !setting                    ? PK_NO_STRESS
             : strcmp(setting, "2") == 0 ? PK_FAILS_GUARDS
             : strcmp(setting, "1") == 0 ? PK_COMPILES_AT_ONCE
                                         : PK_NO_STRESS;
}

bool pk_compiler_is_on(void)
{
    return trial_paths != NULL;
}

bool pk_compiles_all(void)
{
    return is_for_all;
}

pk_stress pk_stress_level(void)
{
    return stress;
}

uint64_t pk_routine_limit(void)
{
    return routine_limit;
}

bool pk_judges_gain(void)
{
    return judges_gain;
}

/* PHP names a file by its real path, and code from eval() by the file that it came from, and more. */
static bool is_in_folder(const zend_string *file, const char *folder, size_t length)
{
    char typed[MAXPATHLEN];
    char real[MAXPATHLEN];
    if (length == 0 || length >= sizeof(typed)) {
        return false;
    }
    memcpy(typed, folder, length);
    typed[length] = '\0';
    if (!FRESH_REALPATH(typed, real)) {
        return false;
    }
    length = strlen(real);
    length -= IS_SLASH(real[length - 1]);
    return ZSTR_LEN(file) > length && memcmp(ZSTR_VAL(file), real, length) == 0 &&
           IS_SLASH(ZSTR_VAL(file)[length]);
}

bool pk_tries_file(const zend_string *file)
{
    if (!is_for_all || trial_paths[0] == '\0') {
        return is_for_all;
    }
    const char separator[] = {DEFAULT_DIR_SEPARATOR, '\0'};
    for (const char *folder = trial_paths; *folder; folder += strspn(folder, separator)) {
        size_t length = strcspn(folder, separator);
        if (is_in_folder(file, folder, length)) {
            return true;
        }
        folder += length;
    }
    return false;
}
