<?php

declare(strict_types=1);

namespace Packed\Tests\Model\Types;

use Packed\Tests\Model\Refusal;

/** `char name[N]`, or `cstring name[N]` if it ends at a NUL. */
final class Text extends Type
{
    public function __construct(int $size, private bool $endsAtNul)
    {
        parent::__construct($size, ($endsAtNul ? 'cstring' : 'char') . "[$size]");
    }

    public function decode(string $bytes): string
    {
        return $this->endsAtNul ? explode("\0", $bytes)[0] : $bytes;
    }

    public function encode(mixed $value, bool $weak): string
    {
        $converts = $weak && (is_scalar($value) || $value instanceof \Stringable);
        Refusal::unless(is_string($value) || $converts, \TypeError::class);
        $text = (string) $value;
        Refusal::unless(strlen($text) <= $this->size && $this->decode($text) === $text, \ValueError::class);
        return str_pad($text, $this->size, "\0");
    }
}
