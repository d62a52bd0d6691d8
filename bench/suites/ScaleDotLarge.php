<?php

declare(strict_types=1);

namespace Packed\Bench\ScaleDotLarge;

use Packed\Bench\Scalable;
use Packed\Bench\Suite;

function suite(): Suite
{
    return Scalable::dot(10_000_000);
}
