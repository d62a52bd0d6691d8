<?php

declare(strict_types=1);

namespace Packed\Cli;

enum ExitCode: int
{
    case Success = 0;
    case Failure = 1;
    case Usage = 2;
}
