<?php

declare(strict_types=1);

namespace Packed\Bench\Idioms;

use Packed\Compile;

#[Compile]
final class Flag implements Item
{
    public function size(): int
    {
        return 1;
    }
}
