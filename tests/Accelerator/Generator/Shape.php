<?php

declare(strict_types=1);

namespace Packed\Tests\Accelerator\Generator;

/** The kinds of expression that the accelerator looks for. */
enum Shape
{
    case Element;
    case Destructuring;
    case Wrapped;
    case WholeArray;
    case Pack;
    case OrdChain;
}
