<?php

declare(strict_types=1);

namespace Packed\Bench\Faulty;

use Packed\Bench\Jit;
use Packed\Bench\Loop;
use Packed\Bench\Suite;

function suite(): Suite
{
    return new Suite('Cases that must stop a run', 1, [
        new Loop('setting default', static fn () => ini_get('packed.accelerate')),
        new Loop('setting stock', static fn () => ini_get('packed.accelerate'), ini: Loop::STOCK),
        new Loop('mode', static fn () => Jit::current()->value),
        new Loop('crash', static fn () => exit(3)),
    ]);
}
