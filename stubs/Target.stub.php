<?php

/** @generate-class-entries */

namespace Packed;

/** A system that C source is laid out for. The default is Linux64 on every host. */
enum Target
{
    /** Linux on x86-64. */
    case Linux64;

    /** Linux on AArch64. */
    case LinuxArm64;

    /** Linux on i386. */
    case Linux32;

    /** Firmware for Cortex-M, with Arm's embedded ABI. */
    case Arm32;

    /** Windows on x64, as MSVC lays it out. */
    case Windows64;

    /** Windows on x86, as MSVC lays it out. */
    case Windows32;
}
