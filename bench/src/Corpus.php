<?php

declare(strict_types=1);

namespace Packed\Bench;

use FilesystemIterator;
use RecursiveDirectoryIterator;
use RecursiveIteratorIterator;

/**
 * Class files in a form that one process can compile again and again. They go through eval(), so neither
 * the disk nor opcache's optimizer dilutes the cost of the rewriter.
 */
final class Corpus
{
    private const CALL = '/\b(unpack|pack|ord)\s*\(/i';
    private const DECLARATION = '/^(#\[.*\n)*((abstract|final|readonly) )*(class|interface|trait|enum) /m';

    /** @return list<string> */
    public static function withCalls(string ...$folders): array
    {
        return array_values(preg_grep(self::CALL, self::sources($folders)) ?: []);
    }

    /** @return list<string> */
    public static function withoutCalls(string ...$folders): array
    {
        return array_values(preg_grep(self::CALL, self::sources($folders), PREG_GREP_INVERT) ?: []);
    }

    /**
     * @param list<string> $sources
     * @return int the number of bytes compiled
     */
    public static function compile(array $sources): int
    {
        $bytes = 0;
        foreach ($sources as $source) {
            @eval($source);
            $bytes += strlen($source);
        }
        return $bytes;
    }

    /**
     * @param array<string> $folders
     * @return array<string, string> by path
     */
    private static function sources(array $folders): array
    {
        $sources = [];
        foreach ($folders as $folder) {
            $tree = new RecursiveDirectoryIterator($folder, FilesystemIterator::SKIP_DOTS);
            foreach (new RecursiveIteratorIterator($tree) as $path => $file) {
                $source = str_ends_with($path, '.php') ? (string) file_get_contents($path) : '';
                // Under a false condition, a class is compiled in full but never declared.
                $source = preg_replace(self::DECLARATION, 'if (false) { $0', $source, 1, $classes);
                if ($classes === 1) {
                    $sources[$path] = substr("$source\n}", strlen('<?php'));
                }
            }
        }
        ksort($sources);
        return $sources;
    }
}
