<?php

declare(strict_types=1);

namespace Packed\Tests\Support;

/** A value whose conversion to a string runs code in the middle of a write. */
final class Meddler implements \Stringable
{
    public function __construct(private string $text, private \Closure $action)
    {
    }

    public function __toString(): string
    {
        ($this->action)();
        return $this->text;
    }
}
