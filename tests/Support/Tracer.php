<?php

declare(strict_types=1);

namespace Packed\Tests\Support;

use Packed\Tests\Libraries\CompiledLibrary;

/** Builds tracer.c for the PHP under test. */
final class Tracer
{
    /** The settings that load it, with those of its own, such as `['observe' => 'intdiv']`. */
    public static function settings(array $own = []): array
    {
        static $library;
        $config = escapeshellarg(getenv('PHP_CONFIG') ?: 'php-config');
        $library ??= new CompiledLibrary(
            file_get_contents(__DIR__ . '/tracer.c'),
            ['-D_GNU_SOURCE', ...explode(' ', exec("$config --includes"))],
        );
        $settings = ['extension' => $library->path];
        foreach ($own as $name => $value) {
            $settings["tracer.$name"] = "\"$value\"";
        }
        return $settings;
    }
}
