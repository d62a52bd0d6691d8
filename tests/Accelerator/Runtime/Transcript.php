<?php

declare(strict_types=1);

namespace Packed\Tests\Accelerator\Runtime;

use Throwable;

/** Turns all that a program can observe into text. */
final class Transcript
{
    /** Prints what happened, with the stack that led to it. */
    public static function event(string $what): void
    {
        echo $what, self::frames(array_slice(debug_backtrace(0), 1)), "\n";
    }

    public static function describe(mixed $value): string
    {
        return match (true) {
            is_array($value) => self::describeArray($value),
            is_string($value) => '"' . rawurlencode($value) . '"',
            is_float($value) && is_nan($value) => 'NAN:' . bin2hex(pack('E', $value)),
            $value instanceof Throwable => self::describeThrowable($value),
            is_object($value) => get_debug_type($value),
            default => var_export($value, true),
        };
    }

    private static function describeBriefly(mixed $value): string
    {
        $text = self::describe($value);
        return strlen($text) > 24 ? substr($text, 0, 12) . '~' . hash('crc32b', $text) : $text;
    }

    private static function describeArray(array $array): string
    {
        $text = '[';
        foreach ($array as $key => $element) {
            $text .= self::describe($key) . ':' . self::describe($element) . ' ';
        }
        $text .= 'at ' . self::describe(key($array));
        if (!array_key_exists(PHP_INT_MAX, $array)) {
            // A negative key shows whether the next one was 0 or not yet chosen.
            $array[-5] = null;
            $array[] = null;
            $text .= ' next ' . array_key_last($array);
        }
        return "$text]";
    }

    private static function describeThrowable(Throwable $thrown): string
    {
        return $thrown::class . ": {$thrown->getMessage()} on line {$thrown->getLine()}"
            . self::frames($thrown->getTrace())
            . ($thrown->getPrevious() ? ' after ' . self::describeThrowable($thrown->getPrevious()) : '');
    }

    /** The frames down to the runner's, which are always the same. */
    private static function frames(array $frames): string
    {
        $text = '';
        foreach ($frames as $frame) {
            if (($frame['class'] ?? '') === Runner::class) {
                break;
            }
            $arguments = TracingJit::keepsArguments($frame) ? $frame['args'] ?? [] : [];
            $arguments = implode(', ', array_map(self::describeBriefly(...), $arguments));
            $text .= "\n  in {$frame['function']}($arguments) " . basename($frame['file'] ?? '') . ':';
            $text .= $frame['line'] ?? '';
        }
        return $text;
    }
}
