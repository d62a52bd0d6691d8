<?php

declare(strict_types=1);

namespace Packed\Tests\Wasm;

use Packed\Tests\Support\Php;
use Packed\Tests\Support\PhpResult;
use Packed\Wasm\Exports;
use Packed\Wasm\Module;

/** Modules from the text format, without the `(module ...)` around them. wat2wasm assembles them. */
final class Wat
{
    public static function bytes(string $text, string ...$options): string
    {
        static $known = [];
        $command = ['wat2wasm', '-', '--output=-', ...$options];
        return $known[implode($options) . $text] ??= Program::output($command, "(module $text)");
    }

    public static function module(string $text): Module
    {
        return Module::parse(self::bytes($text));
    }

    /** Takes the arguments of instantiate(). */
    public static function exports(string $text, mixed ...$arguments): Exports
    {
        return self::module($text)->instantiate(...$arguments)->exports;
    }

    /** Runs code in a child PHP, where `$bytes` and `$module` are this module. */
    public static function inChild(string $text, string $code, array $ini = []): PhpResult
    {
        $bytes = base64_encode(self::bytes($text));
        return Php::runCounted("
            use Packed\\Wasm\\{Module, Trap, Wasi};
            \$bytes = base64_decode('$bytes');
            \$module = Module::parse(\$bytes);
            $code
        ", $ini);
    }
}
