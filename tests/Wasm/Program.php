<?php

declare(strict_types=1);

namespace Packed\Tests\Wasm;

final class Program
{
    /** What a command prints for an input, all of which it must read first. Throws if it fails. */
    public static function output(array $command, string $input): string
    {
        $errors = tmpfile();
        // A build under a sanitizer preloads a runtime that other programs have no use for.
        $environment = array_diff_key(getenv(), ['LD_PRELOAD' => true]);
        $process = proc_open($command, [['pipe', 'r'], ['pipe', 'w'], $errors], $pipes, null, $environment);
        @fwrite($pipes[0], $input);
        fclose($pipes[0]);
        $output = stream_get_contents($pipes[1]);
        if (proc_close($process) !== 0) {
            rewind($errors);
            throw new \RuntimeException("$command[0] failed\n" . stream_get_contents($errors));
        }
        return $output;
    }
}
