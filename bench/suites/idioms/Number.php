<?php

declare(strict_types=1);

namespace Packed\Bench\Idioms;

use Packed\Compile;

#[Compile]
final class Number implements Item
{
    public function size(): int
    {
        return 8;
    }
}
