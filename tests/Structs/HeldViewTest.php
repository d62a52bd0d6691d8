<?php

declare(strict_types=1);

namespace Packed\Tests\Structs;

use Packed\{BoundsException, Buffer, Layout, StructArray};
use Packed\Tests\Support\{AssertsFaults, Dice, Meddler};
use PHPUnit\Framework\TestCase;

/** What a view shows once the place that it was read from is assigned, moved or dropped. */
final class HeldViewTest extends TestCase
{
    use AssertsFaults;

    private const ROW = 'struct Row { int id; struct { int x; } at; int pair[2]; cstring name[4]; };';

    public function testAnInsertionSortSorts(): void
    {
        $rows = self::rows(3, 1, 2);
        for ($i = 1; $i < count($rows); $i++) {
            $held = $rows[$i];
            for ($j = $i; $j > 0 && $rows[$j - 1]->id > $held->id; $j--) {
                $rows[$j] = $rows[$j - 1];
            }
            $rows[$j] = $held;
        }

        self::assertSame(self::rows(1, 2, 3)->toArray(), $rows->toArray());
    }

    public function testRecordsCanBeSortedAsAListAndWrittenBack(): void
    {
        $rows = self::rows(...range(5000, 1));
        $list = iterator_to_array($rows);
        usort($list, static fn ($left, $right) => $left->at->x <=> $right->at->x);
        foreach ($list as $index => $row) {
            $rows[$index] = $row;
        }

        self::assertSame(range(1, 5000), $rows->column('id')->toArray());
    }

    /** With few views, which are searched one by one, and with many, which are filed. */
    public function testRandomProgramsDoWhatTheyDoToAnArrayOfObjects(): void
    {
        foreach ([3, 12, 300] as $heldCount) {
            $dice = new Dice($heldCount);
            $rows = self::rows(...range(1, 40));
            $plain = array_map(self::plainCopy(...), $rows->toArray());
            $held = $plainHeld = [];
            for ($step = 100; $step < 6000; $step++) {
                [$i, $j, $slot] = [$dice->between(0, 39), $dice->between(0, 39), $dice->between(1, $heldCount)];
                $action = $dice->between(0, 9);
                self::act($action, $rows, $held, $i, $j, $slot, $step);
                self::act($action, $plain, $plainHeld, $i, $j, $slot, $step);
                if ($step % 20 === 0) {
                    self::assertSame(json_encode([$plain, $plainHeld]), json_encode([$rows, $held]), "step $step");
                }
            }
        }
    }

    public function testViewsOfOneOldRecordStillShareIt(): void
    {
        $rows = self::rows(1);
        [$row, $again, $at, $pair] = [$rows[0], $rows[0], $rows[0]->at, $rows[0]->pair];
        $rows[0] = ['id' => 9];
        [$again->id, $at->x, $pair[0]] = [2, 3, 4];

        self::assertSame([2, 3, [4, 1]], [$row->id, $row->at->x, $row->pair->toArray()]);
        self::assertSame([9, 0, [0, 0]], [$rows[0]->id, $rows[0]->at->x, $rows[0]->pair->toArray()]);
    }

    public function testARecordSeesItsOnlyFieldReplaced(): void
    {
        $outer = Layout::parse('struct Outer { struct { int grid[1][1]; } inner; };')->newArray(1)[0];
        [$inner, $grid, $line] = [$outer->inner, $outer->inner->grid, $outer->inner->grid[0]];
        $grid[0] = [1];
        $inner->grid = [[2]];
        $outer->inner = ['grid' => [[3]]];

        self::assertSame([0, 1, 2, 3], [$line[0], $grid[0][0], $inner->grid[0][0], $outer->inner->grid[0][0]]);
    }

    public function testAssigningAViewToItsOwnPlaceChangesNothing(): void
    {
        $rows = self::rows(1);
        [$row, $other, $pair] = [$rows[0], $rows[0], $rows[0]->pair];
        $rows->window(0)[0] = $row;
        $row->pair = $pair;
        [$other->id, $pair[0]] = [7, 8];

        self::assertSame([7, 8], [$rows[0]->id, $rows[0]->pair[0]]);
    }

    public function testAnAssignmentThatFailsLeavesViewsInPlace(): void
    {
        $rows = self::rows(1);
        $row = $rows[0];
        self::assertThrows(\TypeError::class, fn () => $rows[0] = ['id' => 5, 'at' => null]);
        $row->id = 7;

        self::assertSame(7, $rows[0]->id);
    }

    public function testWhatStandsForBytesStaysLive(): void
    {
        $rows = self::rows(1);
        $overlay = Layout::parse('struct Other { struct { int number; } first; };')->view($rows->buffer())->first;
        [$column, $window, $bytes] = [$rows->column('id'), $rows->window(0), $rows[0]->buffer()];
        [$part, $viewed] = [$rows[0]->pair->window(0), $rows->layout()->view($rows->buffer())];
        $rows[0] = ['id' => 9, 'pair' => [9]];

        self::assertSame(
            [9, 9, 9, 9, 9, 9],
            [$column[0], $window[0]->id, $bytes->int32(0), $part[0], $viewed->id, $overlay->number],
        );
    }

