<?php

declare(strict_types=1);

namespace Packed\Bench\Idioms;

interface Item
{
    public function size(): int;
}
