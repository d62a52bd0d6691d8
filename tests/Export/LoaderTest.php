<?php

declare(strict_types=1);

namespace Packed\Tests\Export;

/**
 * The module and its loader, as JavaScript sees them.
 *
 * @group children
 */
final class LoaderTest extends ExportTestCase
{
    private const HEAD = '<?php use Packed\{Compile, Float64Array, Int32Array, Uint8Array};';
    private const ATTEMPT = '
        const attempt = (call) => {
            try {
                console.log(call());
            } catch (error) {
                console.log(`${error.name}: ${error.message}`);
            }
        };
        const bytes = (text) => new TextEncoder().encode(text);';

    private function assertPrints(string $expected, string $functions, string $script): void
    {
        $this->export(self::HEAD . $functions);
        self::assertSame(preg_replace('/^\s+/m', '', $expected), rtrim($this->node(self::ATTEMPT . $script)));
    }

    public function testAnErrorNamesItsCauseAndLineAndTheNextCallWorks(): void
    {
        $this->assertPrints('
            Error: Offset 7 is outside the string in in.php on line 3
            Error: An int has overflowed, and PHP would go on with a float in in.php on line 4
            Error: LengthException: It is {} empty in in.php on line 2
            RangeError: Maximum call stack size exceeded
            Error: The call has run out of memory in in.php on line 6
            99n', '#[Compile] function at(string $s, int $i, int $more): int {
                if ($s === "") { throw new LengthException("It is {} empty"); }
                $byte = ord($s[$i]);
                return $byte + $more; }
            #[Compile] function deep(int $n): int { return deep($n) + 1; }
            #[Compile] function huge(int $n): string { return str_repeat("abc", $n); }', '
            attempt(() => m.at(bytes("abc"), 7, 0));
            attempt(() => m.at(bytes("abc"), 0, 2n ** 63n - 1n));
            attempt(() => m.at(bytes(""), 0, 0));
            attempt(() => m.deep(0));
            attempt(() => m.huge(2n ** 62n));
            attempt(() => m.at(bytes("abc"), -1, 0));');
    }

    public function testArgumentsAreCheckedAndDefaultsFilledIn(): void
    {
        $this->assertPrints('
            -1.5
            TypeError: f(): Argument #1 ($n) must be a BigInt or a safe integer
            TypeError: f(): Argument #1 ($n) must be a BigInt or a safe integer
            RangeError: f(): Argument #1 ($n) must fit 64 bits with a sign: use BigInt.asIntN(64, value) for a pattern
            TypeError: f(): Argument #2 ($x) must be a number
            TypeError: f(): Argument #3 ($negates) must be a boolean
            TypeError: f(): Argument #4 ($s) must be of type Uint8Array: use new TextEncoder().encode()
            TypeError: f() takes at most 4 arguments, 5 given
            3', 'const HALF = 1 / 2;
            #[Compile] function f(int $n, float $x = HALF, bool $negates = true, string $s = "\xff!"): float {
                return ($negates ? -1 : 1) * ($n * $x + strlen($s) - 2); }', '
            const wrong = [[], [2 ** 53], [2n ** 63n], [1, 1n], [1, 1, 0], [1, 1, true, "a"], [1, 2, 3, 4, 5]];
            for (const given of [[3], ...wrong]) {
                attempt(() => m.f(...given));
            }
            attempt(() => m.f(2n, 2, false, Buffer.from("a")));');
    }

    public function testArraysAreSharedAsInPhp(): void
    {
        $this->assertPrints('
            true
            6,0
            0,6
            TypeError: bump(): Argument #1 ($a) must be of type Int32Array
            Error: Index 0 is outside the Int32Array in in.php on line 2
            7,0
            Error: An array from JavaScript cannot grow in in.php on line 3
            Float64Array(3) [ 0, 0.5, 1 ]', '
            #[Compile] function bump(Int32Array $a, Int32Array $b): Int32Array { $a[0]++; $b[0] *= 3; return $a; }
            #[Compile] function grow(Uint8Array $a): void { $a[] = 1; }
            #[Compile] function halves(int $n): Float64Array {
                for ($out = new Float64Array(), $i = 0; $i < $n; $i++) { $out[] = $i / 2; }
                return $out; }', '
            const a = Int32Array.of(1, 0);
            attempt(() => m.bump(a, a) === a);
            console.log(a.join());
            const b = Int32Array.of(0, 1);
            m.bump(b.subarray(1), b.subarray(1, 2));
            console.log(b.join());
            attempt(() => m.bump(new Uint32Array(1), a));
            attempt(() => m.bump(a, new Int32Array(0)));
            console.log(a.join());
            attempt(() => m.grow(new Uint8Array(1)));
            attempt(() => m.halves(3));');
    }

