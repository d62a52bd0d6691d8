<?php

declare(strict_types=1);

namespace Packed\Tests\Streams;

use Closure;
use Packed\BoundsException;
use Packed\Buffer;
use Packed\DecodeException;
use Packed\EndOfDataException;
use Packed\Int32Array;
use Packed\InvalidData;
use Packed\Layout;
use Packed\LengthError;
use Packed\Reader;
use Packed\Tests\Support\AssertsFaults;
use Packed\Writer;
use PHPUnit\Framework\TestCase;

final class InvalidDataTest extends TestCase
{
    use AssertsFaults;

    public static function formats(): array
    {
        return [
            'Kafka' => [Feeds::kafka(), Feeds::parseKafka(...), 6, [DecodeException::class, LengthError::class]],
            'ITCH' => [Feeds::itch(), Feeds::parseItch(...), 5, [DecodeException::class]],
            'ITCH by layouts' => [Feeds::itch(), Feeds::parseItchByLayouts(...), 5, [DecodeException::class]],
        ];
    }

    /** @dataProvider formats */
    public function testAnyChangedByteGivesNothingElse(string $input, Closure $parse, int $count, array $met): void
    {
        self::assertCount($count, $parse($input));
        $thrown = [];
        for ($at = 0; $at < strlen($input); $at++) {
            for ($corrupt = $input, $byte = 0; $byte < 256; $byte++) {
                $corrupt[$at] = chr($byte);
                try {
                    $parse($corrupt);
                } catch (InvalidData $error) {
                    $thrown[$error::class] = true;
                }
            }
        }
        self::assertEqualsCanonicalizing([EndOfDataException::class, ...$met], array_keys($thrown));
    }

    public function testBothParsersOfTheMarketFeedAgree(): void
    {
        self::assertEquals(Feeds::parseItch(Feeds::itch()), Feeds::parseItchByLayouts(Feeds::itch()));
    }

    public static function usesOfANumber(): iterable
    {
        $layout = Layout::parse('struct S { int a; };');
        $uses = [
            'Reader' => [fn () => new Reader('12345678'), [
                ['bytes', 'N'], ['peek', 'N'], ['skip', 'N'], ['seek', 'N'], ['window', 'N'], ['has', 'N'],
                ['int', 'N'], ['uint', 'N'], ['bits', 'N'], ['align', 'N'], ['peekUint', 'N'], ['peekUint', 1, 'N'],
                ['frame', 'N', 99], ['frame', 1, 'N'], ['frame', 1, 99, 'N'], ['frame', 1, 99, 0, 'N'],
                ['structs', $layout, 'N'], ['array', Int32Array::class, 'N'], ['until', '2', 'N'],
            ]],
            'Buffer' => [fn () => new Buffer(8), [
                ['window', 'N'], ['window', 0, 'N'], ['bytes', 'N', 1], ['bytes', 1, 'N'], ['int', 'N', 1],
                ['uint', 0, 'N'], ['uint16', 'N'], ['offsetGet', 'N'], ['shared', 'N'],
            ]],
            'Int32Array' => [fn () => new Int32Array(2), [
                ['view', '1234', 'N'], ['view', '1234', 0, 'N'], ['window', 'N'], ['window', 0, 'N'],
                ['window', 0, 2, 'N'], ['resize', 'N'], ['offsetGet', 'N'],
            ]],
            'Layout' => [fn () => $layout, [
                ['view', '1234', 'N'], ['decode', '1234', 'N'], ['viewArray', '1234', 'N'], ['newArray', 'N'],
                ['viewArray', '1234', 0, 'N'], ['viewArray', '12345678', 0, 2, 'N'],
            ]],
        ];
        foreach ($uses as $class => [$make, $calls]) {
            foreach ($calls as $call) {
                yield "$class::$call[0] #" . array_search('N', $call, true) => [$make, array_shift($call), $call];
            }
        }
    }

    /** @dataProvider usesOfANumber */
    public function testAnAbsurdNumberIsInvalidData(Closure $make, string $method, array $arguments): void
    {
        $refusals = 0;
        foreach ([PHP_INT_MIN, -1, 2 ** 48 + 1, PHP_INT_MAX] as $number) {
            try {
                $make()->$method(...array_map(fn ($argument) => $argument === 'N' ? $number : $argument, $arguments));
            } catch (InvalidData) {
                $refusals++;
            }
        }
        self::assertGreaterThan(0, $refusals);
    }

    public function testALengthErrorIsAValueErrorThatAWriterNeverThrows(): void
    {
        self::assertInstanceOf(\ValueError::class, new LengthError());
        foreach ([['skip', -1], ['align', 0], ['int', 0, 9], ['bits', 0, 65]] as $call) {
            self::assertThrows(\ValueError::class, fn () => (new Writer())->{$call[0]}(...array_slice($call, 1)));
        }
    }

    public function testOnlyAReaderThatCanBeFedCanRecover(): void
    {
        $readers = [
            new Reader('ab'),
            (new Reader('abcd'))->window(2),
            (new Reader("\1abcd"))->frame(1, 9),
            Reader::fromStream(fopen('data:,ab', 'rb')),
        ];
        foreach ([['uint32'], ['skip', 3], ['until', ';']] as $call) {
            $answers = [];
            foreach ($readers as $reader) {
                try {
                    $reader->{$call[0]}(...array_slice($call, 1));
                } catch (EndOfDataException $error) {
                    $answers[] = $error->recoverable;
                }
            }
            self::assertSame([true, false, false, false], $answers);
        }
    }

    public function testAnErrorInAFrameAlsoGivesThePositionInTheWholeInput(): void
    {
        $input = new Reader('dropped');
        $input->skip(7);
        $input->feed("..\x0c." . str_repeat("\xff", 11));
        $input->skip(2);
        $frame = $input->frame(1, 99);
        $frame->skip(1);
        $inner = clone $frame->window(11);
        $inner->skip(1);

        $counted = Layout::parse('struct S { int8_t size; char text[] __counted_by(size); };');
        $place = 'position 1 (12 in the whole input)';
        self::assertThrows(EndOfDataException::class, fn () => $frame->uint8(), 'position 13 (22 in the whole input)');
        self::assertThrows(EndOfDataException::class, fn () => $inner->bytes(11), $place);
        self::assertThrows(EndOfDataException::class, fn () => $inner->until(';'), $place);
        self::assertThrows(LengthError::class, fn () => $inner->bytes(-1), "-1 given, at $place");
        self::assertThrows(DecodeException::class, fn () => $inner->varuint(), $place);
        self::assertThrows(DecodeException::class, fn () => $inner->frame(1, 9), $place);
        self::assertThrows(DecodeException::class, fn () => $inner->struct($counted), $place);
        self::assertThrows(BoundsException::class, fn () => $inner->seek(12), '0 to 11 (11 to 22 in the whole input)');
        self::assertThrows(EndOfDataException::class, fn () => $input->uint8(), 'at position 22:');
    }
}
