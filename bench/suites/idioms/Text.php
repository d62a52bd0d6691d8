<?php

declare(strict_types=1);

namespace Packed\Bench\Idioms;

use Packed\Compile;

#[Compile]
final class Text implements Item
{
    public function __construct(private string $text)
    {
    }

    public function size(): int
    {
        return strlen($this->text);
    }
}
