<?php

declare(strict_types=1);

namespace Packed\Bench\Idioms;

final class Record
{
    public function __construct(public readonly int $id, public readonly int $kind, public readonly string $body)
    {
    }
}
