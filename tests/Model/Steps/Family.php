<?php

declare(strict_types=1);

namespace Packed\Tests\Model\Steps;

use Packed\Tests\Model\Inputs;
use Packed\Tests\Model\Pool;
use Packed\Tests\Model\Referee;
use Packed\Tests\Model\Twins\BufferTwin;
use Packed\Tests\Model\Twins\Twin;
use Packed\Tests\Support\Dice;

/** Related kinds of steps. */
abstract class Family
{
    final public function __construct(
        protected readonly Referee $referee,
        protected readonly Pool $pool,
        protected readonly Dice $dice,
        protected readonly Inputs $inputs,
    ) {
    }

    protected function checkClone(Twin $twin): ?Twin
    {
        $real = static fn ($object) => clone $object;
        return $this->referee->check('clone', [$twin], static fn ($twin) => $twin->copy(), $real);
    }

    protected function bufferOrString(BufferTwin $buffer): BufferTwin|string
    {
        return $this->dice->chance(75) ? $buffer : $this->inputs->bytes();
    }
}
