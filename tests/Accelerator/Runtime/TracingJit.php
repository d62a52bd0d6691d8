<?php

declare(strict_types=1);

namespace Packed\Tests\Accelerator\Runtime;

use ErrorException;

/**
 * What PHP's tracing JIT gets wrong with no extension loaded. Only that mode goes without these checks.
 * It also corrupts the heap in get_defined_vars(), which sites therefore skip, and on PHP 8.5 when an
 * argument of `new` throws, which is why no site stands there.
 */
final class TracingJit
{
    public static function isOn(): bool
    {
        return ini_get('opcache.enable_cli') && ini_get('opcache.jit') === 'tracing';
    }

    /** It crashes if a handler throws on an undefined argument, or on a notice about references. */
    public static function survivesThrowing(ErrorException $warning): bool
    {
        return !self::isOn()
            || ($warning->getSeverity() !== E_NOTICE && !str_starts_with($warning->getMessage(), 'Undefined variable'));
    }

    /** A site's changed parameter may be in a register, so that a stack trace shows an old value. */
    public static function keepsArguments(array $frame): bool
    {
        return !self::isOn() || !preg_match('/^(site\d+|run)$|{closure/', $frame['function']);
    }
}
