<?php

declare(strict_types=1);

namespace Packed\Bench;

use PhpToken;
use RecursiveDirectoryIterator;
use RecursiveIteratorIterator;

/** The libraries of suites/packages/composer.json, which Composer installs in the cache folder on first use. */
final class Packages
{
    private const MANIFEST = __DIR__ . '/../suites/packages/composer.json';
    private const MODIFIERS = [T_WHITESPACE, T_PUBLIC, T_PROTECTED, T_PRIVATE, T_STATIC, T_FINAL];

    /**
     * @param bool $isMarked for a copy with the attribute on every function, as their maintainers might put it
     * @throws MissingPeer
     */
    public static function autoloader(bool $isMarked): string
    {
        // A library may be older than this PHP.
        error_reporting(E_ALL & ~E_DEPRECATED);
        $cache = getenv('XDG_CACHE_HOME') ?: getenv('HOME') . '/.cache';
        $folder = "$cache/packed/packages-" . hash_file('crc32b', self::MANIFEST) . ($isMarked ? '-marked' : '');
        if (!is_dir($folder)) {
            // Another run may be at it too.
            $work = "$folder." . getmypid();
            self::install($work);
            array_map(self::mark(...), $isMarked ? self::sourcesIn("$work/vendor") : []);
            if (!@rename($work, $folder)) {
                exec('rm -rf ' . escapeshellarg($work));
            }
        }
        return "$folder/vendor/autoload.php";
    }

    private static function install(string $folder): void
    {
        mkdir($folder, recursive: true);
        copy(self::MANIFEST, "$folder/composer.json");
        $options = '--quiet --no-interaction --ignore-platform-reqs --working-dir=' . escapeshellarg($folder);
        exec("env -u PHPRC -u PHP_INI_SCAN_DIR composer update $options 2>&1", $output, $status);
        if ($status !== 0) {
            exec('rm -rf ' . escapeshellarg($folder));
            throw new MissingPeer('needs Composer and Packagist: ' . implode(' ', $output));
        }
    }

    /** @return array<string> */
    private static function sourcesIn(string $folder): array
    {
        $files = array_keys(iterator_to_array(new RecursiveIteratorIterator(new RecursiveDirectoryIterator($folder))));
        return preg_grep('~^(?!.*(/vendor/composer/|/tests?/|/examples?/|autoload)).*\.php$~', $files) ?: [];
    }

    private static function mark(string $file): void
    {
        $tokens = PhpToken::tokenize((string) file_get_contents($file));
        $texts = array_column($tokens, 'text');
        foreach ($tokens as $i => $token) {
            if ($token->is([T_FUNCTION, T_FN]) && self::hasBody($tokens, $i)) {
                while ($tokens[$i - 1]->is(self::MODIFIERS)) {
                    $i--;
                }
                $texts[$i] = ' #[\Packed\Compile] ' . $texts[$i];
            }
        }
        file_put_contents($file, implode($texts));
    }

    /** @param array<PhpToken> $tokens */
    private static function hasBody(array $tokens, int $keyword): bool
    {
        $before = $keyword - 1;
        while ($tokens[$before]->isIgnorable()) {
            $before--;
        }
        // After these, the word is part of an import or a name.
        if ($tokens[$before]->is([T_USE, T_DOUBLE_COLON, T_OBJECT_OPERATOR, T_FUNCTION, T_CONST])) {
            return false;
        }
        $after = $keyword;
        while (!$tokens[$after]->is(['{', ';', T_DOUBLE_ARROW])) {
            $after++;
        }
        return !$tokens[$after]->is(';');
    }
}
