<?php

declare(strict_types=1);

namespace Packed\Tests\Accelerator;

use Packed\Tests\Support\Php;
use PHPUnit\Framework\TestCase;

/**
 * PACKED_DEBUGGERS_DIR holds xdebug.so and pcov.so; scripts/test fetches them for Debian's PHP.
 *
 * @group debuggers
 * @group children
 */
final class DebuggerTest extends TestCase
{
    public static function debuggers(): array
    {
        $folder = getenv('PACKED_DEBUGGERS_DIR');
        $xdebug = ['zend_extension' => "$folder/xdebug.so"];
        return [
            'Xdebug, off' => [$xdebug + ['xdebug.mode' => 'off'], '', 'phpversion("xdebug")'],
            'Xdebug, develop' => [$xdebug + ['xdebug.mode' => 'develop'], '', 'xdebug_get_function_count()'],
            'Xdebug, coverage' => [
                $xdebug + ['xdebug.mode' => 'coverage'],
                'xdebug_start_code_coverage(XDEBUG_CC_UNUSED | XDEBUG_CC_DEAD_CODE);',
                'array_values(array_intersect_key(xdebug_get_code_coverage(), array_flip($units)))',
            ],
            'pcov' => [
                ['extension' => "$folder/pcov.so", 'pcov.enabled' => 1, 'pcov.directory' => sys_get_temp_dir()],
                'pcov\start();',
                'array_values(pcov\collect(pcov\inclusive, $units))',
            ],
        ];
    }

    /** @dataProvider debuggers */
    public function testProgramAndDebuggerSeeTheSame(array $ini, string $start, string $findings): void
    {
        $experiment = new Experiment(200);
        $ini['auto_prepend_file'] = "{$experiment->folder->path}/observe.php";
        file_put_contents($ini['auto_prepend_file'], "<?php $start register_shutdown_function(function () {
            \$units = glob(__DIR__ . '/unit*.php');
            fwrite(STDERR, 'found ' . print_r($findings, true));
        });");
        $stock = $experiment->run(false, $ini + Php::MODES['no opcache']);

        self::assertMatchesRegularExpression('/^found \D*\d.*\d/s', $stock->stderr);
        $experiment->assertSameRun($stock, $experiment->run(true, $ini + Php::MODES['no opcache']));
    }
}
