<?php

declare(strict_types=1);

namespace Packed\Bench\BulkDot;

use Packed\Bench\Bulk;
use Packed\Bench\Goal;
use Packed\Bench\NumPy;
use Packed\Bench\Scalable;
use Packed\Bench\Suite;

function suite(): Suite
{
    return Scalable::dot(Bulk::COUNT, [Goal::speedup(0.8, over: NumPy::NAME)]);
}
