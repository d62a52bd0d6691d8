<?php

declare(strict_types=1);

namespace Packed\Bench;

use Packed\Arrow;
use Packed\Column;

/** A seeded table of sales, with as many rows as Products has. A tenth of each measure is null. */
final class Sales
{
    private const TYPES = [
        'id' => 'int64',
        'customer' => 'int32',
        'quantity' => 'int32',
        'cents' => 'int64',
        'weight' => 'double',
        'region' => 'dictionary<values=string, indices=int8, ordered=0>',
        'at' => 'timestamp[us, tz=UTC]',
        'sku' => 'string',
    ];

    private static ?string $path = null;

    /** @return list<int|float|string|null> */
    public static function column(string $name): array
    {
        $regions = array_map(static fn (int $number) => "region $number", range(1, 50));
        return [...Products::each(static function (int $row) use ($name, $regions) {
            $hash = (int) hexdec(hash('xxh32', "$name $row"));
            $measure = $hash % 10 === 0 ? null : $hash >> 8;
            return match ($name) {
                'id' => $row,
                'customer' => $hash % 100_000,
                'quantity' => $measure === null ? null : $measure % 100,
                'cents' => $measure === null ? null : $measure % 100_000,
                'weight' => $measure === null ? null : $measure % 4000 / 4.0,
                'region' => $regions[$hash % 50],
                'at' => 1_700_000_000_000_000 + 1_000_000 * $row,
                default => Products::sku($row),
            };
        })];
    }

    /** @return array<string, list<int|float|string|null>> */
    public static function columns(string ...$names): array
    {
        $names = $names ?: array_keys(self::TYPES);
        return array_combine($names, array_map(self::column(...), $names));
    }

    /** The path of a file with one batch. */
    public static function file(): string
    {
        if (self::$path === null) {
            $columns = [];
            foreach (self::TYPES as $name => $type) {
                $columns[$name] = Column::from(self::column($name), $type);
            }
            Arrow::save(self::$path = Scratch::file(), $columns);
        }
        return self::$path;
    }

    /**
     * The same as pandas writes it without compression, in batches of 65,536 rows.
     *
     * @throws MissingPeer
     */
    public static function fileOfBatches(): string
    {
        $command = ArrowTool::commandFor('rewrite');
        $process = proc_open([...$command, $path = Scratch::file()], [], $pipes);
        return $process !== false && proc_close($process) === 0
            ? $path
            : throw new MissingPeer('needs pyarrow; set PACKED_ARROW_PYTHON to a Python that has it');
    }
}
