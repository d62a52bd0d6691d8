<?php

declare(strict_types=1);

namespace Packed\Tests\Accelerator\Runtime;

use ErrorException;

/**
 * What PHP's tracing JIT gets wrong with no extension loaded. Only that mode goes without these checks.
 * It also corrupts the heap in get_defined_vars(), which sites therefore skip.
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

    /** If a handler replaces a float offset by an int, a trace goes on to read that int's bits as a float. */
    public static function survivesMeddling(ErrorException $warning): bool
    {
        return !self::isOn() || $warning->getMessage() !== 'String offset cast occurred';
    }

    /**
     * When a frameless call throws, as substr() can in `f(g(1, \substr($s, $o)))`, a trace has not yet
     * recorded the frame of g(). PHP takes that of f() for it, and frees arguments that were never sent.
     * Such a site runs only once, and so is never traced. FramelessCallTest shows the fault by itself.
     */
    public static function survivesNestedFramelessCalls(): bool
    {
        return !self::isOn() || PHP_VERSION_ID < 80400;
    }

    /**
     * In `[$x[f()], $y] = false`, a trace warns and then gives $y whatever its temporary held before, which
     * may have been freed. Such a site runs only once too.
     */
    public static function survivesDestructuringFalse(): bool
    {
        return !self::isOn() || PHP_VERSION_ID < 80500;
    }

    /** A site's changed parameter may be in a register, so that a stack trace shows an old value. */
    public static function keepsArguments(array $frame): bool
    {
        return !self::isOn() || !preg_match('/\b(site\d+|run)$|{closure/', $frame['function']);
    }
}
