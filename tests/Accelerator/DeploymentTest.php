<?php

declare(strict_types=1);

namespace Packed\Tests\Accelerator;

use Packed\Tests\Support\Php;
use PHPUnit\Framework\TestCase;

/**
 * The other ways in which code gets compiled, cached or restricted.
 *
 * @group children
 */
final class DeploymentTest extends TestCase
{
    private const SITES = 400;

    public static function cachingModes(): array
    {
        return array_diff_key(Php::modes(), ['no opcache' => true]);
    }

    public static function disabledFunctions(): array
    {
        return [
            'those that are accelerated' => ['unpack,pack'],
            'those that are absorbed' => ['substr,ord,current,reset,array_values'],
            'those that guards use' => ['defined,is_int,is_string,strlen,is_array'],
        ];
    }

    public function testEvaluatedCode(): void
    {
        (new Experiment(self::SITES))->assertExact(Php::MODES['opcache'], 'eval');
    }

    /** @dataProvider cachingModes */
    public function testPreloadedCode(array $ini): void
    {
        $experiment = new Experiment(self::SITES);
        $ini['opcache.preload'] = "{$experiment->folder->path}/preload.php";
        // Needed as root, and ignored otherwise.
        $ini['opcache.preload_user'] = 'root';
        file_put_contents($ini['opcache.preload'], '<?php array_map("opcache_compile_file", glob(__DIR__ . "/u*"));');

        $count = Php::run('echo count(opcache_get_status()["preload_statistics"]["functions"]);', $ini);
        self::assertGreaterThan(self::SITES / 4, (int) $count->stdout, $count->stderr);
        $experiment->assertExact($ini);
    }

    public function testABindingMadeWhilePreloadingDoesNotOutliveIt(): void
    {
        $folder = new Folder(['preload.php' => <<<'PHP'
            <?php namespace App;
            function read($s, $o) { return unpack('n', substr($s, $o, 2))[1] + (ord($s[$o]) << 8 | ord($s[$o + 1])); }
            read('ab', 0);
            PHP]);
        $code = 'namespace App; function unpack() { return [1 => 1000]; } function ord() { return 1; }
            echo read("ab", 0);';
        $ini = ['opcache.preload' => "$folder->path/preload.php", 'opcache.preload_user' => 'root'];
        foreach ([0, 1] as $accelerate) {
            $result = Php::run($code, ['packed.accelerate' => $accelerate] + $ini + Php::MODES['opcache']);
            self::assertSame('1257', $result->stdout, $result->stderr);
        }
    }

    /**
     * @testWith [0]
     *           [1]
     */
    public function testTheFileCacheSurvivesChangesOfTheSetting(int $withoutSharedMemory): void
    {
        [$experiment, $cache, $stockCache] = [new Experiment(self::SITES), new Folder(), new Folder()];
        $ini = ['opcache.file_cache' => $cache->path, 'opcache.file_cache_only' => $withoutSharedMemory];
        // With the same kind of cache: in shared memory, PHP itself may bind a closure's calls anew each time.
        $stock = $experiment->run(false, ['opcache.file_cache' => $stockCache->path] + $ini + Php::MODES['opcache']);
        foreach ([true, false, true, false] as $accelerate) {
            $experiment->assertSameRun($stock, $experiment->run($accelerate, $ini + Php::MODES['opcache']));
        }
        self::assertCount(2, preg_grep('/unit0000\.php\.bin$/', $cache->contents()), 'one copy for each setting');
    }

    /** @dataProvider disabledFunctions */
    public function testDisabledFunctionsStayDisabled(string $functions): void
    {
        foreach (explode(',', $functions) as $function) {
            $standIn = "function $function(...\$arguments) { echo 'own $function '; return 1; }";
            foreach (['', $standIn] as $declaration) {
                $this->assertExactWhenDisabled($function, $declaration);
            }
        }
    }

    public function testDisablingTheTargetsLeavesCodeAsItWas(): void
    {
        $list = Php::run('echo implode(",", preg_grep("/^packed.internal/i", get_defined_functions()["internal"]));');
        $targets = array_diff(explode(',', $list->stdout), ['packed\internal\accelerator_status']);
        self::assertGreaterThan(10, count($targets));
        $families = [];
        foreach ($targets as $target) {
            $families[strtok($target, '_')][] = $target;
        }
        foreach ([$targets, ...array_values($families)] as $disabled) {
            $this->assertExactWhenDisabled(implode(',', $disabled), '');
        }
    }

    private function assertExactWhenDisabled(string $functions, string $declaration): void
    {
        $sites = <<<'PHP'
            foreach ([
                fn ($s, $o) => unpack('N', $s, $o)[1],
                fn ($s, $o) => unpack('nid', substr($s, $o, 2))['id'],
                fn ($s, $o) => unpack('na/Cb', substr($s, $o, 3)),
                fn ($s, $o) => current(unpack('n', $s)),
                fn ($s, $o) => @reset(unpack('n', $s)),
                fn ($s, $o) => array_values(unpack('n2', $s)),
                fn ($s, $o) => ord($s[$o]) << 8 | ord($s[$o + 1]),
                fn ($s, $o) => pack('n', $o),
                function ($s, $o) { [, $x, $y] = unpack('n2', $s, $o); return [$x, $y]; },
            ] as $site) {
                try {
                    echo \json_encode([$site('abcdef', 1), $site('ghijkl', 2)]), "\n";
                } catch (\Error $error) {
                    echo $error->getMessage(), "\n";
                }
            }
            PHP;
        $code = "namespace { $declaration $sites } namespace App { $sites }";
        $ini = ['disable_functions' => $functions, 'display_errors' => 0] + Php::MODES['opcache'];
        $stock = Php::run($code, ['packed.accelerate' => 0] + $ini);
        self::assertSame(18, substr_count($stock->stdout, "\n"), $functions);
        self::assertEquals($stock, Php::run($code, ['packed.accelerate' => 1] + $ini), "$functions $declaration");
    }
}
