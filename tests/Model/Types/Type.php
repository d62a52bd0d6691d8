<?php

declare(strict_types=1);

namespace Packed\Tests\Model\Types;

/** A C type: how its values and its bytes correspond. */
abstract class Type
{
    /** Types are equal if their keys are. */
    public function __construct(public readonly int $size, public readonly string $key)
    {
    }

    abstract public function decode(string $bytes): mixed;

    /** @throws Refusal */
    abstract public function encode(mixed $value, bool $weak): string;

    /** What stands in the place of $old once $encoded is stored. */
    public function merge(string $old, string $encoded): string
    {
        return $encoded;
    }
}
