<?php

declare(strict_types=1);

namespace Packed\Tests\Ir;

use RuntimeException;

/** Runs the programs that the checks compare. */
final class Tool
{
    /** @param list<string> $arguments */
    public static function driver(array $arguments, string $input): string
    {
        $driver = getenv('PACKED_IR_DRIVER') ?: throw new RuntimeException('Run this through scripts/test-ir');

        return self::run([$driver, ...$arguments], $input);
    }

    /**
     * Returns the output and the errors together. Input comes from a file, since objdump must seek in it.
     *
     * @param list<string> $command
     */
    public static function run(array $command, string $input): string
    {
        $file = tmpfile();
        fwrite($file, $input);
        rewind($file);
        $process = proc_open($command, [$file, ['pipe', 'w'], ['redirect', 1]], $pipes);
        $output = stream_get_contents($pipes[1]);
        proc_close($process);

        return $output;
    }
}
