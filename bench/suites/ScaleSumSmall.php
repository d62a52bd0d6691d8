<?php

declare(strict_types=1);

namespace Packed\Bench\ScaleSumSmall;

use Packed\Bench\Scalable;
use Packed\Bench\Suite;

function suite(): Suite
{
    return Scalable::sum(1_000);
}
