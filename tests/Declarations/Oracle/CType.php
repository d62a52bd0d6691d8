<?php

declare(strict_types=1);

namespace Packed\Tests\Declarations\Oracle;

/** A generated type: how to declare something of it, and some of the values that it holds. */
final class CType
{
    /**
     * @param string $declarator with %s for the name, as in "(*%s)[3]"
     * @param list<Leaf> $leaves
     * @param list<string> $members the names, if this is a record
     * @param ?string $ffi a C expression for its ffi_type, unless it is a number
     * @param ?string $flexible the name of a last member without a size
     */
    public function __construct(
        public readonly string $specifiers,
        public readonly array $leaves,
        public readonly string $declarator = '%s',
        public readonly array $members = [],
        public readonly bool $isPlainChar = false,
        private readonly ?string $ffi = null,
        public readonly ?string $flexible = null,
    ) {
    }

    public function declare(string $name): string
    {
        return "$this->specifiers " . str_replace('%s', $name, $this->declarator);
    }

    /** Wraps the name in $pattern, such as "%s[3]" or "(*%s)". */
    public function derive(string $pattern, array $leaves, string $ffi): self
    {
        return new self($this->specifiers, $leaves, str_replace('%s', $pattern, $this->declarator), ffi: $ffi);
    }

    /** The same type, known by a tag or a typedef name. */
    public function named(string $specifiers): self
    {
        return new self(
            $specifiers,
            $this->leaves,
            members: $this->members,
            isPlainChar: $this->isPlainChar,
            ffi: $this->ffi,
            flexible: $this->flexible,
        );
    }

    /** Holds only for the types of a plain sample. */
    public function ffi(): string
    {
        return $this->ffi ?? "FFI_NUMBER($this->specifiers)";
    }
}
