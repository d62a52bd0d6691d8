<?php

declare(strict_types=1);

namespace Packed\Tests\Arrow;

use Packed\{Arrow, Buffer, Column, DecodeException, Int32Array, IoException};
use Packed\Tests\Support\{AssertsFaults, HasFolder, Php};
use PHPUnit\Framework\TestCase;

/**
 * pyarrow wrote the fuzzer's seeds, each with the same rows in two batches.
 *
 * @group arm64
 */
final class ReadTest extends TestCase
{
    use AssertsFaults;
    use HasFolder;

    private const SEEDS = __DIR__ . '/../Fuzz/arrow';
    private const LONG = 'abababababababababababababababababababab';
    private const ROWS = [
        'id' => [1, null, 3, 4, null, 6],
        'name' => [self::LONG, null, 'c', self::LONG, null, 'c'],
        'view' => ['more than twelve bytes', 'short', null, 'more than twelve bytes', 'short', null],
        'kind' => ['home', null, 'x', 'garden', null, 'x'],
        'sold' => [true, false, null, true, false, null],
        'price' => ['-0.05', null, '19.90', '-0.05', null, '19.90'],
    ];

    public static function files(): array
    {
        return [['file'], ['lz4'], ['zstd'], ['replaced'], ['nested']];
    }

    /** @dataProvider files */
    public function testItIsReadFromAFileAStringOrAWindow(string $name): void
    {
        $expected = self::ROWS;
        $expected['kind'][5] = $name === 'replaced' ? 'home' : 'x';
        $names = array_reverse(array_keys($expected));
        $bytes = file_get_contents($path = self::SEEDS . "/$name.arrow");
        $window = Buffer::fromBytes("abc{$bytes}def")->window(3, strlen($bytes));

        self::assertSame($expected, self::values(Arrow::open($path, $names)));
        self::assertSame($expected, self::values(Arrow::decode($bytes, $names)));
        self::assertSame($expected, self::values(Arrow::decode(Arrow::encode(Arrow::decode($window, $names)))));
    }

    /** @dataProvider files */
    public function testAnyDamagedByteGivesValuesOrADecodeException(string $name): void
    {
        $bytes = file_get_contents(self::SEEDS . "/$name.arrow");
        $refused = 0;
        for ($at = 0; $at < strlen($bytes); $at++) {
            $damaged = substr_replace($bytes, $bytes[$at] ^ ["\x01", "\x80", "\xff"][$at % 3], $at, 1);
            try {
                self::values(Arrow::decode($damaged, array_keys(self::ROWS)));
            } catch (DecodeException) {
                $refused++;
            }
        }
        self::assertGreaterThan(strlen($bytes) / 3, $refused);
    }

    public function testAFileThatIsCutShortIsRefused(): void
    {
        $bytes = file_get_contents(self::SEEDS . '/file.arrow');
        for ($length = 6; $length < strlen($bytes); $length += 7) {
            self::assertThrows(DecodeException::class, fn () => Arrow::decode(substr($bytes, 0, $length)), 'cut short');
        }
    }

    public function testWhatIsRefusedIsNamed(): void
    {
        $stream = Arrow::encode(['a' => Int32Array::from([1]), 'b' => Int32Array::from([2])]);
        $refusals = [
            'column "tags" has the type list' => file_get_contents(self::SEEDS . '/nested.arrow'),
            'Parquet file. Convert it in Python: import' => "PAR1\x15\x04PAR1",
            "Feather's version 1" => "FEA1\0\0\0\0",
            'it is empty' => '',
            'neither an Arrow file nor an Arrow stream' => "id,name\n1,a\n",
            'more data follows' => $stream . $stream,
            'cut short' => substr($stream, 0, -12),
            'two columns have the name "a"' => str_replace("\1\0\0\0b\0", "\1\0\0\0a\0", $stream),
        ];
        foreach ($refusals as $cause => $bytes) {
            self::assertThrows(DecodeException::class, fn () => Arrow::decode($bytes), $cause);
        }
        self::assertThrows(DecodeException::class, fn () => Arrow::decode($stream, ['c']), 'no column "c"');
        self::assertThrows(\TypeError::class, fn () => Arrow::decode($stream, [1.5]), 'only names');
        self::assertThrows(IoException::class, fn () => Arrow::open("$this->folder/none"), 'none');
    }

    public function testOffsetsAndIndexesAreCheckedWhereTheyAreUsed(): void
    {
        $bytes = Arrow::encode([
            'text' => Column::from(['abcde', 'fg'], 'string'),
            'kind' => Column::from(['x', 'y', 'x'], 'dictionary<values=string, indices=int32, ordered=0>')
                ->take(Int32Array::from([1, 1])),
        ]);
        $bytes = str_replace([pack('V*', 0, 5, 7), pack('V*', 1, 1) . "\xff"], [
            pack('V*', 0, 5, 9),
            pack('V*', 1, 2) . "\xff",
        ], $bytes);
        ['text' => $text, 'kind' => $kind] = Arrow::decode($bytes);

        self::assertSame(['abcde', 'y'], [$text[0], $kind[0]]);
        foreach (['text' => $text, 'dictionary' => $kind] as $part => $column) {
            $uses = [fn () => $column[1], $column->toArray(...), $column->max(...), fn () => serialize($column)];
            foreach ($uses as $use) {
                self::assertThrows(DecodeException::class, $use, 'Row 1', $part);
            }
        }
    }

    public function testBytesThatAreGoneThrow(): void
    {
        Arrow::save($path = "$this->folder/t", ['n' => Column::from([null, ...range(1, 50_000)], 'int64')]);
        $buffer = Buffer::fromBytes(file_get_contents($path));
        [$mapped, $shared] = [Arrow::open($path)['n'], Arrow::decode($buffer)['n']];
        $copy = clone $shared;
        $buffer->close();
        file_put_contents($path, '');

        foreach ([fn ($column) => $column[40_000], fn ($column) => $column->sum(), serialize(...)] as $use) {
            self::assertThrows(\Error::class, fn () => $use($shared), 'closed');
            self::assertThrows(IoException::class, fn () => $use($mapped), 'cut short');
        }
        self::assertSame(40_000, $copy[40_000]);
    }

    /** @group children */
    public function testDecompressionIsRefusedBeforeItPassesTheMemoryLimit(): void
    {
        $open = 'try { echo count(Packed\Arrow::open($argv[1])["zeros"]); }
            catch (Packed\DecodeException $refusal) { echo $refusal->getMessage(); }';
        $path = __DIR__ . '/zeros.arrow';

        self::assertSame('8388608', Php::run($open, ['memory_limit' => '128M'], [$path])->stdout);
        self::assertStringContainsString('memory_limit', Php::run($open, ['memory_limit' => '32M'], [$path])->stdout);
        $frame = "\x28\xb5\x2f\xfd";
        $boastful = str_replace(pack('P', 64 << 20) . $frame, pack('P', 1 << 40) . $frame, file_get_contents($path));
        self::assertThrows(DecodeException::class, fn () => Arrow::decode($boastful), 'claims more bytes');
    }

    private static function values(array $columns): array
    {
        return array_map(static fn (Column $column) => $column->toArray(), $columns);
    }
}
