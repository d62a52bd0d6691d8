<?php

declare(strict_types=1);

namespace Packed\Tests\Compile;

use Packed\Tests\Support\Php;
use PHPUnit\Framework\TestCase;

/**
 * @group children
 * @group debuggers
 */
final class DebuggerTest extends TestCase
{
    private const PROGRAM = <<<'PHP'
        #[Packed\Compile]
        function work(int $n)
        {
            for ($i = 0; $i < $n; $i++) {
                $last = (#[Packed\Compile] fn () => $i)();
            }
        }
        #[Packed\Compile] function neverCalled() {}
        #[Packed\Compile] trait Helps { public function help() {} }
        #[Packed\Compile] class Marked { public function method() {} }
        class User { use Helps; public function unmarked() {} }
        function run() { work(200); (new Marked())->method(); (new User())->help(); (new User())->unmarked(); }
        PHP;

    private static function extension(string $name): string
    {
        return getenv('PACKED_DEBUGGERS_DIR') . "/$name.so";
    }

    public static function debuggers(): array
    {
        return [
            'Xdebug' => [['zend_extension' => self::extension('xdebug'), 'xdebug.mode' => 'develop']],
            'Xdebug for coverage' => [['zend_extension' => self::extension('xdebug'), 'xdebug.mode' => 'coverage']],
            'pcov' => [['extension' => self::extension('pcov')]],
        ];
    }

    /** @dataProvider debuggers */
    public function testTheReportSaysWhyNothingIsCompiled(array $ini): void
    {
        $result = Php::run(self::PROGRAM . 'run(); echo json_encode(Packed\Compile::report());', $ini);
        $reason = "a debugger or a profiler has replaced PHP's executor";
        $closure = PHP_VERSION_ID >= 80400 ? '{closure:work():5}' : '{closure}';
        self::assertEquals(
            array_fill_keys(['work', $closure, 'Marked::method', 'User::help'], $reason),
            array_column(json_decode($result->stdout, true, flags: JSON_THROW_ON_ERROR), 'reason', 'function'),
        );
    }

    public function testCoverageIsAsWithoutTheCompiler(): void
    {
        $code = self::PROGRAM . 'pcov\start(); run(); pcov\stop(); echo json_encode(pcov\collect()[__FILE__]);';
        $ini = ['extension' => self::extension('pcov'), 'pcov.directory' => sys_get_temp_dir()];
        $expected = Php::run($code, ['packed.compile' => 0] + $ini)->stdout;
        self::assertStringContainsString('"5":1', $expected);
        self::assertSame($expected, Php::run($code, $ini)->stdout);
    }
}
