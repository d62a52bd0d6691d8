<?php

declare(strict_types=1);

namespace Packed\Tests\Model;

use Packed\Tests\Model\Twins\ArrayTwin;
use Packed\Tests\Model\Twins\BufferTwin;
use Packed\Tests\Model\Twins\ColumnTwin;
use Packed\Tests\Model\Twins\FieldArrayTwin;
use Packed\Tests\Model\Twins\FlexibleTwin;
use Packed\Tests\Model\Twins\IndexTwin;
use Packed\Tests\Model\Twins\IteratorTwin;
use Packed\Tests\Model\Twins\MapTwin;
use Packed\Tests\Model\Twins\ReaderTwin;
use Packed\Tests\Model\Twins\RecordsTwin;
use Packed\Tests\Model\Twins\Sequence;
use Packed\Tests\Model\Twins\Storage;
use Packed\Tests\Model\Twins\StringsTwin;
use Packed\Tests\Model\Twins\StructTwin;
use Packed\Tests\Model\Twins\Twin;
use Packed\Tests\Model\Twins\View;
use Packed\Tests\Model\Twins\WriterTwin;
use Packed\Tests\Support\Dice;

/** The live objects. Each kind has its own shelf, so that none crowds the others out. */
final class Pool
{
    private const ROOM = [
        ArrayTwin::class => 14, BufferTwin::class => 6, RecordsTwin::class => 6, StructTwin::class => 5,
        FlexibleTwin::class => 2, FieldArrayTwin::class => 2, ReaderTwin::class => 4, WriterTwin::class => 2,
        IteratorTwin::class => 3, ColumnTwin::class => 4, StringsTwin::class => 2, IndexTwin::class => 3,
        MapTwin::class => 2,
    ];

    private array $shelves = [];
    /** The classes that pick() draws from, each as often as it has room. */
    private array $candidates = [];

    public function __construct(private readonly Dice $dice)
    {
    }

    public function add(Twin $twin): void
    {
        $slot = $this->dice->between(1, self::ROOM[$twin::class]);
        $occupant = $this->shelves[$twin::class][$slot] ?? null;
        // Owners stay longer, so that they are still there to be resized under their views.
        if ($occupant instanceof Sequence && $occupant->isResizable() && !$occupant->storage->isClosed) {
            $slot = $this->dice->between(1, self::ROOM[$twin::class]);
            $occupant = $this->shelves[$twin::class][$slot] ?? null;
        }
        if ($occupant) {
            $this->drop($occupant);
        }
        $this->shelves[$twin::class][$slot] = $twin;
    }

    public function drop(Twin $twin): void
    {
        $twin->object = null;
        $this->shelves[$twin::class] = array_filter($this->shelves[$twin::class], static fn ($kept) => $kept !== $twin);
    }

    /** @param string $type a class, or several joined by `|` */
    public function pick(string $type): ?Twin
    {
        $class = $this->dice->pick($this->candidates[$type] ??= self::classesOf($type));
        return $this->shelves[$class][$this->dice->between(1, self::ROOM[$class])] ?? null;
    }

    /** @return list<Twin> */
    public function all(): array
    {
        return array_merge(...array_values($this->shelves));
    }

    /** @return list<View> */
    public function viewsOf(Storage $storage): array
    {
        return array_values(array_filter(
            $this->all(),
            static fn (Twin $twin) => $twin instanceof View && $twin->storage === $storage,
        ));
    }

    private static function classesOf(string $type): array
    {
        $classes = [];
        foreach (self::ROOM as $class => $room) {
            if (array_filter(explode('|', $type), static fn ($wanted) => is_a($class, $wanted, true))) {
                array_push($classes, ...array_fill(0, $room, $class));
            }
        }
        return $classes;
    }
}
