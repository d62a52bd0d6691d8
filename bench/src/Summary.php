<?php

declare(strict_types=1);

namespace Packed\Bench;

/** The table of scripts/demo: a brief run of a few cases, with a row for each way to hold the data. */
final class Summary
{
    private const ROUNDS = 20;
    private const LINE = "%-28s %9s %7s %15s %7s\n";

    /** In each row, the "Suite/case" of each column, or null where there is nothing to measure. */
    private const ROWS = [
        'PHP array' => [
            'Int32Read/PHP array', 'Int32Memory/PHP array',
            'ItemField/PHP array of objects', 'ItemMemory/PHP array of objects',
        ],
        'SplFixedArray' => [
            'Int32Read/SplFixedArray', 'Int32Memory/SplFixedArray',
            'ItemField/SplFixedArray of objects', 'ItemMemory/SplFixedArray of objects',
        ],
        'FFI' => ['Int32Read/FFI', 'Int32Memory/FFI', 'ItemField/FFI', 'ItemMemory/FFI'],
        'unpack() of a string' => ['Int32Read/stock unpack', null, 'ItemField/stock unpack', null],
        'unpack() with packed loaded' => ['Int32Read/accelerated unpack', null, 'ItemField/accelerated unpack', null],
        'packed' => ['Int32Read/packed', 'Int32Memory/packed', 'ItemField/packed', 'ItemMemory/packed'],
        'packed and #[Packed\Compile]' => [
            'MarkedLoopSum/packed', 'Int32Memory/packed', 'MarkedLoopField/packed', 'ItemMemory/packed',
        ],
    ];

    public static function measure(string $suiteFolder): string
    {
        [$figures, $notes] = self::run($suiteFolder);
        $table = sprintf("%28s %17s %23s\n", '', 'int32 $a[$i]', 'record $a[$i]->id')
            . sprintf(self::LINE, '', 'ns', 'bytes', 'ns', 'bytes');
        foreach (self::ROWS as $label => $cases) {
            $cells = array_map(static fn (?string $case) => $figures[$case ?? ''] ?? '-', $cases);
            $table .= sprintf(self::LINE, $label, ...$cells);
        }
        return $table . implode($notes);
    }

    /** @return array{array<string, string>, array<string>} the figures by "Suite/case", and why any is missing */
    private static function run(string $suiteFolder): array
    {
        $wanted = array_merge(...array_values(self::ROWS));
        $runner = new Runner(Machine::detect(), self::ROUNDS, new Progress(STDERR));
        $figures = $notes = [];
        foreach (Catalog::ofFolder($suiteFolder) as $name => $listing) {
            $suite = $listing->suite->only(static fn (Contender $case) => in_array("$name/$case->name", $wanted, true));
            if ($suite->cases === []) {
                continue;
            }
            [$results] = $runner->run(new Listing($listing->file, $name, $suite), [Jit::On]);
            foreach ($suite->cases as $case) {
                $samples = $results->samples($case->name);
                if ($samples !== null) {
                    $figures["$name/$case->name"] = sprintf('%.1f', $samples->median());
                } else {
                    $notes[$case->name] = "$case->name {$results->missing[$case->name]}.\n";
                }
            }
        }
        return [$figures, $notes];
    }
}
