<?php

declare(strict_types=1);

namespace Packed\Tests\Compile;

use Packed\Tests\Support\Php;
use PHPUnit\Framework\TestCase;

/**
 * Indexing a StringArray and find() need no engine, and agree with it on damaged and lost bytes.
 *
 * @group children
 * @group arm64
 */
final class TableTest extends TestCase
{
    private const SCRIPT = <<<'PHP'
        use Packed\{Compile, HashIndex, Int32Array, Npz, StringArray};

        #[Compile] function f($strings, $byText, $byNumber, $from, $to) {
            for ($out = [], $i = $from; $i < $to; $i++) { STATEMENT }
            return $out;
        }
        function attempt(...$arguments) {
            try { echo md5(serialize(f(...$arguments))), "\n"; }
            catch (Throwable $thrown) { echo $thrown::class, $thrown->getLine(), "\n"; }
        }
        $strings = StringArray::from(array_map(fn ($i) => substr("-$i", $i % 7), range(0, 29999)));
        $table = [$strings, HashIndex::build($strings), HashIndex::build(Int32Array::from(range(-9, 90000, 3)))];
        Npz::save($path = tempnam(sys_get_temp_dir(), 'table'), $table);
        attempt(...$table, ...[0, 30000]);
        attempt(...($mapped = Npz::open($path)), ...[0, 30000]);
        fwrite(STDERR, (string) array_sum(array_column(Compile::report()[0]['slow'] ?? [['count' => 9999]], 'count')));
        attempt(...$table, ...[-2, 5]);
        attempt(...$table, ...[29990, 30005]);
        attempt(StringArray::view(Int32Array::from([0, 1, 2, 9]), 'abc'), $table[1], $table[2], 0, 3);
        file_put_contents($path, '');
        attempt(...$mapped, ...[20000, 30000]);
        unlink($path);
        PHP;

    public static function statements(): array
    {
        return array_map(static fn (string $statement) => [$statement], [
            '$out[] = $strings[$i];',
            '$s = $strings[$i]; $out[$s] = strlen($s) + count($strings);',
            '$out[] = $byText->find($strings[$i]); $out[] = $byText->find($i) ?? -1;',
            '$out[] = $byNumber->find($i); $out[] = $byNumber->find(substr("-$i", $i & 1, $i % 5));',
        ]);
    }

    /** @dataProvider statements */
    public function testStatement(string $statement): void
    {
        $script = str_replace('STATEMENT', $statement, self::SCRIPT);
        [$compiled, $plain] = [Php::run($script), Php::run($script, ['packed.compile' => 0])];
        self::assertSame([0, $plain->stdout], [$compiled->exitCode, $compiled->stdout], $compiled->stderr);
        self::assertMatchesRegularExpression('/^\d{1,3}$/D', $compiled->stderr, 'The count of fallbacks');
        self::assertSame($plain->stdout, Stress::at(2, fn () => Php::run($script))->stdout);
    }
}
