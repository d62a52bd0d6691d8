<?php

declare(strict_types=1);

namespace Packed\Tests\Compile;

use Packed\Tests\Services\FileTestCase;
use Packed\Tests\Support\Php;
use Packed\Tests\Support\Server;

/**
 * Machine code outlives the request, and the classes, layouts and constants that it was made for do not.
 *
 * @group children
 */
final class RequestTest extends FileTestCase
{
    public static function modes(): array
    {
        return array_diff_key(Php::modes(), ['function JIT' => true]);
    }

    private function serve(string $script, array $mode): Server
    {
        $ini = ['display_errors' => 0] + $mode;
        return new Server($script, $ini, ["RELEASES=$this->folder", 'PACKED_COMPILE_STRESS=0']);
    }

    /** @dataProvider modes */
    public function testEveryReleaseGetsItsOwnAnswers(array $mode): void
    {
        $server = $this->serve(__DIR__ . '/scenes/request.inc', $mode);
        for ($request = 0; $request < 60; $request++) {
            $query = 'release=' . intdiv($request, 2) . '&edit=' . intdiv($request, 20)
                . ($request % 25 === 12 ? '&reset' : '') . ($request % 9 === 8 ? '&fail' : '');
            $answer = json_decode($server->get($query), true, flags: JSON_THROW_ON_ERROR);
            self::assertSame([true, true], [$answer['right'], $answer['compiled']], $query);
        }
    }

    /** @dataProvider modes */
    public function testAnUnchangedCallerMeetsNewCalleesAndClasses(array $mode): void
    {
        $script = __DIR__ . '/scenes/callees.inc';
        // The judge is a server of its own, because the callees are marked too.
        $judge = $this->serve($script, ['packed.compile' => 0] + Php::MODES['no opcache']);
        $server = $this->serve($script, $mode);
        // Each release comes twice in a row, and the early ones come back.
        for ($request = 0; $request < 40; $request++) {
            $query = 'release=' . intdiv($request, 2) % 14 . ($request === 21 ? '&reset' : '');
            [$sum] = json_decode($judge->get($query), flags: JSON_THROW_ON_ERROR);
            self::assertSame([$sum, true], json_decode($server->get($query), flags: JSON_THROW_ON_ERROR), $query);
        }
    }

    /** Two releases of a callee whose opcodes are the same, and what the caller then gives. */
    public static function signatures(): array
    {
        return [
            'a variadic reference' => ['(...$a) { $a[0]++; }', '(&...$a) { $a[0]++; }', ['1', '2']],
            'a reference' => ['($a) { $a++; }', '(&$a) { $a++; }', ['1', '2']],
            'a returned class' => [
                '($a): object { return new Error(); }', '($a): Exception { return new Error(); }', ['1', '0'],
            ],
        ];
    }

    /** @dataProvider signatures */
    public function testANewSignatureIsANewFunction(string $before, string $after, array $answers): void
    {
        $server = $this->serve($this->file('index.php', <<<'PHP'
            <?php
            require __DIR__ . '/callee.php';
            #[Packed\Compile] function caller() { $n = 1; try { callee($n); } catch (TypeError) { $n = 0; } return $n; }
            for ($i = 0; $i < 300; $i++) { $seen[caller()] = true; }
            echo implode(',', array_keys($seen));
            PHP), Php::MODES['no opcache']);
        foreach ([$before, $after] as $release => $callee) {
            $this->file('callee.php', "<?php #[Packed\Compile] function callee$callee");
            self::assertSame([$answers[$release], $answers[$release]], [$server->get(), $server->get()]);
        }
    }

    public function testHeatAddsUpAcrossRequestsAndTheReportStartsAnew(): void
    {
        $server = $this->serve($this->file('index.php', <<<'PHP'
            <?php
            class Box { public $a; #[Packed\Compile] function has() { unset($this->b); return isset($this->a); } }
            for ($i = 0; $i < $_GET['calls']; $i++) { (new Box())->has(); }
            echo json_encode(array_column(Packed\Compile::report(), 'compiled'));
            PHP), []);
        $answers = array_map(fn (int $calls) => $server->get("calls=$calls"), [40, 40, 0, 1]);
        self::assertSame(['[false]', '[true]', '[]', '[true]'], $answers);
    }
}
