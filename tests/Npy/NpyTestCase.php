<?php

declare(strict_types=1);

namespace Packed\Tests\Npy;

use PHPUnit\Framework\TestCase;

/** Gives each test class a folder for its files. */
abstract class NpyTestCase extends TestCase
{
    private static string $folder;

    public static function setUpBeforeClass(): void
    {
        self::$folder = sys_get_temp_dir() . '/packed-npy-' . bin2hex(random_bytes(8));
        mkdir(self::$folder);
    }

    public static function tearDownAfterClass(): void
    {
        array_map(unlink(...), glob(self::$folder . '/*'));
        rmdir(self::$folder);
    }

    protected static function path(string $name): string
    {
        return self::$folder . '/' . md5($name) . '.npy';
    }

    /** The path as a Python literal. */
    protected static function quotedPath(string $name): string
    {
        return json_encode(self::path($name), JSON_UNESCAPED_SLASHES | JSON_UNESCAPED_UNICODE);
    }
}
