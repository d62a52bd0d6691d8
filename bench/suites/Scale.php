<?php

declare(strict_types=1);

namespace Packed\Bench\Scale;

use Packed\Bench\Scalable;
use Packed\Bench\Suite;

/** @return iterable<string, Suite> */
function suites(): iterable
{
    $jobs = ['Dot' => Scalable::dot(...), 'Sort' => Scalable::sort(...), 'Sum' => Scalable::sum(...)];
    foreach ($jobs as $job => $ofSize) {
        yield "Scale{$job}Large" => $ofSize(10_000_000);
        yield "Scale{$job}Small" => $ofSize(1_000);
    }
}
