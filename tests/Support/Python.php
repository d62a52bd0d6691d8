<?php

declare(strict_types=1);

namespace Packed\Tests\Support;

use RuntimeException;

final class Python
{
    /** Runs a script, and decodes the JSON that it prints. */
    public static function run(string $python, array $arguments, string $input = ''): array
    {
        $errors = tmpfile();
        // A build under a sanitizer preloads a runtime that Python has no use for.
        $environment = array_diff_key(getenv(), ['LD_PRELOAD' => true]);
        $streams = [['pipe', 'r'], ['pipe', 'w'], $errors];
        $process = proc_open([$python, ...$arguments], $streams, $pipes, null, $environment);
        @fwrite($pipes[0], $input);
        fclose($pipes[0]);
        $output = stream_get_contents($pipes[1]);
        if (proc_close($process) !== 0) {
            rewind($errors);
            throw new RuntimeException("$arguments[0] failed in $python\n" . stream_get_contents($errors));
        }
        return json_decode($output, true, flags: JSON_THROW_ON_ERROR);
    }
}