    public function testAnotherMemberOfAUnionStaysLive(): void
    {
        $word = Layout::parse('union Word { uint8_t bytes[4], half[2]; uint16_t pair[2]; };')->new();
        [$bytes, $half, $pair] = [$word->bytes, $word->half, $word->pair];
        $word->bytes = [1, 1];

        self::assertSame([0, 1, 257], [$bytes[0], $half[0], $pair[0]]);
    }

    public function testFlexibleMembersKeepAllTheirElements(): void
    {
        $layout = Layout::parse('struct Run { uint8_t size, data[] __attribute__((counted_by(size))); };
            struct Message { uint8_t kind; struct Run run; };');
        $message = $layout->view(Buffer::fromBytes("\0\3abc..."));
        $data = $message->run->data;
        $message->run->size = 2;
        $message->run->data = [1, 2];
        $run = $message->run;
        $message->run = ['data' => [5, 6, 7, 8]];

        self::assertSame(['abc', "\2\1\2"], [$data->toBytes(), $run->toBytes()]);
        self::assertSame([5, 6, 7, 8], $message->run->data->toArray());
    }

    public function testADroppedRecordNeverShowsALaterOne(): void
    {
        $stack = self::rows(1, 2);
        [$bottom, $top] = $stack;
        $stack->resize(1);
        $stack[] = ['id' => 9];

        self::assertSame(1, $bottom->id);
        self::assertThrows(BoundsException::class, fn () => $top->id, 'dropped');
    }

    public function testAWriteGoesWithItsViewIfTheRecordIsReplacedMeanwhile(): void
    {
        $rows = self::rows(1, 2);
        $row = $rows[1];
        $name = new Meddler('new', fn () => $rows[1] = ['name' => 'own']);
        // Without strict_types, so that the object is converted.
        eval('$row->name = $name;');

        self::assertSame([2, 'new', 'own'], [$row->id, $row->name, $rows[1]->name]);
    }

    public function testADestructorThatAReplacementSetsOffSeesItFinished(): void
    {
        $rows = self::rows(1);
        $row = $rows[0];
        $notes = new \WeakMap();
        $notes[$row->at] = new class ($rows) {
            public function __construct(private StructArray $rows)
            {
            }

            public function __destruct()
            {
                $this->rows->resize(100_000);
                $this->rows[0] = ['id' => $this->rows[0]->id + 1];
            }
        };
        $rows[0] = ['id' => 5];

        self::assertSame([1, 6], [$row->id, $rows[0]->id]);
    }

    /** This would take minutes if each write looked at each view. */
    public function testAWritePassesTheViewsOfANeighbourAtOnce(): void
    {
        $rows = self::rows(1, 2);
        $held = array_map(static fn () => $rows[0], range(1, 100_000));
        for ($i = 0; $i < 200_000; $i++) {
            $rows[1] = ['id' => $i];
            $rows[0]->pair = [$i, 0];
        }
        $rows[0] = ['id' => 3];

        self::assertSame([1, 199_999, 1], [$held[0]->id, $held[500]->pair[0], end($held)->id]);
    }

    private static function act(int $action, &$rows, array &$held, int $i, int $j, int $slot, int $number): void
    {
        $isPlain = is_array($rows);
        $copy = static fn ($value) => $isPlain ? self::plainCopy($value) : $value;
        $view = $held[$slot] ?? null;
        match (true) {
            $action <= 1 => $held[$slot] = $rows[$i],
            $action === 2 => $held[$slot] = $rows[$i]->at,
            $action === 3 && isset($view->at) => $held[$j % $slot] = $view->at,
            $action === 4 && $i !== $j => $rows[$i] = $copy($rows[$j]),
            $action === 5 => $rows[$i]->at = $copy(['x' => $number]),
            $action === 6 && isset($view->at) => $view->id = $view->at->x = $number,
            $action === 6 && $view !== null => $view->x = $number,
            $action === 7 => $isPlain ? [$rows[$i], $rows[$j]] = [$rows[$j], $rows[$i]] : $rows->swap($i, $j),
            $action === 8 && $i === 0 => $isPlain
                ? usort($rows, static fn ($left, $right) => $left->id <=> $right->id)
                : $rows->sortBy('id'),
            default => $rows[$i]->id = $number % 97,
        };
    }

    private static function plainCopy(mixed $value): object
    {
        return json_decode(json_encode($value));
    }

    private static function rows(int ...$ids): StructArray
    {
        $rows = Layout::parse(self::ROW)->newArray();
        foreach ($ids as $id) {
            $rows[] = ['id' => $id, 'at' => ['x' => 10 * $id], 'pair' => [-$id, $id]];
        }
        return $rows;
    }
}
