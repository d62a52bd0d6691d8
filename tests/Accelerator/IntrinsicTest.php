<?php

declare(strict_types=1);

namespace Packed\Tests\Accelerator;

use Packed\Tests\Support\Php;
use PHPUnit\Framework\TestCase;

final class IntrinsicTest extends TestCase
{
    private const CODES = 'cCsSnviIlLNVqQJPfgGdeE';

    private const PRELUDE = <<<'PHP'
        set_error_handler(static function (int $level, string $message, string $file, int $line) {
            $describe = fn ($frame) => [strtok($frame['function'], ':'), $frame['line'] ?? 0];
            $frames = array_map($describe, debug_backtrace());
            echo "$level $message $line ", json_encode(array_slice($frames, 1)), "\n";
        });
        function attempt(callable $read, ...$arguments) {
            try {
                var_dump($read(...$arguments));
            } catch (\Error $error) {
                echo $error::class, $error->getMessage(), $error->getLine(), $error->getTrace()[0]['function'], "\n";
            }
        }
        mt_srand(7);
        for ($bytes = ''; strlen($bytes) < 24;) {
            $bytes .= chr(mt_rand(0, 255));
        }

        PHP;

    public static function modes(): array
    {
        return Php::modes();
    }

    /** @dataProvider modes */
    public function testEveryNumericCodeAgreesWithStockUnpack(array $ini): void
    {
        $sites = '';
        foreach (str_split(self::CODES) as $code) {
            $sites .= "fn (\$s, \$o) => unpack('$code', \$s, \$o)[1],\nfn (\$s) => unpack('$code', \$s)[1],\n";
        }
        $body = self::PRELUDE . "foreach ([$sites] as \$read) {" . <<<'PHP'
                foreach ([...range(-1, 25), '3', 1.5, null, PHP_INT_MAX, PHP_INT_MIN] as $offset) {
                    attempt($read, $bytes, $offset);
                }
                foreach (['', 'a', 12345678901, null, []] as $data) {
                    attempt($read, $data, 0);
                }
            }
            PHP;
        foreach (['', 'namespace App;', 'declare(strict_types=1); namespace App;'] as $opening) {
            $stock = Php::run($opening . $body, ['packed.accelerate' => 0] + $ini);
            self::assertStringContainsString('not enough input', $stock->stdout);
            self::assertEquals($stock, Php::run($opening . $body, ['packed.accelerate' => 1] + $ini));
        }
    }

    /** @dataProvider modes */
    public function testNoArrayIsBuilt(array $ini): void
    {
        $code = <<<'PHP'
            namespace App;
            function peak(string $bytes, int $offset): int {
                memory_reset_peak_usage();
                $value = unpack('V', $bytes, $offset)[1];
                return memory_get_peak_usage() - memory_get_usage();
            }
            peak('abcde', 1);
            echo peak('abcde', 1) > 0 ? 'allocates' : 'does not';
            PHP;
        $ini['opcache.jit_hot_func'] = 100;
        self::assertSame('allocates', Php::runCounted($code, ['packed.accelerate' => 0] + $ini)->stdout);
        self::assertSame('does not', Php::runCounted($code, ['packed.accelerate' => 1] + $ini)->stdout);
    }

    /** @dataProvider modes */
    public function testACallBindsToTheNamespacesOwnFunctionWhenStockPhpWould(array $ini): void
    {
        $code = <<<'PHP'
            namespace App;
            function early($s) { return unpack('C', $s)[1]; }
            function late($s) { return unpack('C', $s)[1] . $s; }
            echo early('a');
            eval('namespace App; function unpack($format, &$s) { $s = "!"; return [1 => " own"]; }');
            echo ' ', early('a'), late('a');
            PHP;
        self::assertSame('97 97 own!', Php::run($code, ['packed.accelerate' => 1] + $ini)->stdout);
    }

    public static function corners(): iterable
    {
        $programs = [
            'calls that differ in case bind apart' => <<<'PHP'
                namespace App;
                function read($s, $first) { return $first ? unpack('C', $s)[1] : UNPACK('C', $s)[1]; }
                echo read('a', true);
                eval('namespace App; function unpack() { return [1 => " own"]; }');
                echo read('a', false);
                PHP,
            'a call that was never reached is not bound' => <<<'PHP'
                namespace App;
                function read($s) { return ord($s[0]) | ORD($s[1]) << 8; }
                try { read(new \stdClass()); } catch (\Error) {}
                eval('namespace App; function ord() { return 1; }');
                echo read('ab');
                PHP,
            'an empty list counts on from the same key' => <<<'PHP'
                function read($s) { return array_values(unpack('V*', $s)); }
                $list = read('');
                $list[-5] = $list[-4] = 0;
                $list[] = 0;
                echo array_key_last($list);
                PHP,
        ];
        foreach ($programs as $name => $code) {
            foreach (Php::MODES as $mode => $ini) {
                yield "$name, $mode" => [$code, $ini];
            }
        }
    }

    /** @dataProvider corners */
    public function testACornerAgreesWithStockPhp(string $code, array $ini): void
    {
        $stock = Php::run($code, ['packed.accelerate' => 0] + $ini);
        self::assertSame(['', 0], [$stock->stderr, $stock->exitCode]);
        self::assertEquals($stock, Php::run($code, ['packed.accelerate' => 1] + $ini));
    }

    public function testTheJitStaysOn(): void
    {
        $code = 'var_export(opcache_get_status(false)["jit"]["on"]);';
        self::assertSame('true', Php::run($code, ['packed.accelerate' => 1] + Php::MODES['tracing JIT'])->stdout);
    }
}
