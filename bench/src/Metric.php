<?php

declare(strict_types=1);

namespace Packed\Bench;

/** What a suite measures. The value is the unit. */
enum Metric: string
{
    /** The time that a loop takes. */
    case Time = 'ns';
    /** The heap memory that a loop's result holds. */
    case Memory = 'bytes';
    /** The most heap memory that a loop takes while it runs. */
    case PeakMemory = 'bytes at the peak';
}
