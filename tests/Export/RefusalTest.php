<?php

declare(strict_types=1);

namespace Packed\Tests\Export;

use function Packed\Internal\export_wasm;

/** What is outside the subset is refused with its line and with what to write instead. */
final class RefusalTest extends ExportTestCase
{
    public static function statements(): iterable
    {
        $cases = [
            'echo $a;' => 'no output: return a string',
            '$a = 0.5;' => '$a is int above and float here',
            'return $b;' => '$b has no value yet',
            'return $a / 2;' => 'write intdiv($a, $b)',
            '$b = $a / 2;' => 'write intdiv($a, $b)',
            'return (int) ($a / 2);' => 'write intdiv($a, $b)',
            'return $a + true;' => 'int is needed here, not bool',
            'return $s;' => 'int is needed here, not string',
            'return (int) $s;' => 'use ord(), chr() or unpack()',
            '$s .= 0.5;' => 'float cannot be converted',
            'return $a ? 1 : 1.5;' => 'one way gives int and another float',
            'return $a + $a++;' => 'make that two statements',
            '$p[$a] = $a++;' => 'make that two statements',
            'return 2 ** $a;' => 'write $x * $x, 1 << $n',
            'return (int) round(0.5);' => 'write floor($x + 0.5)',
            'return crc32($s);' => 'crc32() cannot be exported: write it as a function of this file',
            'return elsewhere();' => 'elsewhere() is not in this file',
            'return f($a);' => 'f() has 3 parameters',
            'return f(a: 1);' => 'pass its arguments by position',
            'return $s();' => 'name the function itself',
            '$b = unpack("N", $s);' => "unpack('N', \$bytes, \$offset)[1]",
            'return unpack("N2", $s)[1];' => 'one number at a time',
            'return unpack("N", $s)[0];' => 'one number at a time',
            '[1 => $a] = unpack("N", $s);' => "unpack('N', \$bytes)[1]",
            'return UNKNOWN;' => 'the constant UNKNOWN is not known',
            'return Some::THING;' => 'declare it with const',
            '$b = null;' => 'null cannot be exported',
            '$b = [$a];' => 'use a typed array',
            '$b = [1, 2.5];' => 'both ints and floats',
            '$b = []; $b[] = 1;' => 'only a typed array or a string can be changed',
            '$p[0]++;' => 'Uint64::add',
            'return $p->sum();' => 'use indexes, count() and foreach',
            '$b = new \Packed\Int24Array(1);' => 'JavaScript has no Int24Array',
            '$b = new \ArrayObject();' => 'this type cannot be exported',
            'return \Packed\Uint64::parse($s);' => 'parse() cannot be exported',
            'foreach ($s as $b) {}' => 'for a string, use strlen() and for',
            'foreach ($p as &$b) {}' => 'this cannot be assigned',
            'return $p[9] ?? 0;' => 'compare the index with strlen() or count()',
            'static $b = 1;' => 'keeps no state',
            'try {} finally {}' => 'cannot catch an error',
            'yield 1;' => 'a generator cannot be exported',
            '$b = fn () => 1;' => 'move it to the top of the file',
            'while (true) { break 2; }' => 'no such loop',
            'goto nowhere;' => 'this goto has no label',
            'goto in; while ($a) { in: }' => 'leads into a loop',
            'return;' => 'does not return int',
            'return ord($s[$a][$a++]);' => 'exactly one index',
            'return \Packed\Uint64::add($a, 0x9e3779b97f4a7c15);' => '$high << 32 | $low',
            'return $s + 1;' => 'take its bytes with ord()',
            '$_GET = 1;' => 'not a variable of the function',
        ];
        foreach ($cases as $statement => $advice) {
            $function = "function f(int \$a, string \$s, \\Packed\\Uint64Array \$p): int {\n$statement\nreturn 0; }";
            yield $statement => ["#[Packed\\Compile] $function", $advice];
        }
    }

    public static function declarations(): iterable
    {
        $cases = [
            '#[Packed\Compile] function f($a): int {}' => 'a parameter has no type',
            '#[Packed\Compile] function f() {}' => 'the result has no type',
            '#[Packed\Compile] function f(?int $a): int {}' => 'null cannot be exported',
            '#[Packed\Compile] function f(array $a): int {}' => 'a typed array such as',
            '#[Packed\Compile] function f(int|float $a): int {}' => 'a typed array such as',
            '#[Packed\Compile] function f(int &$a): void {}' => 'pass a typed array',
            '#[Packed\Compile] function f(int $a = null): void {}' => 'this default cannot be exported',
            '#[Packed\Compile] function then(): void {}' => 'rename it',
            'class A { #[Packed\Compile] function f(): void {} }' => 'only a function at the top',
            'if (true) { #[Packed\Compile] function f(): void {} }' => 'only a function at the top',
            'const A = B, B = 1; #[Packed\Compile] function f(): int { return A; }' => 'the constant B is not known',
            'const A = 1 % 0; #[Packed\Compile] function f(): int { return A; }' => 'gives no warning',
            'define("A", 1); const A = 2; #[Packed\Compile] function f(): int { return A; }' => 'when the file runs',
            'namespace A; if (1) { function abs() {} } #[\Packed\Compile] function f(): int { return abs(1); }'
                => 'abs is made when the file runs',
            'function f(): void {} function F(): void {}' => 'declared twice',
            'namespace A; #[\Packed\Compile] function f(): void {} '
                . 'namespace B; #[\Packed\Compile] function f(): void {}' => 'two namespaces export',
        ];
        foreach ($cases as $declaration => $advice) {
            yield $declaration => ["\n$declaration", $advice];
        }
    }

    /**
     * @dataProvider statements
     * @dataProvider declarations
     */
    public function testARefusalHasItsLineAndAdvice(string $code, string $advice): void
    {
        $export = export_wasm("<?php $code");

        self::assertStringContainsString($advice, $export['refusal'] ?? 'It was exported');
        self::assertSame(2, $export['line']);
    }

    public function testASyntaxErrorLeavesTheHeapSound(): void
    {
        for ($round = 0; $round < 20; $round++) {
            try {
                export_wasm("<?php\nfunction {");
                self::fail('It was parsed');
            } catch (\ParseError $error) {
                self::assertSame(2, $error->getLine());
            }
        }
    }

    public function testAFailureWritesNothingAndKeepsTheOldFiles(): void
    {
        $old = $this->file('out.wasm', 'old');
        $good = '<?php #[Packed\Compile] function f(): void {}';
        $failures = [
            ["<?php #[Packed\\Compile] function f(): void {\necho 1; }", '%sin.php:2: a module has no output%s'],
            ["<?php\n\nfunction {", '%sin.php:3: syntax error%s'],
            ["$good\nfunction crc32() {}", '%sin.php:2: Cannot redeclare %s'],
            ["\u{feff}<?php declare(strict_types=1);", '%sin.php:1: strict_types declaration must be %s'],
            ['<?php function f(): void {}', '%sin.php: it has nothing to export%s'],
            [$good, '%sout.d.ts: not a regular file'],
        ];
        mkdir("$this->folder/out.d.ts");
        foreach ($failures as [$source, $message]) {
            $result = self::packed('wasm', $this->file('in.php', $source), '--out', "$this->folder/out");
            $this->assertOutcome(1, '', "packed: $message", $result);
            self::assertSame(['in.php', 'out.d.ts', 'out.wasm'], array_slice(scandir($this->folder), 2));
            self::assertSame('old', file_get_contents($old));
        }
        $this->assertOutcome(2, '', 'packed: missing --out NAME%s', self::packed('wasm', 'in.php'));
    }
}
