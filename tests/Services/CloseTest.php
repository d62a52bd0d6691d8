<?php

declare(strict_types=1);

namespace Packed\Tests\Services;

use Packed\{Buffer, Int32Array, Layout, Reader};

final class CloseTest extends FileTestCase
{
    private const CLOSED = '/^Error: .*closed/';

    public function testEveryViewOfEveryKindOfBufferThrows(): void
    {
        $zeros = str_repeat("\0", 128);
        $reader = new Reader();
        $reader->feed($zeros);
        $reader->feed($zeros);
        $buffers = [
            'heap' => new Buffer(128),
            'string' => Buffer::wrap($zeros),
            'read-only file' => Buffer::map($this->file('table', $zeros)),
            'writable file' => Buffer::map("$this->folder/table", true),
            'shared' => Buffer::shared(128),
            'array' => (new Int32Array(32))->buffer(),
            'input' => $reader->array(Int32Array::class, 64)->buffer(),
        ];
        foreach ($buffers as $kind => $buffer) {
            $accesses = Accesses::of($buffer) + [
                'save' => fn () => $buffer->save("$this->folder/copy"),
                'flush' => $buffer->flush(...),
                'isStale' => $buffer->isStale(...),
            ];
            $buffer->window(1, 1)->close();
            $buffer->close();
            self::assertAllClosed($accesses, $kind);
        }
    }

    public function testOwnersThrow(): void
    {
        $layout = Layout::parse('struct Row { int id; };');
        foreach ([0, 3] as $count) {
            [$ints, $rows, $row] = [new Int32Array($count), $layout->newArray($count), $layout->new()];
            array_map(fn ($owner) => $owner->buffer()->close(), [$ints, $rows, $row]);
            self::assertAllClosed([
                'append' => fn () => $ints[] = 1,
                'grow' => fn () => $ints->resize(100),
                'shrink' => fn () => $ints->resize(0),
                'extend' => fn () => $ints->extend([1]),
                'extend by array' => fn () => $ints->extend(new Int32Array(2)),
                'append row' => fn () => $rows[] = ['id' => 1],
                'resize rows' => fn () => $rows->resize(100),
                'field' => fn () => $row->id,
            ] + ($count > 0 ? ['pop' => $ints->pop(...)] : []), "$count elements");
        }
    }

    public function testClosingInTheMiddleOfAnExtension(): void
    {
        $ints = new Int32Array(2);
        $values = function () use ($ints) {
            yield 1;
            $ints->buffer()->close();
            yield 2;
        };
        self::assertAllClosed([fn () => $ints->extend($values())], 'generator');
    }

    public function testAReaderWhoseInputWasClosedThrows(): void
    {
        foreach ([1, 2] as $feeds) {
            $reader = new Reader();
            array_map($reader->feed(...), array_fill(0, $feeds, str_repeat('x', 16)));
            $reader->array(Int32Array::class, 1)->buffer()->close();
            self::assertAllClosed([$reader->uint8(...), fn () => $reader->feed('more')], "$feeds feeds");
        }
    }

    private static function assertAllClosed(array $accesses, string $case): void
    {
        $outcomes = array_map(Accesses::outcome(...), $accesses);
        self::assertSame([], preg_grep(self::CLOSED, $outcomes, PREG_GREP_INVERT), $case);
    }
}
