<?php

declare(strict_types=1);

namespace Packed\Bench\CompileWithCalls;

use Packed\Bench\Accelerated;
use Packed\Bench\Corpus;
use Packed\Bench\Debian;
use Packed\Bench\Suite;

function suite(): Suite
{
    return Accelerated::suite(
        'Compiling the classes of three libraries that call pack, unpack or ord',
        Corpus::compile(...),
        static fn () => Corpus::withCalls(
            Debian::folder('php-amqplib'),
            Debian::folder('php-font-lib'),
            Debian::folder('php-tcpdf'),
        ),
        goal: null,
        units: 1,
    );
}
