<?php

declare(strict_types=1);

namespace Packed\Tests\Wasm;

use Packed\Tests\Wasm\Generator\Scenario;
use PHPUnit\Framework\TestCase;

/**
 * Random modules behave as they do in Node. PACKED_SEED varies them, and PACKED_MODULES sets their number.
 *
 * @group arm64
 */
final class RandomModuleTest extends TestCase
{
    private const BATCH = 250;

    public function testResultsTrapsGlobalsAndMemoryAreThoseOfNode(): void
    {
        $numbers = range(1, (int) getenv('PACKED_MODULES') ?: self::BATCH);
        foreach (array_chunk($numbers, self::BATCH) as $batch) {
            $scenarios = array_map(static fn (int $number) => new Scenario("module $number"), $batch);
            $lines = implode("\n", array_map(json_encode(...), $scenarios));
            $expected = json_decode(Program::output(['node', __DIR__ . '/Generator/scenario.js'], $lines));

            foreach ($scenarios as $index => $scenario) {
                $log = $scenario->run();
                $hint = $log === $expected[$index] ? '' : "Module $batch[$index] is saved as " . self::save($scenario);
                self::assertSame($expected[$index], $log, $hint);
            }
        }
    }

    private static function save(Scenario $scenario): string
    {
        $path = tempnam(sys_get_temp_dir(), 'packed-wasm');
        file_put_contents($path, $scenario->module->bytes);
        return $path;
    }
}
