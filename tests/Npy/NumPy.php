<?php

declare(strict_types=1);

namespace Packed\Tests\Npy;

use Packed\Tests\Support\Python;

final class NumPy
{
    /** Gives the value of each expression under its key, from one run of peer.py. */
    public static function evaluate(array $expressions): array
    {
        // Debian's NumPy serves Debian's Python, which need not be the first on PATH.
        $python = getenv('PACKED_PYTHON') ?: (is_executable('/usr/bin/python3') ? '/usr/bin/python3' : 'python3');
        return Python::run($python, [__DIR__ . '/peer.py'], json_encode($expressions));
    }
}