    public function testAppendingTakesLinearMemoryAndCallsLeaveNone(): void
    {
        $this->assertPrints("3000000\ntrue", '#[Compile] function f(int $n): string {
            for ($a = "", $b = "", $i = 0; $i < $n; $i++) { $a .= "x"; $b = $b . chr($i & 255) . "y"; $a[$i] = "z"; }
            return $a . $b; }', '
            console.log(m.f(1_000_000).length);
            const before = process.memoryUsage().rss;
            for (let i = 0; i < 200; i++) { m.f(100_000); }
            console.log(process.memoryUsage().rss - before < 60e6);');
    }

    public function testLookingAtAStringDoesNotMakeTheNextWriteCopyIt(): void
    {
        $this->assertPrints('200000 abab', '
            function before(string $s, int $i): int { return ord($s[$i - 2]); }
            #[Compile] function f(int $n): string {
                for ($s = "ab" . str_repeat(" ", $n - 2), $i = 2; $i < $n; $i++) {
                    $s[$i] = chr(before($s, $i));
                    $s[$i] = substr($s, $i, 1);
                }
                return $s; }', '
            const text = m.f(200_000);
            console.log(text.length, new TextDecoder().decode(text.subarray(-4)));');
    }

    public function testAnErrorInALongExpressionHasItsOwnLine(): void
    {
        $this->assertPrints('
            Error: Undefined variable $y in in.php on line 3
            Error: Modulo by zero in in.php on line 4', '#[Compile] function f(int $n): int { if ($n < 1) { $y = 1; }
                return $n
                    + $y + 5
                    % $n; }', 'attempt(() => m.f(1)); attempt(() => m.f(0));');
    }

    public function testNamesResolveAsInPhpAndTheFileIsNeverRun(): void
    {
        $this->export("#!/usr/bin/env php\r\n" . '<?php
            namespace Tables { const SIZE = [3][0], M_PI = !(2 > 1) ? 0 : 4;
                function strlen(string $s): int { return 100; } }
            namespace App {
                use const Tables\SIZE as N;
                use function Tables\strlen as size;
                use TABLES as T;
                file_put_contents(' . var_export("$this->folder/ran", true) . ', "");
                function abs(int $n): int { return 1000; }
                function unused(array $a) { echo $a; }
                #[\Packed\Compile] function Total(): float {
                    return N + size("") + strlen("ab") + ABS(-1) + \abs(-1) + T\M_PI + floor(M_PI); }
            }');

        self::assertSame("Total 1113\n", $this->node('console.log(Object.keys(m).join(), m.Total());'));
        self::assertFileDoesNotExist("$this->folder/ran");
    }

    public function testNamesFromTheSourceStayData(): void
    {
        $names = ['__proto__', 'delete', 'memory', 'bind', 'function0', "na\u{2028}ïve"];
        $source = '<?php ';
        foreach ($names as $name) {
            $source .= "#[Packed\\Compile] function $name(int \$await): int { throw new Error('</script>`\${x}\"'); }";
        }
        $this->export($source);
        $script = 'for (const name of ' . json_encode($names) . ') {
            try { m[name](1); } catch (error) { console.log(error.message); } }';

        self::assertSame(str_repeat("Error: </script>`\${x}\" in in.php on line 1\n", 6), $this->node($script));
    }

    public function testTheDeclarationsHaveJavaScriptsTypes(): void
    {
        $this->export(self::HEAD . '#[Compile] function f(Packed\Uint64Array $a, string $s, int $n = 1): bool {}');

        self::assertStringEndsWith(
            "declare function function0(\$a: BigUint64Array, \$s: Uint8Array, \$n?: bigint | number): boolean;\n"
                . "export { function0 as f };\n",
            file_get_contents("$this->folder/out.d.ts"),
        );
    }
}
