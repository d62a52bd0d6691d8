<?php

declare(strict_types=1);

namespace Packed\Cli;

use ReflectionExtension;

/** What the packed extension says about itself. */
final class Extension
{
    private function __construct(private readonly ReflectionExtension $reflection)
    {
    }

    /** @throws Failure if it is not loaded */
    public static function loaded(): self
    {
        if (!extension_loaded('packed')) {
            $ini = php_ini_loaded_file() ?: 'php.ini';
            throw new Failure("the packed extension is not loaded; install it and add extension=packed to $ini");
        }
        return new self(new ReflectionExtension('packed'));
    }

    public function version(): string
    {
        return (string) $this->reflection->getVersion();
    }

    /** The "Accelerator" row of phpinfo(): "enabled", or "disabled" and the reason. */
    public function acceleratorStatus(): string
    {
        ob_start();
        $this->reflection->info();
        return preg_match('/^Accelerator => (.+)$/m', (string) ob_get_clean(), $match) === 1 ? $match[1] : 'disabled';
    }
}
