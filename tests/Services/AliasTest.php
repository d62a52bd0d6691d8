<?php

declare(strict_types=1);

namespace Packed\Tests\Services;

use Packed\{Buffer, Endian, Int16Array, Int32Array, Layout};

/** Two mappings of one file have different addresses for the same bytes. */
final class AliasTest extends FileTestCase
{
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
