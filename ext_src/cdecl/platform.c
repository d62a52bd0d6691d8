#include "cdecl/platform.h"

const pk_platform pk_platforms[PK_PLATFORM_COUNT] = {
    [PK_LINUX_64] = {8, 8, 16, true, false, false},  [PK_LINUX_ARM_64] = {8, 8, 16, false, false, false},
    [PK_LINUX_32] = {4, 4, 16, true, false, false},  [PK_ARM_32] = {4, 4, 8, false, false, true},
    [PK_WINDOWS_64] = {4, 8, 16, true, true, false}, [PK_WINDOWS_32] = {4, 4, 16, true, true, false},
};
