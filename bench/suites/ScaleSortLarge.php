<?php

declare(strict_types=1);

namespace Packed\Bench\ScaleSortLarge;

use Packed\Bench\Scalable;
use Packed\Bench\Suite;

function suite(): Suite
{
    return Scalable::sort(10_000_000);
}
