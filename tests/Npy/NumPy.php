<?php

declare(strict_types=1);

namespace Packed\Tests\Npy;

use RuntimeException;

final class NumPy
{
    /** Gives the value of each expression under its key, from one run of peer.py. */
    public static function evaluate(array $expressions): array
    {
        // Debian's NumPy serves Debian's Python, which need not be the first on PATH.
        $python = getenv('PACKED_PYTHON') ?: (is_executable('/usr/bin/python3') ? '/usr/bin/python3' : 'python3');
        $errors = tmpfile();
        // A build under a sanitizer preloads a runtime that Python has no use for.
        $environment = array_diff_key(getenv(), ['LD_PRELOAD' => true]);
        $streams = [['pipe', 'r'], ['pipe', 'w'], $errors];
        $process = proc_open([$python, __DIR__ . '/peer.py'], $streams, $pipes, null, $environment);
        @fwrite($pipes[0], json_encode($expressions));
        fclose($pipes[0]);
        $output = stream_get_contents($pipes[1]);
        if (proc_close($process) !== 0) {
            rewind($errors);
            throw new RuntimeException("NumPy failed in $python; see PACKED_PYTHON\n" . stream_get_contents($errors));
        }
        return json_decode($output, true, flags: JSON_THROW_ON_ERROR);
    }
}
