<?php

declare(strict_types=1);

namespace Packed\Bench\Idioms;

use Packed\Compile;
use Packed\TypedArray;

#[Compile]
final class Wrapper
{
    /** @param TypedArray<int>|list<int> $values */
    public function __construct(private TypedArray|array $values)
    {
    }

    public function get(int $i): int
    {
        return $this->values[$i];
    }
}
