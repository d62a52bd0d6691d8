<?php

declare(strict_types=1);

namespace Packed\Bench\ShapePack;

use Packed\Bench\Accelerated;
use Packed\Bench\Suite;

function suite(): Suite
{
    return Accelerated::suite(
        "\$out .= pack('V', \$i)",
        run(...),
        static fn () => 1024,
        goal: 2,
        checksum: Accelerated::digest(...),
    );
}

function run(int $count): string
{
    $out = '';
    for ($i = 0; $i < $count; $i++) {
        $out .= pack('V', $i);
    }
    return $out;
}
