<?php

declare(strict_types=1);

namespace Packed\Tests\Streams;

use Packed\BoundsException;
use Packed\Buffer;
use Packed\DecodeException;
use Packed\Endian;
use Packed\EndOfDataException;
use Packed\Int16Array;
use Packed\Layout;
use Packed\LengthError;
use Packed\Reader;
use Packed\Tests\Support\AssertsFaults;
use Packed\Tests\Support\Layouts;
use PHPUnit\Framework\TestCase;

final class ReaderTest extends TestCase
{
    use AssertsFaults;

    private const NAME = 'struct Name { uint32_t size; char text[] __attribute__((counted_by(size))); };';

    public function testAFailedReadMovesNothingAndSaysWhatIsMissing(): void
    {
        $reads = [
            [1, 'uint32'], [5, 'float64'], [2, 'int', 5], [1, 'varuint'], [2, 'bits', 33], [7, 'bytes', 10],
            [1, 'peek', 4], [1, 'until', "\0"], [3, 'window', 6], [4, 'skip', 7], [4, 'align', 8],
            [1, 'struct', Layouts::point()], [5, 'structs', Layouts::point(), 2], [1, 'array', Int16Array::class, 2],
            [PHP_INT_MAX - 3, 'bytes', PHP_INT_MAX], [PHP_INT_MAX - 3, 'skip', PHP_INT_MAX],
            [PHP_INT_MAX - 3, 'array', Int16Array::class, PHP_INT_MAX],
        ];
        foreach ($reads as $read) {
            foreach ([new Reader("a\x81\x82\x83"), Reader::fromStream(ScriptedStream::open(["a\x81\x82\x83"]))] as $r) {
                $r->skip(1);
                try {
                    $r->{$read[1]}(...array_slice($read, 2));
                    self::fail("$read[1] did not throw");
                } catch (EndOfDataException $shortage) {
                    self::assertSame([$read[0], 1, "\x81\x82\x83"], [$shortage->missing, $r->position(), $r->bytes(3)]);
                }
            }
        }
    }

    public function testBadArgumentsAreRefused(): void
    {
        $reader = new Reader('abcdefghijkl');
        $calls = [
            ['int', -1], ['uint', 9], ['bits', 65], ['bits', -1], ['bytes', -1], ['skip', -1], ['align', 0],
            ['frame', 9, 1], ['frame', 1, -1], ['frame', 1, 1, PHP_INT_MIN], ['frame', 1, 1, 0, -1],
            ['array', Int16Array::class, -1],
        ];
        foreach ($calls as $call) {
            self::assertThrows(LengthError::class, fn () => $reader->{$call[0]}(...array_slice($call, 1)));
        }
        foreach ([['until', ''], ['array', 'stdClass', 1], ['array', 'Missing', 1]] as $call) {
            self::assertThrows(\ValueError::class, fn () => $reader->{$call[0]}(...array_slice($call, 1)));
        }
        self::assertThrows(BoundsException::class, fn () => $reader->seek(-1));
        self::assertThrows(BoundsException::class, fn () => $reader->seek(13));
        self::assertSame(0, $reader->position());
    }

    public function testBitsAreNeverDroppedSilently(): void
    {
        $reader = new Reader("\xa5bcdefghijk", Endian::Big);
        self::assertSame(5, $reader->bits(3));
        foreach ([['uint8'], ['varuint'], ['bytes', 1], ['skip', 1], ['frame', 1, 9], ['until', 'c']] as $call) {
            self::assertThrows(\Error::class, fn () => $reader->{$call[0]}(...array_slice($call, 1)), '3 bits');
        }
        self::assertSame(5, (clone $reader)->bits(5));
        $reader->align(4);
        self::assertSame('e', $reader->bytes(1));
    }

    public function testFramesOfRealProtocolsArriveByteByByte(): void
    {
        $protocols = [
            [Endian::Big, pack('n', 3), [2, 65535], 'abc'],
            [Endian::Big, 'Q' . pack('N', 7), [4, 7, -4, 1], 'abc'],
            [Endian::Little, "\3\0\0", [3, 3, 1], "\1abc"],
            [Endian::Little, "\0", [1, 0], ''],
        ];
        foreach ($protocols as [$endian, $header, $arguments, $body]) {
            $reader = new Reader('', $endian);
            foreach (str_split($header . $body) as $byte) {
                self::assertSame([null, 0], [$reader->frame(...$arguments), $reader->position()]);
                $reader->feed($byte);
            }
            $frame = $reader->frame(...$arguments);
            self::assertSame([strlen($header), $body], [$frame->position(), $frame->bytes($frame->remaining())]);
            $frame->seek(0);
            self::assertSame([$header, true], [$frame->bytes(strlen($header)), $reader->atEnd()]);
        }
    }

