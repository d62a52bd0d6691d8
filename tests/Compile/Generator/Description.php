<?php

declare(strict_types=1);

namespace Packed\Tests\Compile\Generator;

use Packed\{Layout, Reader};
use Throwable;
use WeakMap;

/** Values as text, without what may differ: the ids of objects, and what a WeakMap still holds. */
final class Description
{
    /** A trace shows no contents of objects, and a chain of objects is followed only so far. */
    public static function of(mixed $value, int $objectDepth = 3): string
    {
        try {
            return match (true) {
                is_array($value) => self::ofArray($value, $objectDepth),
                !is_object($value) => var_export($value, true),
                $objectDepth === 0, $value instanceof Witness, $value instanceof WeakMap, $value instanceof Layout
                    => $value::class,
                $value instanceof Throwable => $value::class . " {$value->getMessage()} at {$value->getLine()} in "
                    . self::ofTrace($value->getTrace()) . ' after ' . self::of($value->getPrevious(), $objectDepth - 1),
                $value instanceof Reader => "at {$value->position()} before "
                    . ($value->has(4) ? bin2hex($value->peek(4)) : 'the end'),
                method_exists($value, 'toBytes') => bin2hex($value->toBytes()),
                default => $value::class . self::of(array_diff_key((array) $value, ['next' => 0]), $objectDepth - 1),
            };
        } catch (Throwable $thrown) {
            return $thrown->getMessage();
        }
    }

    public static function ofTrace(array $frames): string
    {
        $text = '';
        foreach ($frames as $frame) {
            if ($frame['function'] === 'exercise') {
                break;
            }
            $text .= ($frame['class'] ?? '') . ($frame['type'] ?? '') . $frame['function']
                . self::ofArguments($frame['args'] ?? []) . ':' . ($frame['line'] ?? '') . ' ';
        }
        return $text;
    }

    /** Opcache drops and merges stores to a scalar parameter, and not the same ones in a marked function. */
    private static function ofArguments(array $arguments): string
    {
        $isSteady = fn ($value) => is_string($value) || is_array($value) || is_object($value);
        return self::of(ini_get('opcache.enable_cli') ? array_filter($arguments, $isSteady) : $arguments, 0);
    }

    private static function ofArray(array $values, int $objectDepth): string
    {
        $text = '';
        foreach ($values as $key => $value) {
            $text .= "$key: " . (is_int($value) ? $value : self::of($value, $objectDepth)) . ', ';
        }
        return "[$text]";
    }
}
