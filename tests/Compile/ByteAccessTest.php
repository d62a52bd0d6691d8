<?php

declare(strict_types=1);

namespace Packed\Tests\Compile;

use Packed\Tests\Support\Php;
use PHPUnit\Framework\TestCase;

/**
 * 48-bit fields, sstrings and a Buffer's integers and strings are inline, and agree with the engine.
 *
 * @group children
 * @group arm64
 */
final class ByteAccessTest extends TestCase
{
    /** The last rounds pass the ends of the bytes and of each range. */
    private const SCRIPT = <<<'PHP'
        use Packed\{Buffer, Compile, Endian, Layout};

        #[Compile] function f($rows, $buffer, $from, $to, $scale) {
            for ($out = [], $i = $from; $i < $to; $i++) { STATEMENT }
            return $out;
        }
        mt_srand(1);
        for ($bytes = ''; strlen($bytes) < 9000;) { $bytes .= chr(mt_rand(0, 1) ? 32 : mt_rand(0, 255)); }
        $buffer = Buffer::fromBytes(str_repeat($bytes, 100));
        $rows = Layout::parse('struct __attribute__((packed)) Row { int48_t a; uint48_be b; int48_be c; uint48_t d[2];
            uint64_be stamp : 48; sstring name[4]; sstring one[1]; sstring tags[2][2]; };')->viewArray($buffer);
        echo md5(serialize(f($rows, $buffer, 0, 20000, 1))), "\n";
        fwrite(STDERR, (string) array_sum(array_column(Compile::report()[0]['slow'] ?? [['count' => 9999]], 'count')));
        foreach ([-1, 1, 19999, 20000, ...range(899990, 900001)] as $i) {
            foreach ([1, -1, 2 ** 47 - 1, 2 ** 47, -2 ** 47 - 1, 2 ** 48, PHP_INT_MAX] as $scale) {
                try { echo bin2hex(serialize(f($rows, $buffer, $i, $i + 1, $scale))), "\n"; }
                catch (Throwable $thrown) { echo $thrown::class, $thrown->getMessage(), "\n"; }
            }
        }
        echo md5($buffer->toBytes());
        PHP;

    public static function statements(): array
    {
        return array_map(static fn (string $statement) => [$statement], [
            '$r = $rows[$i]; $out[] = $r->a; $out[] = $r->b; $out[] = $r->c; $out[] = $r->d[1]; $out[] = $r->stamp;',
            '$rows[$i]->a = -$i * $scale; $rows[$i]->c = $i * $scale;',
            '$rows[$i]->b = $i * $scale; $rows[$i]->d[0] = $i; $rows[$i]->stamp = $i; $rows[$i]->d[1] >>= 1;',
            '$out[] = $rows[$i]->name; $out[] = $rows[$i]->one; $out[] = $rows[$i]->tags[1];',
            '$out[] = $buffer->int($i, 3); $out[] = $buffer->uint($i, 6, Endian::Big); $out[] = $buffer->uint($i, 1);',
            '$out[] = $buffer->int($i, 7, Endian::Big); $out[] = $buffer->uint($i, 5); $out[] = $buffer->int($i, 8);',
            '$out[] = $buffer->bytes($i, ($i & 7) * $scale);',
        ]);
    }

    /** @dataProvider statements */
    public function testStatement(string $statement): void
    {
        $script = str_replace('STATEMENT', $statement, self::SCRIPT);
        [$compiled, $plain] = [Php::run($script), Php::run($script, ['packed.compile' => 0])];
        self::assertSame([0, $plain->stdout], [$compiled->exitCode, $compiled->stdout], $compiled->stderr);
        self::assertMatchesRegularExpression('/^\d{1,3}$/D', $compiled->stderr, 'The count of fallbacks');
    }
}