    public function testABadFrameLengthIsRefusedAsSoonAsItArrives(): void
    {
        self::assertThrows(DecodeException::class, fn () => (new Reader("\x65"))->frame(1, 100), 101, 100);
        self::assertThrows(DecodeException::class, fn () => (new Reader("\3"))->frame(1, 9, -4), 'negative');
        self::assertThrows(DecodeException::class, fn () => (new Reader(pack('P', -1)))->frame(8, PHP_INT_MAX));
    }

    public function testHostileLengthsAllocateNothing(): void
    {
        $name = Layout::parse(self::NAME);
        $bytes = pack('P', PHP_INT_MAX);
        memory_reset_peak_usage();
        $before = memory_get_usage();
        foreach ([new Reader($bytes), Reader::fromStream(ScriptedStream::open([$bytes]))] as $reader) {
            self::assertNull($reader->frame(8, PHP_INT_MAX, 1000));
            self::assertFalse($reader->has(PHP_INT_MAX));
            self::assertThrows(EndOfDataException::class, fn () => $reader->window(1 << 30));
            self::assertThrows(EndOfDataException::class, fn () => $reader->struct($name));
        }
        self::assertLessThan(1 << 20, memory_get_peak_usage() - $before);
    }

    public function testFeedingKeepsOnlyWhatIsUnread(): void
    {
        $reader = new Reader('x');
        $piece = str_repeat('y', 4096);
        $before = memory_get_usage();
        for ($i = 0; $i < 2000; $i++) {
            $reader->feed($piece);
            $reader->skip(4096);
        }
        self::assertLessThan(1 << 16, memory_get_usage() - $before);
        self::assertSame(2000 * 4096, $reader->position());
        self::assertThrows(BoundsException::class, fn () => $reader->seek(0), 'dropped');
    }

    public function testViewsWindowsAndClonesOutliveFeeding(): void
    {
        $reader = new Reader(Layouts::pointBytes());
        $reader->feed(str_repeat('-', 100));
        [$point, $numbers] = [$reader->struct(Layouts::point()), $reader->array(Int16Array::class, 2)];
        [$window, $copy] = [$reader->window(4), clone $reader];
        $reader->feed(str_repeat('a', 100_000));
        $copy->feed('b');
        self::assertSame(str_repeat('-', 100) . 'a', $reader->bytes(101));
        unset($reader);
        self::assertSame([2, [3, 4], 5], [$point->y, $numbers->toArray(), $window->int16()]);
        self::assertSame(str_repeat('-', 100) . 'b', $copy->bytes($copy->remaining()));
        self::assertThrows(EndOfDataException::class, $window->int32(...));
        self::assertThrows(\Error::class, fn () => $window->feed('a'), 'window');
        self::assertThrows(\Error::class, fn () => $point->x = 0, 'read-only');
    }

    public function testFlexibleStructsTakeTheirRealSize(): void
    {
        $name = Layout::parse(self::NAME);
        $rest = Layout::parse('struct Rest { uint8_t kind; char text[]; };');
        $bytes = pack('Va*Va*Ca*', 4, 'bolt', 3, 'nut', 9, 'washer');
        foreach ([new Reader($bytes), Reader::fromStream(ScriptedStream::open(str_split($bytes)))] as $reader) {
            $records = [$reader->struct($name), $reader->struct($name), $reader->struct($rest)];
            self::assertSame(['bolt', 'nut', 'washer'], array_map(fn ($record) => $record->text, $records));
            self::assertTrue($reader->atEnd());
        }
    }

    public function testABufferIsReadLive(): void
    {
        $buffer = Buffer::fromBytes('abcdef');
        $reader = new Reader($buffer->window(2));
        $buffer->setBytes(2, 'X');
        self::assertSame('Xd', $reader->bytes(2));
    }

    public function testBytesThatAreGoneCannotBeRead(): void
    {
        $numbers = new Int16Array(5000);
        $reader = new Reader($numbers->buffer());
        $reader->skip(9000);
        $numbers->resize(1);
        $calls = [['uint8'], ['varuint'], ['bits', 3], ['bytes', 9], ['until', 'a'], ['frame', 1, 9], ['feed', 'a']];
        foreach ($calls as $call) {
            self::assertThrows(BoundsException::class, fn () => $reader->{$call[0]}(...array_slice($call, 1)));
        }
    }

    public function testAVarintNeedsOnlyItsOwnBytes(): void
    {
        $numbers = Int16Array::from([0x0181, -1, 0, 0]);
        $reader = new Reader($numbers->buffer());
        $numbers->resize(2);
        self::assertSame(129, $reader->varuint());
        self::assertThrows(BoundsException::class, fn () => $reader->varuint());
    }
}
