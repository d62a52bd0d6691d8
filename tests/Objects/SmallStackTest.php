<?php

declare(strict_types=1);

namespace Packed\Tests\Objects;

use Packed\Tests\Services\FileTestCase;
use Packed\Tests\Support\Php;

/** @group children */
final class SmallStackTest extends FileTestCase
{
    public function testEveryJobIsRightOrRefusedInAFiberOfAnySize(): void
    {
        // A sanitizer's own functions, and unoptimised ones, need more than the smallest fibers have.
        $smallest = getenv('USE_ZEND_ALLOC') === '0' || PHP_DEBUG ? '32' : '16';
        $result = Php::runFile(__DIR__ . '/small_stack.inc', [], [$this->folder, $smallest]);

        self::assertSame([0, ''], [$result->exitCode, $result->stderr]);
        self::assertSame([true], array_values(array_unique(json_decode($result->stdout, true))), $result->stdout);
    }

    public function testTheEndOfTheProcessStackIsFound(): void
    {
        // A callback of a built-in function runs on the C stack.
        $code = '$numbers = Packed\Int32Array::from([1]);
            $descend = function () use (&$descend, $numbers) { $numbers->sum(); array_map($descend, [0]); };
            try { $descend(); } catch (Error $error) { echo $error->getMessage(); }';
        foreach ([256, 1001] as $size) {
            $command = implode(' ', array_map(escapeshellarg(...), [PHP_BINARY, '-r', $code]));
            self::assertMatchesRegularExpression(
                '/^The C stack is too small: .* fiber.stack_size|^Maximum call stack size/',
                (string) shell_exec("ulimit -s $size; $command 2>&1"),
            );
        }
    }
}
