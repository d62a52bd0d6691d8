<?php

declare(strict_types=1);

namespace Packed\Bench;

/** Other people's code and data, where Debian installs them. Each method throws MissingPeer without its package. */
final class Debian
{
    private const LIBRARIES = [
        'php-amqplib' => 'PhpAmqpLib',
        'php-font-lib' => 'FontLib',
        'php-tcpdf' => 'tcpdf/include',
        'phpunit' => 'PHPUnit',
    ];

    /** @param key-of<self::LIBRARIES> $package */
    public static function folder(string $package): string
    {
        return self::installed($package, '/usr/share/php/' . self::LIBRARIES[$package]);
    }

    /** @param key-of<self::LIBRARIES> $package */
    public static function load(string $package, string ...$files): void
    {
        // A library may be older than this PHP, and finds its dependencies on the include path.
        error_reporting(E_ALL & ~E_DEPRECATED);
        set_include_path('/usr/share/php');
        foreach ($files as $file) {
            require_once self::folder($package) . "/$file";
        }
    }

    public static function dejaVuSans(): string
    {
        return self::installed('fonts-dejavu-core', '/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf');
    }

    public static function phpunit(): string
    {
        return self::installed('phpunit', '/usr/bin/phpunit');
    }

    private static function installed(string $package, string $path): string
    {
        return file_exists($path) ? $path : throw new MissingPeer("needs Debian's $package");
    }
}
