<?php

declare(strict_types=1);

namespace Packed\Tests\Support;

use RuntimeException;

/**
 * Runs a child PHP: the same binary, with the same build of the extension.
 *
 *     $result = Php::run('echo 1;', ['packed.accelerate' => 0] + Php::MODES['tracing JIT']);
 */
final class Php
{
    /** INI settings for each way in which the engine can run a script. */
    public const MODES = [
        'no opcache' => ['opcache.enable_cli' => 0],
        'opcache' => ['opcache.jit' => 'disable'] + self::OPCACHE,
        'tracing JIT' => ['opcache.jit' => 'tracing'] + self::JIT,
        'function JIT' => ['opcache.jit' => 'function'] + self::JIT,
    ];

    // Opcache passes over files that were just written, unless the protection is off.
    private const OPCACHE = ['opcache.enable' => 1, 'opcache.enable_cli' => 1, 'opcache.file_update_protection' => 0];

    // With thresholds this low, the default trace limits would be used up before the later tests.
    private const JIT = self::OPCACHE + [
        'opcache.jit_buffer_size' => '128M',
        'opcache.jit_hot_func' => 2,
        'opcache.jit_hot_loop' => 2,
        'opcache.jit_hot_return' => 2,
        'opcache.jit_hot_side_exit' => 2,
        'opcache.jit_max_root_traces' => 20000,
        'opcache.jit_max_side_traces' => 1024,
        'opcache.jit_max_exit_counters' => 262144,
    ];

    private const DEFAULTS = ['display_errors' => 'stderr', 'error_reporting' => -1, 'log_errors' => 0];

    /** A data provider: the INI settings of each mode, under its name. */
    public static function modes(): array
    {
        return array_map(static fn (array $settings) => [$settings], self::MODES);
    }

    /** Runs source code, with or without its opening tag. It goes through a file, as opcache ignores `php -r`. */
    public static function run(string $code, array $ini = [], array $arguments = []): PhpResult
    {
        $file = tempnam(sys_get_temp_dir(), 'packed');
        try {
            file_put_contents($file, str_starts_with($code, '<?php') ? $code : "<?php $code");
            return self::runFile($file, $ini, $arguments);
        } finally {
            unlink($file);
        }
    }

    /** The same on PHP's own allocator, which sanitizer runs turn off, for code that reads its figures. */
    public static function runCounted(string $code, array $ini = []): PhpResult
    {
        $setting = getenv('USE_ZEND_ALLOC');
        putenv('USE_ZEND_ALLOC=1');
        try {
            return self::run($code, $ini);
        } finally {
            putenv($setting === false ? 'USE_ZEND_ALLOC' : "USE_ZEND_ALLOC=$setting");
        }
    }

    /** Runs a script. PHP's own warnings and errors go to stderr, unless $ini says otherwise. */
    public static function runFile(string $file, array $ini = [], array $arguments = []): PhpResult
    {
        // Files rather than pipes, so that the child never blocks on the stream that is not being read.
        [$stdout, $stderr] = [tmpfile(), tmpfile()];
        // The environment that scripts/php set up makes the child load the extension.
        $command = [PHP_BINARY, ...self::options($ini + self::DEFAULTS), $file, ...$arguments];
        $process = proc_open($command, [['pipe', 'r'], $stdout, $stderr], $pipes)
            ?: throw new RuntimeException('Cannot start ' . PHP_BINARY);
        fclose($pipes[0]);
        $exitCode = proc_close($process);
        rewind($stdout);
        rewind($stderr);

        return new PhpResult(stream_get_contents($stdout), stream_get_contents($stderr), $exitCode);
    }

    /** Turns INI settings into command-line options. */
    public static function options(array $ini): array
    {
        $options = [];
        foreach ($ini as $name => $value) {
            array_push($options, '-d', "$name=$value");
        }
        return $options;
    }

    /** Whether the JIT is running in this process. */
    public static function jitIsOn(): bool
    {
        return function_exists('opcache_get_status') && (opcache_get_status(false)['jit']['on'] ?? false);
    }
}
