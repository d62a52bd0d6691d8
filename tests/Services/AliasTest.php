<?php

declare(strict_types=1);

namespace Packed\Tests\Services;

use Error;
use Packed\{Buffer, Endian, HashIndex, Int16Array, Int32Array, Layout, Npz, StringArray};
use Packed\Tests\Support\AssertsFaults;

/** Two mappings of one file have different addresses for the same bytes. */
final class AliasTest extends FileTestCase
{
    use AssertsFaults;

    private const COUNT = 6000;

    public static function operations(): iterable
    {
        $ints = static fn (Buffer $bytes, int $at, Endian $endian = Endian::Little)
            => Int32Array::view($bytes, $at, self::COUNT, $endian);
        $operations = [
            'copyFrom' => fn ($to, $at, $from, $start) => $ints($to, $at)->copyFrom($ints($from, $start)),
            'copyFrom with gaps' => fn ($to, $at, $from, $start)
                => $ints($to, $at)->window(0, step: 2)->copyFrom($ints($from, $start)->window(0, self::COUNT / 2)),
            'copyFrom in another byte order' => fn ($to, $at, $from, $start)
                => $ints($to, $at)->copyFrom($ints($from, $start, Endian::Big)),
            'copyFrom of another type' => fn ($to, $at, $from, $start)
                => $ints($to, $at)->copyFrom(Int16Array::view($from, $start, self::COUNT)),
            'setBytes' => fn ($to, $at, $from, $start) => $to->setBytes($at, $from->window($start, 20_001)),
        ];
        foreach (['add', 'subtract', 'multiply'] as $method) {
            $operations[$method] = fn ($to, $at, $from, $start) => $ints($to, $at)->$method($ints($from, $start));
        }
        foreach ($operations as $name => $operation) {
            yield $name => [$operation];
        }
    }

    /** @dataProvider operations */
    public function testTheResultIsThatOfCopyingTheOperandFirst(\Closure $operation): void
    {
        $contents = pack('l*', ...range(1, 2 * self::COUNT));
        $path = $this->file('numbers', $contents);
        link($path, "$path.link");
        foreach ([[4, 0], [0, 4], [5000, 8], [8, 5000], [8, 8], [24_000, 0]] as [$at, $start]) {
            $operation($expected = Buffer::fromBytes($contents), $at, Buffer::fromBytes($contents), $start);
            foreach ([[$path, true], [$path, false], ["$path.link", false]] as [$source, $isWritable]) {
                $target = Buffer::map($path, writable: true);
                $target->setBytes(0, $contents);
                $operation($target, $at, Buffer::map($source, $isWritable), $start);

                self::assertTrue($expected->toBytes() === file_get_contents($path), "From $start to $at");
            }
        }
    }

    public function testARecordIsKeptWhenAnotherMappingReplacesIt(): void
    {
        $path = $this->file('points', pack('l*', 1, 2));
        $layout = Layout::parse('struct Point { int x; };');
        [$read, $written] = [$layout->viewArray(Buffer::map($path)), $layout->viewArray(Buffer::map($path, true))];
        [$first, $second] = $read;
        $written[1] = $second;
        $written[1]->x = 3;
        $written[0] = $second;

        self::assertSame([1, 3, pack('l*', 3, 3)], [$first->x, $second->x, file_get_contents($path)]);
    }

    public static function keyMappings(): iterable
    {
        foreach (['read-only' => false, 'writable' => true] as $kind => $isWritable) {
            foreach (['earlier' => true, 'later' => false] as $time => $isEarlier) {
                yield "$kind keys, $time writer" => [$isWritable, $isEarlier, 1];
                yield "$kind keys, $time writer, many writes" => [$isWritable, $isEarlier, 100];
            }
        }
    }

    /** @dataProvider keyMappings */
    public function testAnIndexNoticesWritesThroughAnotherMapping(bool $isWritable, bool $isEarlier, int $writes): void
    {
        $path = $this->file('keys', pack('l*', 10, 20, 30));
        $numbers = Int32Array::view(Buffer::map($path, writable: true));
        $index = HashIndex::build(Int32Array::view(Buffer::map($path, $isWritable), 0, 2));
        $copy = clone $index;
        HashIndex::build(Int32Array::view(Buffer::map($path)));
        $numbers = $isEarlier ? $numbers : Int32Array::view(Buffer::map($path, writable: true));
        foreach ([[2, 40], [0, 10]] as [$harmlessPlace, $value]) {
            for ($i = 0; $i < $writes; $i++) {
                $numbers[$harmlessPlace] = $value;
            }
            self::assertSame([1, null], [$index->find(20), $copy->find(40)]);
        }
        for ($i = 0; $i < $writes; $i++) {
            $numbers[1] = 40;
        }
        foreach ([$index, $copy, clone $index] as $stale) {
            self::assertThrows(Error::class, fn () => $stale->find(40), 'keys were changed');
        }
    }

    public function testAnIndexFromAnArchiveNoticesThemToo(): void
    {
        Npz::save($path = "$this->folder/table.npz", ['names' => HashIndex::build(StringArray::from(['apple']))]);
        $index = Npz::open($path)['names'];
        self::assertSame(0, $index->find('apple'));
        Buffer::map($path, writable: true)->setBytes(strpos(file_get_contents($path), 'apple'), 'lemon');

        self::assertThrows(Error::class, fn () => $index->find('lemon'), 'keys were changed');
    }

    public function testAMappingIsWrittenAfterTheKeysInAnotherAreClosed(): void
    {
        $path = $this->file('keys', pack('l', 10));
        $index = HashIndex::build(Int32Array::view($keys = Buffer::map($path)));
        $numbers = Int32Array::view(Buffer::map($path, writable: true));
        $keys->close();
        $numbers[0] = 40;

        self::assertSame(pack('l', 40), file_get_contents($path));
        self::assertThrows(Error::class, fn () => $index->find(40), 'closed');
    }

    public function testACopyOutlivesItsMapping(): void
    {
        $bytes = Buffer::map($this->file('points', pack('l', 1)), writable: true);
        $points = Layout::parse('struct Point { int x; };')->viewArray($bytes);
        $point = $points[0];
        $points[0] = ['x' => 2];
        $bytes->close();

        self::assertSame(1, $point->x);
    }
}
