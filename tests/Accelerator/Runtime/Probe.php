<?php

declare(strict_types=1);

namespace Packed\Tests\Accelerator\Runtime;

use ArrayAccess;
use Fiber;

/** A site's arguments, and side effects for it to have. */
final class Probe implements ArrayAccess
{
    public const BYTES = "\x80\x01\xfe\x7f constant bytes \0\0";
    public const TWO = 2;

    public static $shared;

    public $x;
    public $nothing;
    public int $typed = 0;
    public array $list;

    private array $retired = [];

    public function __construct(public $s, public $o, public $v, public $f, public int $k)
    {
        $this->list = ['s' => $s];
        self::$shared = $s;
    }

    public function say($value, ...$others)
    {
        echo 'said ', Transcript::describe($others ? [$value, $others] : $value), "\n";
        return $value;
    }

    public function change(&$value)
    {
        return $value = is_array($value) ? [...$value, 'changed'] : [$value];
    }

    /** Replaces the arguments, which a site that took them by reference sees at once. */
    public function meddle($result = null)
    {
        // PHP's own frameless substr() goes on using a string that an error handler has freed.
        if (PHP_VERSION_ID >= 80400) {
            $this->retired[] = [$this->s, $this->o];
        }
        [$this->s, $this->o, $this->v, $this->f] = [str_repeat('meddled', $this->k), 1, 77, str_repeat('C', $this->k)];
        return $result;
    }

    public function pause($result)
    {
        if (Fiber::getCurrent()) {
            Fiber::suspend();
        }
        return $result;
    }

    public function isTraced(): bool
    {
        return TracingJit::isOn();
    }

    public function noisy($value): Noisy
    {
        return new Noisy($value);
    }

    /** An equal string that is not interned, at an address that is soon used again. */
    public function copy(string $text): string
    {
        return strrev(strrev($text));
    }

    public function __get(string $name)
    {
        Transcript::event("get $name");
        return $name === 'magic' ? $this->s : null;
    }

    public function __set(string $name, $value): void
    {
        Transcript::event("set $name");
    }

    public function offsetExists(mixed $offset): bool
    {
        Transcript::event('exists');
        return false;
    }

    public function offsetGet(mixed $offset): mixed
    {
        Transcript::event('read');
        return $this->s;
    }

    public function offsetSet(mixed $offset, mixed $value): void
    {
        Transcript::event('write');
    }

    public function offsetUnset(mixed $offset): void
    {
        Transcript::event('unset');
    }
}
