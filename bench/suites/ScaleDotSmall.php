<?php

declare(strict_types=1);

namespace Packed\Bench\ScaleDotSmall;

use Packed\Bench\Scalable;
use Packed\Bench\Suite;

function suite(): Suite
{
    return Scalable::dot(1_000);
}
