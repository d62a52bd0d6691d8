<?php

declare(strict_types=1);

namespace Packed\Bench\ScaleSumLarge;

use Packed\Bench\Scalable;
use Packed\Bench\Suite;

function suite(): Suite
{
    return Scalable::sum(10_000_000);
}
