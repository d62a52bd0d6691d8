<?php

declare(strict_types=1);

namespace Packed\Bench\ShapeRecord;

use Packed\Bench\Accelerated;
use Packed\Bench\Item;
use Packed\Bench\Suite;

function suite(): Suite
{
    return Accelerated::suite(
        "unpack('Vid/vnum/Cx/Clen/a20rest', \$s, \$o)",
        run(...),
        static fn () => Item::bytes(1024),
        goal: 3,
    );
}

function run(string $s): int
{
    $sum = 0;
    for ($o = 0; $o < 1024 * 28; $o += 28) {
        $item = unpack('Vid/vnum/Cx/Clen/a20rest', $s, $o);
        $sum += $item['id'] + $item['num'] + $item['x'] + $item['len'] + \strlen($item['rest']);
    }
    return $sum;
}
