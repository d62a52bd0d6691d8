<?php

declare(strict_types=1);

spl_autoload_register(static function (string $class): void {
    $prefix = 'Packed\\Tests\\';
    $file = dirname(__DIR__) . '/' . strtr(substr($class, strlen($prefix)), '\\', '/') . '.php';
    if (str_starts_with($class, $prefix) && is_file($file)) {
        require $file;
    }
});

if (!extension_loaded('packed')) {
    throw new RuntimeException('The packed extension is not loaded; run the tests with scripts/test');
}

// Another extension, such as Xdebug, can turn the JIT off, and the pass would then prove nothing.
if (getenv('PACKED_JIT') === 'on' && !Packed\Tests\Support\Php::jitIsOn()) {
    throw new RuntimeException('This pass needs the JIT, but PHP did not turn it on');
}

error_reporting(E_ALL);

// PHPUnit 9 lets deprecations pass, and raises many of its own on PHP 8.4 and later.
if (str_starts_with(PHPUnit\Runner\Version::id(), '9.')) {
    set_error_handler(static function (int $level, string $message, string $file, int $line): bool {
        if ($level === E_DEPRECATED && !str_starts_with($file, dirname(__DIR__, 2) . DIRECTORY_SEPARATOR)) {
            return true;
        }
        return (error_reporting() & $level) === 0 ? false : throw new ErrorException($message, 0, $level, $file, $line);
    });
}
