<?php

declare(strict_types=1);

namespace Packed\Tests\Model\Twins;

final class IteratorTwin extends Twin
{
    private int $position = 0;

    public function __construct(private readonly View $view)
    {
    }

    public function objectClass(): string
    {
        return \InternalIterator::class;
    }

    public function verify(): void
    {
        $this->compare('valid() and key()', static fn ($iterator) => [$iterator->valid(), $iterator->key()]);
    }

    public function valid(): bool
    {
        return $this->position < $this->view->count();
    }

    public function key(): int|string|null
    {
        return $this->view instanceof Sequence ? $this->position : $this->view->keys()[$this->position] ?? null;
    }

    public function current(): mixed
    {
        return $this->valid() ? $this->view->get($this->key()) : null;
    }

    public function next(): void
    {
        $this->position++;
    }

    public function rewind(): void
    {
        $this->position = 0;
    }
}
