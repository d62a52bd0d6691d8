<?php

declare(strict_types=1);

namespace Packed\Bench;

use Closure;
use Error;
use Packed\{BoundsException, Buffer, DeclarationException, DecodeException, EndOfDataException};
use Packed\{Float64Array, Int32Array, IoException, Layout, Npy, Reader, Writer};
use RuntimeException;
use Throwable;
use TypeError;
use ValueError;

/** Mixed operations in one process, whose resident memory must stay flat. */
final class GrowthSoak
{
    /** One round has one new declaration and one new format. */
    private const OPERATIONS_PER_ROUND = 50;
    /** More than the cache of mappings holds. */
    private const FILES = 40;
    private const SLACK_KIB = 256;

    /** @return array{string, string, bool} */
    public static function run(float $scale): array
    {
        $rounds = (int) round(200_000 * $scale);
        $files = array_map(static fn () => (string) tempnam(sys_get_temp_dir(), 'soak'), range(1, self::FILES));
        $operations = [...self::successes(), ...self::failures()];
        $resident = [];
        try {
            foreach ($files as $file) {
                Npy::save($file, new Int32Array(100));
            }
            for ($round = $done = 0; $round < $rounds; $round++) {
                $file = $files[intdiv($round, 8) % self::FILES];
                $layout = Layout::parse("struct S$round { uint32_t id; uint8_t x; char tag[3]; int f{$round}[4]; };");
                $record = unpack("Vid$round/nport/a2tag", pack('Vna' . (2 + $round % 999), $round, 80, 'ab'));
                if ($record !== ["id$round" => $round, 'port' => 80, 'tag' => 'ab']) {
                    throw new RuntimeException("unpack() gave a wrong record in round $round");
                }
                for ($i = 2; $i < self::OPERATIONS_PER_ROUND; $i++) {
                    $operations[$done++ % count($operations)]($layout, $file, $round);
                }
                if ($round % 1001 === 0) {
                    Npy::save($file, Int32Array::from([$round]));
                }
                if (($round + 1) % intdiv($rounds, 10) === 0) {
                    $resident[] = self::residentKib();
                }
            }
        } finally {
            array_map(unlink(...), $files);
        }
        $growth = max(0, ...array_slice($resident, 1)) - $resident[1];
        return [
            $rounds * self::OPERATIONS_PER_ROUND . " operations, $rounds declarations and formats; KiB at each tenth: "
                . implode(' ', $resident) . "; growth $growth KiB",
            'at most ' . self::SLACK_KIB . ' KiB of growth after the first fifth',
            $growth <= self::SLACK_KIB,
        ];
    }

    /** @return list<Closure(Layout, string, int): mixed> */
    private static function successes(): array
    {
        return [
            static fn (Layout $layout) => $layout->decode($layout->encode(['id' => 1, 'tag' => 'ab'])),
            static fn (Layout $layout) => json_encode(clone $layout->new(['x' => 7])),
            static fn (Layout $layout) => unserialize(serialize($layout->newArray(2))),
            static fn (Layout $layout) => $layout->newArray(20)->column('id')->upperBound(3),
            static fn (Layout $layout) => $layout->newArray(20)->sortBy('x'),
            static fn (Layout $layout) => iterator_to_array($layout->viewArray(new Buffer(4 * $layout->size))),
            static fn (Layout $layout) => (new Reader(str_repeat('x', 64)))->struct($layout)->toArray(),
            static fn (Layout $layout, string $file) => Buffer::map($file)->window(4)->uint32(0),
            static fn (Layout $layout, string $file) => Npy::open($file)->data->toArray(),
            static fn (Layout $layout, string $file, int $round) => (new Int32Array(4))->resize($round % 5000),
            static fn () => Float64Array::from([3.5, 1.5, 2.5])->argsort()->topK(2),
            static fn () => Int32Array::view(Buffer::shared(64))->atomicAdd(1, 2),
            static function (Layout $layout, string $file, int $round): int {
                $writer = new Writer();
                $writer->varuint($round);
                $reader = new Reader();
                $reader->feed($writer->toBytes());
                return $reader->varuint();
            },
        ];
    }

    /** @return list<Closure(Layout, string, int): mixed> */
    private static function failures(): array
    {
        $failures = [
            ValueError::class => static fn (Layout $layout) => $layout->new(['id' => 1, 'x' => 300]),
            TypeError::class => static fn (Layout $layout) => $layout->encode(['id' => []]),
            Error::class => static fn () => Buffer::wrap('read-only')->setUint32(0, 1),
            BoundsException::class => static fn (Layout $layout) => $layout->view('short'),
            DecodeException::class => static fn () => Int32Array::fromBytes('odd'),
            EndOfDataException::class => static fn () => (new Reader("\x80"))->varuint(),
            IoException::class => static fn (Layout $layout, string $file) => Buffer::map("$file/missing"),
            DeclarationException::class =>
                static fn (Layout $layout) => Layout::parse("struct $layout->name { int a; unknown b; };"),
        ];
        return array_map(self::expecting(...), array_keys($failures), $failures);
    }

    private static function expecting(string $class, Closure $operation): Closure
    {
        return static function (mixed ...$arguments) use ($class, $operation): void {
            try {
                $operation(...$arguments);
            } catch (Throwable $error) {
                if ($error::class === $class) {
                    return;
                }
                throw $error;
            }
            throw new RuntimeException("an operation did not throw $class");
        };
    }

    private static function residentKib(): int
    {
        return preg_match('/^Rss: +(\d+)/m', (string) file_get_contents('/proc/self/smaps_rollup'), $match) === 1
            ? (int) $match[1]
            : throw new RuntimeException('cannot read the resident memory from /proc');
    }
}
