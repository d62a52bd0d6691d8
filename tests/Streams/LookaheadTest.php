<?php

declare(strict_types=1);

namespace Packed\Tests\Streams;

use Packed\Buffer;
use Packed\Endian;
use Packed\EndOfDataException;
use Packed\LengthError;
use Packed\Reader;
use Packed\Tests\Support\AssertsFaults;
use Packed\Writer;
use PHPUnit\Framework\TestCase;

/** Integers of any width at an offset, and delimiters of several bytes to a character. */
final class LookaheadTest extends TestCase
{
    use AssertsFaults;

    private const BYTES = "-\x81\x02\x83\x04\x85\x06\x87\x08";

    public function testIntegersOfEachWidthAgreeWithUnpack(): void
    {
        [$buffer, $reader] = [Buffer::wrap(self::BYTES), new Reader(self::BYTES, Endian::Big)];
        for ($width = 0; $width <= 8; $width++) {
            $bytes = substr(self::BYTES, 1, $width);
            $little = unpack('P', str_pad($bytes, 8, "\0"))[1];
            $big = unpack('J', str_pad($bytes, 8, "\0", STR_PAD_LEFT))[1];
            $signed = static fn (int $bits) => $bits << 64 - 8 * $width >> 64 - 8 * $width;

            self::assertSame($big, $reader->peekUint($width, 1));
            self::assertSame($little, $reader->peekUint($width, 1, Endian::Little));
            self::assertSame([$big, $little], [$buffer->uint(1, $width, Endian::Big), $buffer->uint(1, $width)]);
            self::assertSame($signed($big), $buffer->int(1, $width, Endian::Big));
            self::assertSame([$signed($little), $bytes], [$buffer->int(1, $width), $buffer->bytes(1, $width)]);
        }
        self::assertSame(0, $reader->position());
    }

    public function testPeekingGivesNullUntilTheBytesAreThere(): void
    {
        $reader = new Reader("\1\2");
        self::assertNull($reader->peekUint(2, 1));
        $reader->feed("\3");
        self::assertSame([0x0302, null], [$reader->peekUint(2, 1), $reader->peekUint(0, 4)]);

        $stream = Reader::fromStream(fopen('data:,abc', 'rb'));
        self::assertSame([ord('c'), null, 'abc'], [$stream->peekUint(1, 2), $stream->peekUint(4), $stream->bytes(3)]);
    }

    public function testAWidthOfZeroIsZero(): void
    {
        [$reader, $writer] = [new Reader(), new Writer()];
        self::assertSame([0, 0, 0, 0], [$reader->int(0), $reader->uint(0), $reader->peekUint(0), $reader->position()]);
        $writer->int(0, 0);
        $writer->uint(0, 0);
        self::assertThrows(\ValueError::class, fn () => $writer->int(-1, 0), '0 to 0');
        self::assertSame('', $writer->toBytes());
    }

    public function testUtf16EndsAtAWholeCharacterHoweverItArrives(): void
    {
        $texts = ['', 'a', "a\u{100}", "\u{100}a\u{200}b"];
        $bytes = '-' . mb_convert_encoding(implode("\0", $texts) . "\0", 'UTF-16LE', 'UTF-8');
        foreach ([1, 2, 3, 100] as $pieceSize) {
            [$reader, $found] = [new Reader($bytes[0]), []];
            $reader->skip(1);
            foreach (str_split(substr($bytes, 1), $pieceSize) as $piece) {
                $reader->feed($piece);
                try {
                    while (true) {
                        $found[] = mb_convert_encoding($reader->until("\0\0", unit: 2), 'UTF-8', 'UTF-16LE');
                    }
                } catch (EndOfDataException) {
                    continue;
                }
            }
            self::assertSame($texts, $found);
        }
    }

    public function testAFailedSearchDoesNotHideAMatchInAnotherPhaseOrUnit(): void
    {
        $reader = new Reader('a;bcde');
        self::assertThrows(EndOfDataException::class, fn () => $reader->until(';', 2));
        $reader->skip(1);
        self::assertSame('', $reader->until(';', 2));
        $reader->seek(0);
        self::assertSame('a', $reader->until(';'));
        self::assertThrows(LengthError::class, fn () => $reader->until(';', 0), '$unit');
    }
}
