<?php

declare(strict_types=1);

spl_autoload_register(static function (string $class): void {
    if (preg_match('/^Packed\\\\Cli\\\\([\w\\\\]+)$/', $class, $match) === 1) {
        require __DIR__ . '/src/' . strtr($match[1], '\\', '/') . '.php';
    }
});
