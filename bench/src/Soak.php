<?php

declare(strict_types=1);

namespace Packed\Bench;

use RuntimeException;

/** The command line of bench/soak. */
final class Soak
{
    private const USAGE = <<<'TEXT'
        Usage: bench/soak request|memory|reload|deploy|growth [--scale=FRACTION]
        Prints a figure beside its goal, and exits with 1 on a miss.
        A scale from 0.01 to 1 shrinks the table and the counts; the goals are set for 1.

        TEXT;

    /** @param list<string> $arguments */
    public static function main(array $arguments): int
    {
        if (array_intersect($arguments, ['-h', '--help']) !== []) {
            echo self::USAGE;
            return 0;
        }
        $test = match ($arguments[0] ?? '') {
            'request' => ServiceSoak::request(...),
            'memory' => ServiceSoak::memory(...),
            'reload' => ServiceSoak::reload(...),
            'deploy' => DeploySoak::run(...),
            'growth' => GrowthSoak::run(...),
            default => null,
        };
        $scale = preg_match('/^--scale=([\d.]+)$/', $arguments[1] ?? '--scale=1', $match) ? (float) $match[1] : 0;
        if ($test === null || $scale < 0.01 || $scale > 1 || count($arguments) > 2) {
            fwrite(STDERR, self::USAGE);
            return 2;
        }
        try {
            [$figure, $goal, $met] = $test($scale);
        } catch (RuntimeException $error) {
            fwrite(STDERR, "soak: {$error->getMessage()}\n");
            return 1;
        }
        echo "$arguments[0]: $figure\ngoal: $goal: ", $met ? 'met' : 'MISSED', "\n";
        return $met ? 0 : 1;
    }
}
