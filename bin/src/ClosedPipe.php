<?php

declare(strict_types=1);

namespace Packed\Cli;

use RuntimeException;

/** The reader of standard output has gone, as `head` does once it has enough. */
final class ClosedPipe extends RuntimeException
{
}
