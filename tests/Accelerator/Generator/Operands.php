<?php

declare(strict_types=1);

namespace Packed\Tests\Accelerator\Generator;

use Packed\Tests\Support\Dice;

/**
 * Writes names and arguments. A site has the string $s, the offset $o, the number $v, the run-time
 * format $f, the small int $k and a Runtime\Probe $p.
 */
final class Operands
{
    private const STRINGS = [
        '$p->s', '$p->s', '$p?->s', '$p->list["s"]', '$p::$shared', '$p->magic', '$p["s"]', '$p->say($s)', '$missing',
        '$p->missing', '$p->noisy($s)', '($s .= "z")', '$s . $s', '"{$s}!"', '\strval($s)', '@$missing', '$p->s ?? ""',
        '"0123456789abcdefghij"', '"\xff\xfe"', '""', 'null', '12345678', '[]', '$p::BYTES', '$p->pause($s)', '$o',
        '$p->meddle($s)', '${"s"}', '(fn () => $s)()', '($k ? $s : "abc")', 'match ($k) { 0 => "ab", default => $s }',
        '$this', '$_GET', '$_GET["s"]',
    ];

    private const OFFSETS = [
        '$o++', '++$o', '$o += 2', '$o--', '$p->o', '$p->o + 1', '$p->k++', '$p->say($o)', '$p->meddle($o)', '$missing',
        '$missing + 1', '-1', '-4', '-$o', '$o - 3', '$o * 2', '$o + $o', '$o + 1 + $k', '$o + 0.5', '$o << 1', '1000',
        '"2"', '1.0', 'null', 'true', 'PHP_INT_MAX', '9223372036854775807', '$o + 9223372036854775807', '$s', '$p::TWO',
        '$o + 2147483648', '\strlen($s) - 4', '\strlen($s)', '\strlen($s = "changed on the way")', '$p->pause($o)',
        '$p->noisy($o)', '$p->magic', '$o - 2147483647', '$k + $o - 1', '$v', '$v + $o', '$o + $v + 1', '$this',
    ];

    // No float literals: after one, PHP 8.2's tracing JIT can pass a wrong value for the next argument.
    private const NUMBERS = [
        '$v++', '$v = 3', '$p->say($v)', '$p->meddle($v)', '$p->noisy($v)', '$missing', '$s', '"12"', '"1e3x"', 'null',
        'true', '[]', '$v / 7', '$v * $v', '$k - 0.5', 'PHP_INT_MIN', '$p', '$p->pause($v)',
    ];

    public function __construct(private readonly Dice $dice)
    {
    }

    public function call(string $function, string ...$arguments): string
    {
        $name = $this->dice->mostly([$function], ["\\$function", "\\$function", strtoupper($function)], 20);
        return "$name(" . implode(', ', $arguments) . ')';
    }

    public function string(): string
    {
        return $this->dice->mostly(['$s'], self::STRINGS, 20);
    }

    public function offset(): string
    {
        return $this->dice->mostly(['$o', '$o', '$o', '$o + 2', '1 + $o', '$o + $k', '0', '3'], self::OFFSETS, 20);
    }

    public function number(): string
    {
        return $this->dice->mostly(['$v', '$v', '$v', '$o', '$k + 250', '258', '-2'], self::NUMBERS);
    }

    /** A substr() call, usually of the size that is needed. */
    public function substring(int $size): string
    {
        $odd = [$size - 1, $size + 1, 0, -1, -$size, 'null', '$k', '$o', "'$size'", "\$p->say($size)", 'PHP_INT_MAX'];
        $length = $this->dice->chance(85) ? [(string) $this->dice->mostly([$size], $odd, 20)] : [];
        return $this->call('substr', $this->string(), $this->offset(), ...$length);
    }

    public function format(Format $format): string
    {
        $literal = self::literal($format->text);
        $odd = ["\$p->say($literal)", "\$p->noisy($literal)", "$literal . ''", "\$p->copy($literal)", '$f', '$f', '$o'];
        return $this->dice->mostly([$literal], $odd, 10);
    }

    public static function literal(int|string $value): string
    {
        return is_int($value) ? (string) $value : '"' . addcslashes($value, "\0..\37\"\$\\\177..\377") . '"';
    }
}
