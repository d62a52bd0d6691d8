<?php

declare(strict_types=1);

namespace Packed\Tests\Compile;

use Packed\Tests\Support\Php;
use PHPUnit\Framework\TestCase;

/**
 * One marked function meets the same declaration as each target lays it out.
 *
 * @group children
 * @group arm64
 */
final class TargetRecordTest extends TestCase
{
    private const SCRIPT = <<<'PHP'
        use Packed\{Compile, Layout, Target};

        #[Compile] function fill($rows, $count) {
            for ($sum = 0.0, $i = 0; $i < $count; $i++) {
                $row = $rows[$i];
                $row->c = $i & 127; $row->d = $i / 8.0; $row->p = $i * 4099; $row->n = -$i;
                $row->low = $i & 7; $row->wide = -$i * 65537; $row->q[1] = $i << 40;
                $sum += $row->c + $row->d + $row->p + $row->n + $row->low + $row->wide + $row->q[1];
            }
            return $sum;
        }
        $source = 'struct Row { char c; double d; void *p; long n;
            unsigned char low : 3; long long wide : 40, q[2]; };';
        foreach (Target::cases() as $target) {
            $rows = Layout::parse($source, target: $target)->newArray(5000);
            echo fill($rows, 5000), ' ', md5($rows->toBytes()), "\n";
        }
        fwrite(STDERR, json_encode(array_column(Compile::report(), 'compiled')));
        PHP;

    public function testMachineCodeAgreesWithTheEngine(): void
    {
        [$compiled, $plain] = [Php::run(self::SCRIPT), Php::run(self::SCRIPT, ['packed.compile' => 0])];

        self::assertSame([0, $plain->stdout, '[true]'], [$compiled->exitCode, $compiled->stdout, $compiled->stderr]);
        self::assertSame(6, substr_count($plain->stdout, "\n"));
    }
}
