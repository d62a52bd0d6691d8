<?php

declare(strict_types=1);

namespace Packed\Cli;

use Closure;
use Generator;

/** The files named on a command line. A name is always a path, never a URL. */
final class Files
{
    /** The path for an operand in which "-" stands for standard input. */
    public static function pathOf(string $operand): string
    {
        return $operand === '-' ? '/dev/stdin' : $operand;
    }

    /** What messages call such an operand. */
    public static function nameOf(string $operand): string
    {
        return $operand === '-' ? 'standard input' : $operand;
    }

    /** @throws Failure */
    public static function read(string $path): string
    {
        error_clear_last();
        $contents = @file_get_contents(self::descriptor($path) ?? self::local($path));
        // A read that fails midway gives a notice and the part that was read.
        if ($contents === false || error_get_last() !== null) {
            throw new Failure("$path: " . LastError::reason());
        }
        return $contents;
    }

    /**
     * @return resource
     * @throws Failure
     */
    public static function open(string $path)
    {
        return @fopen(self::descriptor($path) ?? self::local($path), 'rb')
            ?: throw new Failure("$path: " . LastError::reason());
    }

    /**
     * Replaces no file until all the new ones are written.
     *
     * @param array<string, string> $files the contents, by path
     * @throws Failure
     */
    public static function writeAll(array $files): void
    {
        $suffix = '.' . bin2hex(random_bytes(4));
        try {
            foreach ($files as $path => $contents) {
                if (self::isSpecial(self::local($path))) {
                    throw new Failure("$path: not a regular file");
                }
                if (@file_put_contents(self::local($path) . $suffix, $contents) !== strlen($contents)) {
                    throw new Failure("$path: " . LastError::reason());
                }
            }
            foreach (array_keys($files) as $path) {
                if (!@rename(self::local($path) . $suffix, self::local($path))) {
                    throw new Failure("$path: " . LastError::reason());
                }
            }
        } finally {
            foreach (array_keys($files) as $path) {
                @unlink(self::local($path) . $suffix);
            }
        }
    }

    /**
     * The absolute path of a regular file that can be read.
     *
     * @throws Failure
     */
    public static function resolve(string $path): string
    {
        $local = self::local($path);
        if (self::isSpecial($local)) {
            throw new Failure("$path: not a regular file");
        }
        fclose(self::open($path));
        return realpath($local) ?: throw new Failure("$path: not a regular file");
    }

    /**
     * Yields the path itself or, for a folder, the files below it whose names have the suffix, in name order.
     * Links to folders are not followed below it, as they can form a loop.
     *
     * @param Closure(Failure): void $onFailure told of each folder that cannot be listed
     * @return Generator<string>
     */
    public static function find(string $path, string $suffix, Closure $onFailure): Generator
    {
        if ($path === '' || !is_dir(self::local($path))) {
            yield $path;
            return;
        }
        $folder = @opendir(self::local($path));
        if ($folder === false) {
            $onFailure(new Failure("$path: " . LastError::reason()));
            return;
        }
        foreach (self::names($folder) as $name) {
            $child = rtrim($path, '/') . "/$name";
            $local = self::local($child);
            if (is_dir($local) ? !is_link($local) : str_ends_with($name, $suffix) && !self::isSpecial($local)) {
                yield from self::find($child, $suffix, $onFailure);
            }
        }
    }

    /**
     * Reads and closes the folder. Unlike scandir(), opendir() leaves the cause of a failure in its last warning.
     *
     * @param resource $folder
     * @return list<string>
     */
    private static function names($folder): array
    {
        $names = [];
        while (($name = readdir($folder)) !== false) {
            $names[] = $name;
        }
        closedir($folder);
        sort($names, SORT_STRING);
        return array_values(array_diff($names, ['.', '..']));
    }

    /** Reading a pipe or a device might never end. */
    private static function isSpecial(string $path): bool
    {
        return file_exists($path) && !is_file($path);
    }

    /** PHP resolves links before it opens a path, which fails where /dev/stdin or /dev/fd/N leads to a pipe. */
    private static function descriptor(string $path): ?string
    {
        return preg_match('#^/dev/(stdin|fd/\d+)$#D', $path, $match) === 1 ? "php://$match[1]" : null;
    }

    /** Keeps PHP's stream wrappers from claiming the path. */
    private static function local(string $path): string
    {
        if ($path === '') {
            throw new Failure('a file name is empty');
        }
        return preg_match('/^[\w+.-]{2,}:/', $path) === 1 ? "./$path" : $path;
    }
}
