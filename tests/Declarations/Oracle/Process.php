<?php

declare(strict_types=1);

namespace Packed\Tests\Declarations\Oracle;

use RuntimeException;

final class Process
{
    /** Returns the exit code, and both output streams as one. */
    public static function run(array $command, string $input): array
    {
        $stdin = tmpfile();
        fwrite($stdin, $input);
        rewind($stdin);
        $process = proc_open($command, [$stdin, ['pipe', 'w'], ['redirect', 1]], $pipes)
            ?: throw new RuntimeException("Cannot start $command[0]");
        $output = stream_get_contents($pipes[1]);
        return [proc_close($process), $output];
    }
}
