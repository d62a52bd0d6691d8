<?php

declare(strict_types=1);

namespace Packed\Bench\ShapeRepeat;

use Packed\Bench\Accelerated;
use Packed\Bench\Suite;

function suite(): Suite
{
    return Accelerated::overIntegers(
        "unpack('V*', \$s) on 1,024 values",
        run(...),
        goal: 15,
        checksum: Accelerated::digest(...),
    );
}

/** @return array<int>|false */
function run(string $s): array|false
{
    return unpack('V*', $s);
}
