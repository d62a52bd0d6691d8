<?php

declare(strict_types=1);

namespace Packed\Tests\Compile;

use Packed\Tests\Support\Php;
use PHPUnit\Framework\TestCase;

/**
 * A Reader's frames, windows, structs, slices and varints are inline, and agree with the engine on any input.
 *
 * @group children
 * @group arm64
 */
final class ReaderTest extends TestCase
{
    /** Each frame has a byte, a length of two bytes, a varint of each size, and text. */
    private const SCRIPT = <<<'PHP'
        use Packed\{Buffer, Compile, Endian, Layout, Reader};

        #[Compile] function f($feed, $one, $other) {
            for ($out = []; $r = $feed->frame(2, 60, prefixOffset: 1);) { STATEMENT }
            return $out;
        }
        mt_srand(1);
        for ($bytes = '', $i = 0; $i < 20000; $i++) {
            $body = pack('C*', mt_rand(0, 127), mt_rand(128, 255), mt_rand(0, 127), 200, 200, mt_rand(0, 127))
                . str_pad((string) mt_rand(), mt_rand(16, 30));
            $bytes .= pack('Cn', $i, strlen($body)) . $body;
        }
        $layouts = [Layout::parse('struct A { short a, b[1]; };'), Layout::parse('struct B { char a[3]; };')];
        $show = fn ($value) => $value instanceof Reader ? [$value->position(), $value->peek(1)] : $value;
        $run = fn (Reader $feed) => md5(json_encode(array_map($show, f($feed, ...$layouts)), 0x100000));
        echo $run(new Reader($bytes, Endian::Big)), "\n";
        fwrite(STDERR, (string) array_sum(array_column(Compile::report()[0]['slow'] ?? [['count' => 9999]], 'count')));
        for ($at = 0; $at < 240; $at++) {
            $input = substr($bytes, 0, $at % 2 ? $at : 300);
            $input[$at >> 1] = $at % 2 ? $input[$at >> 1] : chr($at * 7 & 255);
            fwrite($stream = fopen('php://memory', 'r+'), $input);
            rewind($stream);
            $feeds = [new Reader($input, Endian::Big), new Reader(Buffer::fromBytes($input), Endian::Big)];
            foreach ([...$feeds, Reader::fromStream($stream, Endian::Big)] as $feed) {
                try { echo $run($feed), $feed->position(), "\n"; }
                catch (Throwable $thrown) { echo $thrown::class, $thrown->getMessage(), "\n"; }
            }
        }
        PHP;

    public static function statements(): array
    {
        return array_map(static fn (string $statement) => [$statement], [
            '$out[] = $r->varuint(); $out[] = $r->varuint(); $out[] = $r->varuint();',
            '$out[] = $r->zigzag(); $out[] = $r->zigzag(); $out[] = $r->zigzag();',
            '$out[] = $r->sleb128(); $out[] = $r->sleb128(); $out[] = $r->sleb128();',
            '$out[] = $r->bytes(1); $r->skip(5); $out[] = $r->peek(3) === "123"; $out[] = rtrim($r->bytes(16));',
            '$out[] = $r->peekUint(3); $out[] = $r->peekUint(2, 24); $out[] = $r->peekUint(8, 9, Endian::Little);',
            '$a = $r->window(4); $b = $r->window(8); $out[] = $a->uint32() + $b->uint16() + $r->position();',
            '$a = $r->window(8); $b = $a->window(4); $out[] = $b->bits(3); $out[] = $b->position();',
            '$a = $r->frame(1, 127, adjust: 1); $out[] = $a ? $a->remaining() : -1;',
            '$a = $r->struct($one); $b = $r->struct($other); $out[] = $a->a + $a->b[0]; $out[] = $b->a;',
            '$a = $r->struct($r->remaining() & 1 ? $one : $other); $out[] = $a->a;',
            '$out[] = $r; $out[] = $r->struct($one);',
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

    public function testWindowsWithinWindowsAreNotAllKept(): void
    {
        $result = Php::run('
            #[Packed\Compile] function descend($r) {
                while ($r->remaining() > 1) { $r = $r->window($r->remaining() - 1); }
            }
            $root = new Packed\Reader(str_repeat("x", 500000));
            $before = memory_get_usage();
            descend($root);
            echo memory_get_usage() - $before < 100000 ? "small" : "large";
        ');
        self::assertSame(['small', 0], [$result->stdout, $result->exitCode], $result->stderr);
    }

    public function testAWeaklyHeldWindowIsNeverMoved(): void
    {
        $result = Php::run('
            #[Packed\Compile] function watch($feed) {
                for ($weak = [], $i = 0; $i < 1000; $i++) {
                    $r = $feed->window(2);
                    $weak[] = $i % 100 === 99 ? WeakReference::create($r) : null;
                }
                return array_filter($weak);
            }
            $feed = new Packed\Reader(pack("v*", ...range(0, 999)));
            foreach (watch($feed) as $i => $weak) { echo ($weak->get()?->uint16() ?? $i) - $i; }
        ');
        self::assertSame('0000000000', $result->stdout, $result->stderr);
    }
}
