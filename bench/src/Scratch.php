<?php

declare(strict_types=1);

namespace Packed\Bench;

use RuntimeException;

/** Temporary files that last until this process ends. */
final class Scratch
{
    public static function file(string $contents = ''): string
    {
        $path = tempnam(sys_get_temp_dir(), 'packed') ?: throw new RuntimeException('cannot make a temporary file');
        register_shutdown_function(static fn () => is_file($path) && unlink($path));
        file_put_contents($path, $contents);
        return $path;
    }

    /** @param array<string, string> $files their contents, by name */
    public static function folder(array $files): string
    {
        $folder = self::file() . '.d';
        mkdir($folder, 0700);
        foreach ($files as $name => $contents) {
            file_put_contents("$folder/$name", $contents);
            register_shutdown_function(unlink(...), "$folder/$name");
        }
        register_shutdown_function(rmdir(...), $folder);
        return $folder;
    }
}
