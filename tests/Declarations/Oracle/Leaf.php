<?php

declare(strict_types=1);

namespace Packed\Tests\Declarations\Oracle;

/** One number, bool or string inside a type, and a value to write there. */
final class Leaf
{
    /** $path holds member names and array indexes. The PHP type of $value tells what kind of leaf it is. */
    public function __construct(
        public readonly int|float|bool|string $value,
        public readonly array $path = [],
        public readonly bool $isBitField = false,
    ) {
    }

    public function within(int|string $step): self
    {
        return new self($this->value, [$step, ...$this->path], $this->isBitField);
    }

    /** As in "points[2].x". */
    public function designator(): string
    {
        return ltrim(implode('', array_map(fn ($step) => is_int($step) ? "[$step]" : ".$step", $this->path)), '.');
    }
}
