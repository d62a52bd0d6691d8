<?php

declare(strict_types=1);

namespace Packed\Tests\Ir;

use PHPUnit\Framework\TestCase;

/**
 * A case in passes/ is a line "== TITLE", a function, a line "-- PASS...", and then what the driver prints
 * after those passes, or "unchanged".
 */
final class PassesCheck extends TestCase
{
    public static function cases(): iterable
    {
        foreach (glob(__DIR__ . '/passes/*.txt') as $path) {
            foreach (preg_split('/^== /m', file_get_contents($path), flags: PREG_SPLIT_NO_EMPTY) as $case) {
                [$title, $rest] = explode("\n", $case, 2);
                [$input, $passes, $expected] = preg_split('/^--(.*)\n/m', $rest, flags: PREG_SPLIT_DELIM_CAPTURE);
                $expected = rtrim($expected) === 'unchanged' ? $input : rtrim($expected) . "\n";
                $passes = preg_split('/ /', $passes, flags: PREG_SPLIT_NO_EMPTY);

                yield basename($path, '.txt') . ": $title" => [$input, $passes, $expected];
            }
        }
    }

    /** @dataProvider cases */
    public function testThePassesGiveTheExpectedText(string $input, array $passes, string $expected): void
    {
        self::assertSame($expected, Tool::driver(['passes', ...$passes], $input));
    }
}
