<?php

// phpcs:disable PSR1.Methods.CamelCapsMethodName

declare(strict_types=1);

namespace Packed\Tests\Compile\Generator;

/** Serves files to PHP's default autoloader, which includes them in the scope of the function that it serves. */
final class Intruder
{
    /** Each variable keeps its type, as opcache counts on that. */
    private const CODE = '<?php
        is_string($s ?? 0) && $s = str_repeat("intruded ", 4);
        is_int($i ?? null) && $i ^= 1;
        is_array($list ?? 0) && $list = range(20, 29);
        is_object($rows ?? 0) && $rows = clone $rows;';

    public mixed $context;
    private string $rest = self::CODE;

    /** A name for spl_autoload() that has not been included yet. */
    public static function next(): string
    {
        static $count = 0;
        if ($count === 0) {
            stream_wrapper_register('intruder', self::class);
        }
        return 'intruder://' . $count++;
    }

    public function stream_open(): bool
    {
        return true;
    }

    public function stream_read(int $length): string
    {
        [$read, $this->rest] = [substr($this->rest, 0, $length), substr($this->rest, $length)];
        return $read;
    }

    public function stream_eof(): bool
    {
        return $this->rest === '';
    }

    public function stream_stat(): array
    {
        return [];
    }

    public function stream_set_option(): bool
    {
        return false;
    }
}
