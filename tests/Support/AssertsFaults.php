<?php

declare(strict_types=1);

namespace Packed\Tests\Support;

trait AssertsFaults
{
    /** The class must match exactly, because TypeError and ValueError are also instances of Error. */
    private static function assertThrows(string $class, callable $action, string|int ...$facts): void
    {
        try {
            $action();
        } catch (\Throwable $thrown) {
            self::assertSame($class, $thrown::class, $thrown->getMessage());
            foreach ($facts as $fact) {
                self::assertStringContainsString((string) $fact, $thrown->getMessage());
            }
            return;
        }
        self::fail("Expected $class, but nothing was thrown");
    }
}
