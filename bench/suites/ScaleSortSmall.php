<?php

declare(strict_types=1);

namespace Packed\Bench\ScaleSortSmall;

use Packed\Bench\Scalable;
use Packed\Bench\Suite;

function suite(): Suite
{
    return Scalable::sort(1_000);
}
