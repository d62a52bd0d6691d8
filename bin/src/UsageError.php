<?php

declare(strict_types=1);

namespace Packed\Cli;

use RuntimeException;

/** The command line is wrong. */
final class UsageError extends RuntimeException
{
}
