<?php

declare(strict_types=1);

namespace Packed\Cli;

use RuntimeException;

/** The work cannot be done. The message tells the user why. */
final class Failure extends RuntimeException
{
}
