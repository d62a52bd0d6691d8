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
     */
    public function __construct(
        public readonly string $specifiers,
        public readonly array $leaves,
        public readonly string $declarator = '%s',
        public readonly array $members = [],
        public readonly bool $isPlainChar = false,
    ) {
    }

    public function declare(string $name): string
    {
        return "$this->specifiers " . str_replace('%s', $name, $this->declarator);
    }

    /** Wraps the name in $pattern, such as "%s[3]" or "(*%s)". */
    public function derive(string $pattern, array $leaves): self
    {
        return new self($this->specifiers, $leaves, str_replace('%s', $pattern, $this->declarator));
    }

    /** The same type, known by a tag or a typedef name. */
    public function named(string $specifiers): self
    {
        return new self($specifiers, $this->leaves, '%s', $this->members, $this->isPlainChar);
    }
}
