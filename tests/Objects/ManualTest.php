<?php

declare(strict_types=1);

namespace Packed\Tests\Objects;

use Packed\Tests\Support\Php;
use PHPUnit\Framework\TestCase;

/** In these pages, the comment after each `echo` is what it prints. */
final class ManualTest extends TestCase
{
    public static function examples(): iterable
    {
        foreach ([__DIR__ . '/../../README.md', ...glob(__DIR__ . '/../../docs/*.md')] as $file) {
            $page = basename($file, '.md');
            preg_match_all('/^```php\R(.*?)^```/ms', file_get_contents($file), $blocks);
            foreach ($blocks[1] as $number => $code) {
                yield "$page $number" => [$code];
            }
        }
    }

    /** @dataProvider examples */
    public function testAnExamplePrintsWhatItSays(string $code): void
    {
        preg_match_all('~echo .*; // ([^\r\n]*)~', $code, $comments);
        $result = Php::run($code);
        self::assertSame([implode($comments[1]), '', 0], [$result->stdout, $result->stderr, $result->exitCode]);
    }
}
