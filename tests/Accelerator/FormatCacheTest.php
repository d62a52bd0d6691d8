<?php

declare(strict_types=1);

namespace Packed\Tests\Accelerator;

use Packed\Tests\Support\Php;
use PHPUnit\Framework\TestCase;

/**
 * Formats that are built at run time, in greater numbers than any cache holds.
 *
 * @group children
 */
final class FormatCacheTest extends TestCase
{
    private const CHURN = <<<'PHP'
        function churn(int $from, int $count): string {
            $hash = hash_init('md5');
            for ($i = $from; $i < $from + $count; $i++) {
                // Some formats come often, some twice and some once.
                foreach ([$i % 7, $i >> 1, $i] as $n) {
                    hash_update($hash, serialize(unpack("nid$n/C2x$n/a" . $n % 9, md5("$i"), $i % 5)));
                    hash_update($hash, pack('nx' . $n % 211 . 'a' . $n % 199, $i, "$i"));
                }
            }
            return hash_final($hash);
        }

        PHP;

    public static function modes(): array
    {
        return Php::modes();
    }

    /** @dataProvider modes */
    public function testAFormatCanBeEvictedWhileItsCallOrItsResultIsAlive(array $ini): void
    {
        $code = self::CHURN . <<<'PHP'
            class Evicting { function __toString() { return churn(0, 1500); } }
            set_error_handler(function ($level, $message) { echo $message, churn(5000, 1500), "\n"; });
            $name = 'kept' . $argc;
            for ($round = 0; $round < 3; $round++) {
                $kept[] = unpack("N$name/n2$name", 'abcdefgh');
                $kept[] = unpack("N$name/n2$name", 'abcdefgh');
                $kept[] = unpack("N$name/n2$name", new Evicting());
                $kept[] = unpack("N$name/n2$name", 'abcdefg');
                $kept[] = pack("na{$argc}0N", 1, 'text', 2);
                $kept[] = pack("na{$argc}0N", 1, new Evicting(), 2);
                $kept[] = pack("na{$argc}0N", 1, [], new stdClass());
            }
            echo serialize($kept), 'finished';
            PHP;
        $stock = Php::run($code, ['packed.accelerate' => 0] + $ini);
        self::assertStringEndsWith('finished', $stock->stdout);
        self::assertEquals($stock, Php::run($code, ['packed.accelerate' => 1] + $ini));
    }

    public function testTheCacheIsBounded(): void
    {
        $code = self::CHURN . <<<'PHP'
            $before = memory_get_usage();
            churn(0, 40000);
            for ($i = 0; $i < 200; $i++) {
                $format = str_repeat("Cname$i/", 5000) . 'C';
                unpack($format, $format);
                unpack($format, $format);
            }
            unset($format);
            echo memory_get_usage() - $before;
            PHP;
        $result = Php::run($code, ['packed.accelerate' => 1]);
        self::assertSame([0, ''], [$result->exitCode, $result->stderr]);
        self::assertLessThan(2 << 20, (int) $result->stdout);
    }
}
