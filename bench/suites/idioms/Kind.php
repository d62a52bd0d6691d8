<?php

declare(strict_types=1);

namespace Packed\Bench\Idioms;

enum Kind: int
{
    case Add = 0;
    case Cancel = 1;
    case Trade = 2;
    case Halt = 3;
}
