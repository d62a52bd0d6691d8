#include "compile/state/settings.h"

static pk_stress stress;
static bool is_for_all;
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

void pk_read_settings(bool compiles_all)
{
    is_for_all = compiles_all;
    routine_limit = read_limit();
    const char *setting = getenv("PACKED_COMPILE_STRESS");
    stress = !setting                    ? PK_NO_STRESS
             : strcmp(setting, "2") == 0 ? PK_FAILS_GUARDS
             : strcmp(setting, "1") == 0 ? PK_COMPILES_AT_ONCE
                                         : PK_NO_STRESS;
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
