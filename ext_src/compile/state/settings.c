#include "compile/state/settings.h"

static pk_stress stress;
static bool is_for_all;

void pk_read_settings(bool compiles_all)
{
    is_for_all = compiles_all;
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
