<?php

declare(strict_types=1);

namespace Packed\Tests\Streams;

use Packed\DecodeException;
use Packed\Endian;
use Packed\EndOfDataException;
use Packed\Reader;
use Packed\Tests\Support\AssertsFaults;
use Packed\Writer;
use PHPUnit\Framework\TestCase;

final class RoundTripTest extends TestCase
{
    use AssertsFaults;

    public static function scripts(int $count): iterable
    {
        foreach (Endian::cases() as $endian) {
            for ($seed = 1; $seed <= $count; $seed++) {
                yield $endian => new Script($seed, $endian);
            }
        }
    }

    public function testWritingAndReadingMatchPlainPhp(): void
    {
        foreach (self::scripts(40) as $endian => $script) {
            $writer = new Writer($endian);
            foreach ($script->steps as [$method, $value, $arguments]) {
                $writer->$method(...($value === null ? [] : [$value]), ...$arguments);
            }
            self::assertSame(bin2hex($script->bytes), bin2hex($writer->toBytes()));
            self::assertReads($script, new Reader($script->bytes, $endian));
        }
    }

    public function testInputSplitAtEveryByte(): void
    {
        foreach (self::scripts(1) as $endian => $script) {
            for ($cut = 1; $cut < strlen($script->bytes); $cut++) {
                $pieces = [substr($script->bytes, 0, $cut), substr($script->bytes, $cut)];
                self::assertReads($script, new Reader('', $endian), $pieces);
                self::assertReads($script, Reader::fromStream(ScriptedStream::open($pieces), $endian));
            }
        }
    }

    public function testInputInSmallPieces(): void
    {
        foreach (self::scripts(2) as $endian => $script) {
            foreach ([1, 2, 3, 7] as $size) {
                $pieces = str_split($script->bytes, $size);
                self::assertReads($script, new Reader('', $endian), $pieces);
                self::assertReads($script, Reader::fromStream(ScriptedStream::open($pieces), $endian));
            }
        }
    }

    public function testVarintsAtEveryChangeOfSize(): void
    {
        $values = [PHP_INT_MIN, PHP_INT_MAX];
        for ($bit = 0; $bit < 63; $bit++) {
            array_push($values, 1 << $bit, (1 << $bit) - 1, -1 << $bit, (-1 << $bit) - 1);
        }
        foreach (['varuint', 'zigzag', 'sleb128'] as $method) {
            foreach ($values as $value) {
                $writer = new Writer();
                $writer->$method($value);
                $bytes = Script::$method($value);
                self::assertSame($bytes, $writer->toBytes());
                foreach (['', str_repeat("\xff", 10)] as $tail) {
                    $reader = new Reader($bytes . $tail);
                    self::assertSame([$value, strlen($bytes)], [$reader->$method(), $reader->position()]);
                }
            }
        }
    }

    public function testPaddedVarintsAreAccepted(): void
    {
        self::assertSame(1, (new Reader("\x81" . str_repeat("\x80", 8) . "\0"))->varuint());
        self::assertSame(-1, (new Reader(str_repeat("\xff", 9) . "\x7f"))->sleb128());
    }

    public function testOverlongAndOverflowingVarintsAreRefused(): void
    {
        foreach (['varuint' => "\x02", 'zigzag' => "\x7f", 'sleb128' => "\x01"] as $method => $excess) {
            foreach (['64 bits' => $excess, '10 bytes' => "\x80"] as $cause => $last) {
                $reader = new Reader('abc' . str_repeat("\x80", 9) . $last);
                $reader->skip(3);
                self::assertThrows(DecodeException::class, $reader->$method(...), 'position 3', $cause);
                self::assertSame(3, $reader->position());
            }
        }
    }

    private static function assertReads(Script $script, Reader $reader, array $pieces = []): void
    {
        $values = [];
        foreach ($script->steps as [$method, , $arguments]) {
            while (true) {
                try {
                    $values[] = $reader->$method(...$arguments);
                    break;
                } catch (EndOfDataException $shortage) {
                    $reader->feed(array_shift($pieces) ?? throw $shortage);
                }
            }
        }
        self::assertSame(array_column($script->steps, 1), $values);
        self::assertSame([strlen($script->bytes), true], [$reader->position(), $reader->atEnd()]);
    }
}
