<?php

declare(strict_types=1);

namespace Packed\Tests\Structs;

use Packed\{Buffer, DecodeException, IoException, Layout, Npy, Reader, Schema, StructArray, Writer};
use Packed\Tests\Streams\ScriptedStream;
use Packed\Tests\Support\{AssertsFaults, Meddler};
use PHPUnit\Framework\TestCase;

/** Records with a flexible member, within other records and arrays, as GCC allows. */
final class OpenRecordTest extends TestCase
{
    use AssertsFaults;

    private const SOURCE = <<<'C'
        struct Run { int8_t count; uint8_t items[] __attribute__((counted_by(count))); };
        struct Packet { uint8_t kind; struct Run run; };
        struct Pair { struct Run runs[2]; };
        struct Text { char body[]; };
        struct Nothing {};
        struct Hollow { int8_t id; struct Nothing nothings[2]; };
        C;

    private static function layout(string $name): Layout
    {
        return Schema::parse(self::SOURCE)->layout($name);
    }

    public function testANestedRecordIsALiveViewOfTheRemainingBytes(): void
    {
        $bytes = Buffer::fromBytes("\7\2\5\6\0");
        $packet = self::layout('Packet')->view($bytes);
        self::assertSame(['count' => 2, 'items' => [5, 6]], $packet->run->toArray());
        $packet->run->items[1] = 9;
        self::assertSame("\7\2\5\x09\0", $bytes->toBytes());
    }

    public function testAStructGivesItsRealSize(): void
    {
        $run = self::layout('Run')->view("\2\5\6 and more");
        self::assertSame("\7\2\5\6", self::layout('Packet')->encode(['kind' => 7, 'run' => $run]));

        $writer = new Writer();
        $writer->struct($run, self::layout('Run'));
        self::assertSame("\2\5\6", $writer->toBytes());
    }

    public function testAValueThatDoesNotFitChangesNothing(): void
    {
        $packet = self::layout('Packet')->new(['run' => ['items' => [5, 6]]]);
        $cases = [
            [\ValueError::class, ['items' => [1, 2, 3]], 'holds up to 3 bytes, 4 given'],
            [\TypeError::class, ['count' => 'two'], 'Packet.run.count must be of type int'],
            [\TypeError::class, 5, 'Packet.run must be of type Packed\Struct|array'],
            [\TypeError::class, self::layout('Text')->new(), 'Text given'],
            [DecodeException::class, self::layout('Run')->view("\2\1"), 'counts 2 elements'],
        ];
        foreach ($cases as [$class, $value, $message]) {
            self::assertThrows($class, fn () => $packet->run = $value, $message);
        }
        self::assertSame("\0\2\5\6", $packet->toBytes());
    }

    public function testNewRefusesANegativeCount(): void
    {
        self::assertThrows(\ValueError::class, fn () => self::layout('Run')->new(['count' => -1]), 'Run.count', -1);
    }

    public function testAValueThatGrowsAfterItWasMeasuredIsRefused(): void
    {
        $values = ['body' => &$body];
        $body = new Meddler('ab', function () use (&$body) {
            $body = str_repeat('x', 100);
        });
        // Through array_map() the call is not strict.
        $encode = fn () => array_map(self::layout('Text')->encode(...), [$values]);
        self::assertThrows(\ValueError::class, $encode, 'holds up to 2 elements, 100 given');
    }

    public function testAReaderFollowsANestedCount(): void
    {
        $reader = new Reader("\7\2\5\6\7\xff");
        self::assertSame([5, 6], $reader->struct(self::layout('Packet'))->run->items->toArray());
        self::assertThrows(DecodeException::class, fn () => $reader->struct(self::layout('Packet')), 'counts -1');
        self::assertSame(4, $reader->position());
    }

    public function testAMemberWithNoCountNeedsTheEndOfTheStream(): void
    {
        $reader = Reader::fromStream(ScriptedStream::open(['ab', '', 'cd']));
        self::assertThrows(IoException::class, fn () => $reader->struct(self::layout('Text')), 'has not ended');
        self::assertSame('abcd', $reader->struct(self::layout('Text'))->body);
    }

    public function testWithinAnArrayAFlexibleMemberHasNoRoom(): void
    {
        $layout = self::layout('Pair');
        self::assertSame(['runs' => array_fill(0, 2, ['count' => 0, 'items' => []])], $layout->decode("\0\0"));
        self::assertThrows(DecodeException::class, fn () => $layout->decode("\0\1\5"), 'counts 1');
        self::assertThrows(\ValueError::class, fn () => $layout->new(['runs' => [['items' => [5]]]]), 'up to 0');

        $runs = $layout->new()->runs;
        self::assertThrows(\ValueError::class, fn () => $runs->column('items[0]'), 'within the record');
        self::assertThrows(\ValueError::class, fn () => Npy::save('', $runs), 'Run.items is flexible');
    }

    public function testAnArrayOfRecordsWithNoFixedSizeIsNotStored(): void
    {
        $arrays = ['Run' => self::layout('Pair')->new()->runs, 'Nothing' => self::layout('Hollow')->new()->nothings];
        foreach ($arrays as $name => $array) {
            self::assertThrows(\ValueError::class, fn () => serialize($array), $name, 'no array of it');

            $entries = substr(serialize(self::layout($name)->__serialize() + ['bytes' => "\0"]), 1);
            $text = sprintf('O:%d:"%s"%s', strlen(StructArray::class), StructArray::class, $entries);
            self::assertThrows(DecodeException::class, fn () => unserialize($text), "no array of $name");
        }
    }
}
