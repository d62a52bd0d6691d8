<?php

declare(strict_types=1);

namespace Packed\Tests\Compile\Generator;

/** Shows when it is destroyed, and meddles as it goes. */
final class Witness
{
    public function __construct(private readonly mixed $number, private readonly string $deed = '')
    {
    }

    public function __destruct()
    {
        World::note('destroyed', $this->number);
        World::meddle();
        match (World::isInCall() ? $this->deed : '') {
            'trace' => World::note(World::trace()),
            'change' => World::changeHolder(),
            'throw' => throw new \Exception('from a destructor'),
            '' => null,
        };
    }
}
