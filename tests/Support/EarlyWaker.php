<?php

declare(strict_types=1);

namespace Packed\Tests\Support;

/** unserialize() restores objects in order, so this one sees its sibling before that is filled in. */
final class EarlyWaker
{
    private static ?\Closure $action = null;

    /** Calls $action with an object of $class that nothing has initialised. */
    public static function expose(string $class, \Closure $action): void
    {
        $holder = sprintf('O:%d:"%s":1:{i:0;r:1;}', strlen(self::class), self::class);
        self::$action = $action;
        try {
            unserialize(sprintf('O:%d:"%s":1:{i:0;%s}', strlen($class), $class, $holder));
        } finally {
            self::$action = null;
        }
    }

    public function __unserialize(array $data): void
    {
        (self::$action)($data[0]);
    }
}
