<?php

declare(strict_types=1);

namespace Packed\Cli;

use RuntimeException;

/** The work cannot be done. The message tells the user why. */
final class Failure extends RuntimeException
{
    /** @param list<string> $excerpt lines to show below the message, such as source and a caret */
    public function __construct(string $message, public readonly array $excerpt = [])
    {
        parent::__construct($message);
    }
}
