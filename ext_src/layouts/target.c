#include "layouts/target.h"

#include "zend_enum.h"

#include "arginfo/Target_arginfo.h"

zend_class_entry *pk_target_ce;

void pk_register_target(void)
{
    pk_target_ce = register_class_Packed_Target();
}

const pk_platform *pk_platform_of(zend_object *target)
{
    static const char *const case_names[PK_PLATFORM_COUNT] = {
        [PK_LINUX_64] = "Linux64", [PK_LINUX_ARM_64] = "LinuxArm64", [PK_LINUX_32] = "Linux32",
        [PK_ARM_32] = "Arm32",     [PK_WINDOWS_64] = "Windows64",    [PK_WINDOWS_32] = "Windows32",
    };
    for (size_t id = 0; target && id < PK_PLATFORM_COUNT; id++) {
        if (strcmp(Z_STRVAL_P(zend_enum_fetch_case_name(target)), case_names[id]) == 0) {
            return &pk_platforms[id];
        }
    }
    return NULL;
}
