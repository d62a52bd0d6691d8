<?php

declare(strict_types=1);

namespace Packed\Tests\Bulk;

use Packed\BoundsException;
use Packed\Buffer;
use Packed\Endian;
use Packed\Int16Array;
use Packed\Layout;
use Packed\Tests\Support\AssertsFaults;
use Packed\Tests\Support\Dice;
use Packed\Tests\Support\ScalarType;
use PHPUnit\Framework\TestCase;

/** @group arm64 */
final class RecordsTest extends TestCase
{
    use AssertsFaults;

    private const ROW = 'struct Row { uint16_t id; int low : 3; unsigned high : 5; bool on; char name[2]; };';

    /** @dataProvider \Packed\Tests\Support\ScalarType::allInBothOrders */
    public function testColumnTakeAndSortBy(ScalarType $type, Endian $endian): void
    {
        $inputs = new Inputs(Dice::named("$type->name $endian->name"));
        $layout = $type->record($endian);
        foreach ([0, 1, 2, 70, 300] as $count) {
            $stride = $layout->size + $inputs->dice->between(0, 2);
            $place = new Place($type, 1 + 2 * $type->width, $count, $stride, $endian);
            $values = $inputs->values($type, $count);
            $bytes = '';
            for ($i = 0; $i < $count; $i++) {
                $bytes .= str_repeat(chr($i & 255), $stride);
            }
            $bytes = $place->write($bytes, $values);
            $buffer = Buffer::fromBytes($bytes);
            $records = $layout->viewArray($buffer, 0, $count, $stride);
            $column = $records->column('list[1]');
            self::assertSame(serialize($values), serialize($column->toArray()));

            $ranks = Numbers::ranks($type, $values);
            asort($ranks);
            $order = array_keys($ranks);
            [$taken, $sorted] = ['', ''];
            foreach ($order as $to => $from) {
                $record = substr($bytes, $from * $stride, $layout->size);
                $taken .= $record;
                // What lies between the records stays where it is.
                $sorted .= $record . substr($bytes, $to * $stride + $layout->size, $stride - $layout->size);
            }
            self::assertSame($taken, $records->take(Int16Array::from($order))->toBytes());
            $records->sortBy('list[1]');
            self::assertSame($sorted, $buffer->toBytes());
            $column->fill(1);
            self::assertSame($place->write($sorted, array_fill(0, $count, 1)), $buffer->toBytes());
        }
    }

    public function testSortByBitFieldsAndBoolsIsStable(): void
    {
        $dice = Dice::named('bit-fields');
        foreach (Endian::cases() as $endian) {
            $records = Layout::parse(self::ROW, $endian)->newArray();
            for ($id = 0; $id < 200; $id++) {
                [$low, $high] = [$dice->between(-4, 3), $dice->between(0, 31)];
                $records[] = ['id' => $id, 'low' => $low, 'high' => $high, 'on' => $dice->chance(50)];
            }
            $rows = $records->toArray();
            foreach (['low', 'high', 'on'] as $field) {
                usort($rows, static fn ($a, $b) => $a[$field] <=> $b[$field]);
                $records->sortBy($field);
                self::assertSame($rows, $records->toArray());
            }
        }
    }

    public function testSortByNeedsOneCopyAndTheIndexes(): void
    {
        $layout = Layout::parse(self::ROW);
        $records = $layout->newArray(50000);
        memory_reset_peak_usage();
        $before = memory_get_usage();
        $records->sortBy('id');
        self::assertLessThanOrEqual(50000 * ($layout->size + 4) + 16384, memory_get_peak_usage() - $before);
    }

    public function testFaults(): void
    {
        $layout = Layout::parse(self::ROW);
        $records = $layout->newArray(3);
        foreach (['low', 'on', 'name'] as $field) {
            self::assertThrows(\TypeError::class, static fn () => $records->column($field), 'a number', $field);
        }
        self::assertThrows(\TypeError::class, static fn () => $records->sortBy('name'), 'a number', 'name');
        self::assertThrows(\Error::class, static fn () => $records->column('absent'), 'absent');
        self::assertThrows(BoundsException::class, static fn () => $records->take(Int16Array::from([3])), 'Index 3');

        $readOnly = $layout->viewArray($records->toBytes());
        self::assertThrows(\Error::class, static fn () => $readOnly->sortBy('id'), 'read-only');
        self::assertThrows(\Error::class, static fn () => $readOnly->column('id')->sort(), 'read-only');

        [$window, $column] = [$records->window(1), $records->column('id')];
        $records->resize(2);
        self::assertThrows(BoundsException::class, $column->sum(...), 'gone');
        self::assertThrows(BoundsException::class, static fn () => $window->sortBy('id'), 'gone');
        self::assertThrows(BoundsException::class, static fn () => $window->take(new Int16Array(1)), 'gone');
    }
}
