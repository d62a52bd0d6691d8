<?php

declare(strict_types=1);

namespace Packed\Tests\Wasm;

use Packed\Tests\Support\Php;
use PHPUnit\Framework\TestCase;

/**
 * @group decoders
 * @group children
 */
final class DamagedInputTest extends TestCase
{
    public function testOneWorkerOutlivesTenThousandDamagedInputsWithFlatMemory(): void
    {
        $folder = (string) getenv('PACKED_DECODERS_DIR');
        $this->assertDirectoryExists($folder, 'scripts/test sets PACKED_DECODERS_DIR');
        $report = $this->runWorker($folder);

        $this->assertSame(10_000, array_sum(array_map(array_sum(...), $report['outcomes'])));
        foreach (DamagedDecoder::NAMES as $name) {
            $outcomes = $report['outcomes'][$name];
            foreach (['decoded', 'refused', 'out of bounds'] as $outcome) {
                $this->assertGreaterThan(10, $outcomes[$outcome] ?? 0, "$name, $outcome");
            }
            $this->assertArrayNotHasKey('timeout', $outcomes, $name);
            $this->assertSame([self::nativeChecksum($folder, $name)], $report['good'][$name], $name);
        }
        // A leak of one small block for each input, or of one page for each instance, would exceed these.
        $this->assertLessThan(4 << 10, $report['heapGrowth']);
        $this->assertLessThan(1 << 20, $report['residentGrowth']);
    }

    private function runWorker(string $folder): array
    {
        $environment = [
            // ASan holds on to 256 MiB of freed blocks, which would look like a leak.
            'ASAN_OPTIONS' => getenv('ASAN_OPTIONS') . ':quarantine_size_mb=0',
            // So would compiling a function that only a late input reaches.
            'PACKED_WASM_EAGER' => '1',
        ];
        $before = [];
        foreach ($environment as $name => $value) {
            $before[] = getenv($name) === false ? $name : "$name=" . getenv($name);
            putenv("$name=$value");
        }
        try {
            $result = Php::runCounted('
                require ' . var_export(dirname(__DIR__) . '/Support/Dice.php', true) . ';
                require ' . var_export(__DIR__ . '/DamagedDecoder.php', true) . ';
                echo json_encode(Packed\Tests\Wasm\DamagedDecoder::report(' . var_export($folder, true) . '));
            ');
        } finally {
            array_map(putenv(...), $before);
        }
        $this->assertSame(['', 0], [$result->stderr, $result->exitCode]);
        return json_decode($result->stdout, true);
    }

    /** What GCC's build of the same decoder makes of the good input. */
    private static function nativeChecksum(string $folder, string $name): int
    {
        $command = escapeshellarg("$folder/native") . ' ' . escapeshellarg("$folder/small.$name");
        return (int) json_decode(exec("echo '{\"passes\": 1}' | $command"), true)['checksum'];
    }
}
