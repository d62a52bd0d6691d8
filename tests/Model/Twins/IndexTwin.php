<?php

declare(strict_types=1);

namespace Packed\Tests\Model\Twins;

use Packed\HashIndex;
use Packed\Tests\Model\Refusal;

final class IndexTwin extends Twin
{
    private readonly int $keyCount;
    private array $positions = [];

    public function __construct(private readonly ListTwin $keys)
    {
        $this->keyCount = $keys->count();
        foreach (array_filter($keys->toArray(), static fn ($key) => $key !== null) as $position => $key) {
            $this->positions[$key][] = $position;
        }
    }

    public function objectClass(): string
    {
        return HashIndex::class;
    }

    public function verify(): void
    {
        $keys = array_keys($this->positions);
        $this->compare('contents', static fn ($index) => [$index->count(), array_map($index->find(...), $keys)]);
    }

    public function count(): int
    {
        Refusal::unless($this->keys->count() === $this->keyCount, \Error::class);
        return count($this->positions);
    }

    public function find(int|string $key): ?int
    {
        return $this->findAll($key)[0] ?? null;
    }

    public function findAll(int|string $key): array
    {
        $this->count();
        return $this->positions[$key] ?? [];
    }

    /** What comes back from serialize() has keys of its own. */
    public function restored(): self
    {
        $this->count();
        return new self(clone $this->keys);
    }
}
