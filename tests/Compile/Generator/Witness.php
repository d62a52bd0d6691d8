<?php

declare(strict_types=1);

namespace Packed\Tests\Compile\Generator;

/** Shows when it is destroyed, and meddles as it goes. */
final class Witness
{
    public function __construct(private readonly mixed $number)
    {
    }

    public function __destruct()
    {
        World::note('destroyed', $this->number);
        World::meddle();
    }
}
