<?php

declare(strict_types=1);

namespace Packed\Tests\Wasm;

use Packed\Tests\Support\AssertsFaults;
use Packed\Tests\Support\PhpResult;
use Packed\Wasm\Trap;
use PHPUnit\Framework\TestCase;

abstract class WasmTestCase extends TestCase
{
    use AssertsFaults {
        assertThrows as protected;
    }

    protected const PAGE = 65536;

    protected static function assertTraps(string $kind, callable $action): Trap
    {
        try {
            $action();
        } catch (Trap $trap) {
            self::assertSame($kind, $trap->kind, $trap->getMessage());
            return $trap;
        }
        self::fail("Expected the trap '$kind'");
    }

    /** For a call of an instance that has trapped. */
    protected static function assertDead(callable $call): void
    {
        self::assertStringContainsString('no more calls', self::assertTraps('aborted', $call)->getMessage());
    }

    protected static function assertPrints(string $expected, PhpResult $result): void
    {
        self::assertSame([$expected, '', 0], [$result->stdout, $result->stderr, $result->exitCode]);
    }
}
