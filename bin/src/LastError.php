<?php

declare(strict_types=1);

namespace Packed\Cli;

/** Why a file operation failed. PHP tells that only in the text of its warning. */
final class LastError
{
    private const EPIPE = 32;

    /** The system's own words, such as "Permission denied". */
    public static function reason(): string
    {
        return preg_replace('/^.*(: |errno=\d+ )/s', '', self::message()) ?: 'unknown error';
    }

    public static function isBrokenPipe(): bool
    {
        return str_contains(self::message(), 'errno=' . self::EPIPE . ' ');
    }

    private static function message(): string
    {
        return error_get_last()['message'] ?? '';
    }
}
