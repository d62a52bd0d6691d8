<?php

declare(strict_types=1);

namespace Packed\Tests\Compile;

final class Stress
{
    /** Calls $start with PACKED_COMPILE_STRESS set for the children that it starts. Null is as users have it. */
    public static function at(?int $level, callable $start): mixed
    {
        $setting = getenv('PACKED_COMPILE_STRESS');
        putenv("PACKED_COMPILE_STRESS=$level");
        try {
            return $start();
        } finally {
            putenv($setting === false ? 'PACKED_COMPILE_STRESS' : "PACKED_COMPILE_STRESS=$setting");
        }
    }
}
