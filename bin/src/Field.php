<?php

declare(strict_types=1);

namespace Packed\Cli;

/** One entry of Layout::fields(), with its type taken apart. */
final class Field
{
    /** The type without its dimensions and byte order: "uint16", "cstring", "struct Point". */
    public readonly string $element;

    /** @var list<?int> outermost first; null where flexible. The length of a string is not among them. */
    public readonly array $dimensions;

    public function __construct(
        public readonly string $name,
        public readonly string $type,
        public readonly int $offset,
        public readonly int $size,
        public readonly ?int $bitOffset,
        public readonly ?int $bitWidth,
    ) {
        $parts = explode('[', $type);
        $this->element = (string) preg_replace('/^(\w+)_[bl]e$/', '$1', array_shift($parts));
        if ($this->holdsText()) {
            array_pop($parts);
        }
        $this->dimensions = array_map(static fn (string $part): ?int => $part === ']' ? null : (int) $part, $parts);
    }

    public function holdsRecords(): bool
    {
        return preg_match('/^(struct|union)\b/', $this->element) === 1;
    }

    public function holdsText(): bool
    {
        return in_array($this->element, ['char', 'cstring', 'sstring'], true);
    }

    /** Whether an array of its elements is a typed array. */
    public function hasTypedArray(): bool
    {
        return preg_match('/^(u?int|float)(?!48)\d+$/', $this->element) === 1;
    }

    public function typedArrayClass(): string
    {
        return '\Packed\\' . ucfirst($this->element) . 'Array';
    }

    /** PHP's type for one element, unless that is a record. */
    public function scalarType(): string
    {
        return match (true) {
            $this->holdsText() => 'string',
            $this->element === 'bool' => 'bool',
            default => str_starts_with($this->element, 'float') ? 'float' : 'int',
        };
    }

    public function isFlexible(): bool
    {
        return str_contains($this->type, '[]');
    }

    /** What C writes after the name of a bit-field. */
    public function suffix(): string
    {
        return $this->bitWidth === null ? '' : ":$this->bitWidth";
    }

    public function bits(): Range
    {
        return new Range($this->offset * 8 + $this->bitOffset, $this->bitWidth ?? $this->size * 8);
    }
}
