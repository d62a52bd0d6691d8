<?php

declare(strict_types=1);

namespace Packed\Bench\CompileWithoutCalls;

use Packed\Bench\Accelerated;
use Packed\Bench\Corpus;
use Packed\Bench\Debian;
use Packed\Bench\Suite;

function suite(): Suite
{
    return Accelerated::suite(
        'Compiling the classes of PHPUnit that have no pack, unpack or ord',
        Corpus::compile(...),
        static fn () => Corpus::withoutCalls(Debian::folder('phpunit')),
        goal: 0.981, // under 2% more time
        units: 1,
    );
}
