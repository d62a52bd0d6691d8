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
