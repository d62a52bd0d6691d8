<?php

declare(strict_types=1);

namespace Packed\Cli;

final class Text
{
    /** Spells as \xNN the bytes that a terminal would act on or hide, and those that are not UTF-8. */
    public static function safe(string $text): string
    {
        $unsafe = preg_match('//u', $text) === 1 ? '/[\p{Cc}\p{Cf}\p{Zl}\p{Zp}]/u' : '/[^\x20-\x7e]/';
        return self::escape($unsafe, $text);
    }

    /** As safe(), but stripcslashes() gives the bytes back, and a space at either end can be seen. */
    public static function reversible(string $bytes): string
    {
        return self::escape('/^ | $/D', self::safe(str_replace('\\', '\\\\', $bytes)));
    }

    /** Spells as \xNN whatever the pattern matches. */
    public static function escape(string $pattern, string $text): string
    {
        return (string) preg_replace_callback(
            $pattern,
            static fn (array $match): string => '\x' . implode('\x', str_split(bin2hex($match[0]), 2)),
            $text,
        );
    }

    /** "1 file", "2 files". */
    public static function count(int $count, string $noun): string
    {
        return $count === 1 ? "1 $noun" : "$count {$noun}s";
    }
}
