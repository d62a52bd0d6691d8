<?php

declare(strict_types=1);

namespace Packed\Tests\Model;

/** The model's way to say that a call throws. */
final class Refusal extends \Exception
{
    public function __construct(public readonly string $class)
    {
    }

    public static function unless(bool $allowed, string $class): void
    {
        if (!$allowed) {
            throw new self($class);
        }
    }

    /** The result, or the class of the exception, of a call of either the model or the extension. */
    public static function outcome(\Closure $call, mixed ...$arguments): mixed
    {
        try {
            return $call(...$arguments);
        } catch (\Throwable $thrown) {
            return $thrown instanceof self ? $thrown->class : $thrown::class;
        }
    }
}
