<?php

declare(strict_types=1);

namespace Packed\Cli;

use ReflectionExtension;

use function Packed\Internal\accelerator_status;

/** What the packed extension says about itself. */
final class Extension
{
    private function __construct()
    {
    }

    /** @throws Failure if it is not loaded */
    public static function loaded(): self
    {
        if (!extension_loaded('packed')) {
            $ini = php_ini_loaded_file() ?: 'php.ini';
            throw new Failure("the packed extension is not loaded; install it and add extension=packed to $ini");
        }
        return new self();
    }

    public function version(): string
    {
        return (string) phpversion('packed');
    }

    /** "enabled", or "disabled" and the reason. */
    public function acceleratorStatus(): string
    {
        return accelerator_status();
    }

    /** The same for the compiler, as `php --ri packed` gives it. */
    public function compilerStatus(): string
    {
        ob_start();
        (new ReflectionExtension('packed'))->info();
        return preg_match('/^Compiler => (.+)$/m', (string) ob_get_clean(), $match) === 1 ? $match[1] : 'missing';
    }
}
