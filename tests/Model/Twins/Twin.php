<?php

declare(strict_types=1);

namespace Packed\Tests\Model\Twins;

use Packed\Tests\Model\Mismatch;
use Packed\Tests\Model\Refusal;

/**
 * Plain PHP that behaves as one object of the extension should, through methods of the same names.
 * Of several faults in one call, a twin reports the one that the extension looks for first.
 */
abstract class Twin
{
    /** The extension's object, until the run lets go of it. */
    public ?object $object = null;
    public int $number = 0;

    abstract public function objectClass(): string;

    /** Compares the object's state with this one's. */
    abstract public function verify(): void;

    public function describe(): string
    {
        return "{$this->objectClass()}#$this->number";
    }

    /** What `clone` gives. */
    public function copy(): self
    {
        return clone $this;
    }

    /** Asks the same of the twin and its object. */
    public function compare(string $what, \Closure $question): void
    {
        Mismatch::check(Refusal::outcome($question, $this), Refusal::outcome($question, $this->object), $what);
    }
}
