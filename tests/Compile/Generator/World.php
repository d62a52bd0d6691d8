<?php

declare(strict_types=1);

namespace Packed\Tests\Compile\Generator;

use Closure;
use Exception;
use Generator;
use Packed\{Buffer, Compile, Endian, Layout, Reader, Writer};
use Packed\Tests\Support\Dice;
use ReflectionFunction;
use Throwable;
use WeakMap;

/** Calls a generated function, first with tame arguments and then with wild ones, and records all that it does. */
final class World
{
    private const CALLS = 14;
    private const TAME_CALLS = 9;
    private const INTS = [0, -1, 63, 64, 255, 2147483648, -2147483649, 2 ** 53 + 1, PHP_INT_MAX, PHP_INT_MIN];
    private const FLOATS = [0.0, -0.0, NAN, INF, -INF, 1e308, 5e-324, 9.3e18, -9.3e18, 2.0 ** 53, 3.5e38];
    private const OTHERS = [null, true, false, 3, 2.5, '', '7', 'text', '1e1', [], [1]];
    private const INT_TYPES = ['Int8', 'Uint8', 'Int16', 'Uint16', 'Int32', 'Uint32', 'Int64', 'Uint64'];
    private const RECORD = 'struct Inner { int16_t a; uint8_t b; int32_t c; };
        struct Row { uint32_t id; int32_be big; int8_t tiny; uint64_t huge; unsigned low : 5; int mid : 9;
            uint64_t high : 37; bool flag; float single; double wide; char tag[3]; cstring label[5];
            struct Inner inner; uint16_t list[9]; };';

    private static string $log = '';
    private static array $arguments = [];
    private static Dice $dice;
    private static bool $isWild = false;
    private static bool $isInCall = false;

    /** @param string ...$classes the function's own Base, Child and Value */
    public static function exercise(Closure $function, int $seed, string ...$classes): void
    {
        self::$log = '';
        $names = array_column((new ReflectionFunction($function))->getParameters(), 'name');
        for ($call = 0; $call < self::CALLS; $call++) {
            self::$dice = new Dice($seed * self::CALLS + $call);
            self::$isWild = $call >= self::TAME_CALLS;
            $variety = self::$isWild ? 8 : ($seed % 4 === 0 ? 2 : 0);
            self::$arguments = self::makeArguments($seed + self::$dice->between(0, $variety), ...$classes);
            // Some surprises come only after the first calls.
            [Holder::$ticks, Holder::$title, Holder::$shared] = [$call < 5 ? -63 : 0, 'title', []];
            self::$isInCall = true;
            try {
                self::note(self::drained($function(...array_map(fn ($name) => self::$arguments[$name], $names))));
            } catch (Throwable $thrown) {
                self::$isInCall = false;
                self::note($thrown);
                unset($thrown);
            }
            self::$isInCall = false;
            self::note(Holder::$ticks, Holder::$title, Holder::$shared, $classes[0]::$total, $classes[1]::$total);
            self::note(array_intersect_key(self::$arguments, array_flip($names)));
            self::$isWild = false;
            self::$arguments['o']->next->next = new Holder(0);
            self::$arguments = [];
        }
        self::$log .= function_exists('tracer_log') ? tracer_log() : '';
        $log = str_replace($_SERVER['SCRIPT_FILENAME'], 'script', self::$log);
        echo "f$seed ", getenv('PACKED_COMPILE_LOG') ? $log : md5($log), "\n";
    }

    /** Resumes a generator in one of several ways, and may leave it unfinished. */
    private static function drained(mixed $result): mixed
    {
        if (!$result instanceof Generator) {
            return $result;
        }
        $outer = self::$dice->chance(25) ? (fn () => yield from $result)() : $result;
        $left = self::$dice->pick([5, 200, 200]);
        if (self::$dice->chance(50)) {
            foreach ($outer as $key => $value) {
                self::note($key, $value);
                if (--$left === 0) {
                    break;
                }
            }
            return $outer->valid() ? null : $result->getReturn();
        }
        for (; $outer->valid() && $left > 0; $left--) {
            self::note($outer->key(), $outer->current());
            self::meddle();
            self::$isWild && self::$dice->chance(5) ? $outer->throw(new Exception('thrown in')) : $outer->send($left);
        }
        return $outer->valid() ? null : $result->getReturn();
    }

    #[Compile]
    public static function inner(int $count): Generator
    {
        for ($i = 0; $i < ($count & 3); $i++) {
            $count += 4 * (int) yield $i;
        }
        return $count;
    }

    /** Says how many functions ran as machine code, and why any was given up. */
    public static function finish(): void
    {
        $report = array_filter(Compile::report(), fn ($entry) => $entry['file'] === get_included_files()[0]);
        $mains = array_filter($report, fn ($entry) => preg_match('/\bf\d+$/', $entry['function']));
        fwrite(STDERR, json_encode([count(array_filter(array_column($mains, 'compiled'))), array_values(
            array_diff(array_filter(array_column($report, 'reason')), ['it has not run often enough yet']),
        )]));
    }

    public static function note(mixed ...$values): void
    {
        self::$log .= Description::of($values) . "\n";
    }

    public static function isInCall(): bool
    {
        return self::$isInCall;
    }

    /** The calls that led here, with their arguments, less the innermost ones. */
    public static function trace(int $skipped = 1): string
    {
        return Description::ofTrace(array_slice(debug_backtrace(0), $skipped));
    }

    /** Replaces what the function may be reading with values of the same types. */
    public static function changeHolder(): void
    {
        $holder = self::$arguments['o'];
        $holder->name = 'changed at ' . Holder::$ticks;
        $holder->items = range($holder->count = Holder::$ticks & 15, 30);
    }

    /** Changes what the function may hold a pointer to. */
    public static function meddle(): void
    {
        if (!self::$isWild) {
            return;
        }
        ['o' => $holder, 'ints' => $ints, 'reals' => $reals, 'writer' => $writer] = self::$arguments;
        match (self::$dice->between(0, 12)) {
            0 => $ints->resize(self::$dice->pick([0, 4, 600])),
            1 => $reals->resize(self::$dice->pick([3, 600])),
            2 => $holder->items = range(self::$dice->between(0, 9), 30),
            3 => $holder->name = str_repeat('m', self::$dice->between(0, 40)),
            4 => $holder->count = 77,
            5 => array_map(fn ($word) => $writer->bits($word, 64), range(1, 60)),
            6 => self::$arguments['file']?->close(),
            default => null,
        };
    }

    private static function pick(mixed $tame, array $wild): mixed
    {
        return self::$isWild ? self::$dice->mostly([$tame], $wild, 25) : $tame;
    }

    private static function int(): mixed
    {
        return self::pick(self::$dice->between(-3, 40), [...self::INTS, ...self::INTS, 1.5, null, '3']);
    }

    private static function ints(): array
    {
        $list = array_map(fn () => self::$dice->between(0, 99), range(0, 8));
        $list[self::$dice->between(0, 8)] = self::int();
        return self::pick($list, [array_reverse($list, true), array_slice($list, 3), range(1, 9), []]);
    }

    /** @param int $kind picks the classes, layouts and kinds of storage */
    private static function makeArguments(int $kind, string $base, string $child, string $value): array
    {
        static $layouts = [];
        $layout = $layouts[$kind % 2] ??= Layout::parse(($kind % 2 ? "#pragma pack(1)\n" : '') . self::RECORD);
        $dice = self::$dice;
        $ints = ('Packed\\' . self::INT_TYPES[$kind % 8] . 'Array')::from(range(3, 14));
        [$holder, $next] = [$kind % 7 < 5 ? new $base(5) : new $child(4), $kind % 3 ? new $base(6) : new $child(7)];
        $small = $layouts[2] ??= Layout::parse('struct Head { int16_t a; uint8_t b; int32_t c; };');
        [$holder->next, $next->next] = [$next, $holder];
        $file = $kind % 5 === 0 ? self::map($dice->bytes(10 * $layout->size)) : null;
        $buffer = $file ?? Buffer::fromBytes($dice->bytes(10 * $layout->size));
        $rows = $layout->viewArray($buffer, 0, 9);
        return [
            'i' => self::int(), 'j' => self::int(), 'n' => self::int(), 'b' => $dice->chance(50),
            'f' => self::pick($dice->between(-40, 40) / 4.0, self::FLOATS), 'g' => self::pick(1.25, self::FLOATS),
            's' => self::pick($dice->bytes(20), ['', 'a', 'short']), 't' => self::pick('0123456789abcdef', ['0']),
            'x' => self::pick($kind % 2 ? 4 : $dice->pick([null, 2]), self::OTHERS), 'y' => self::pick(1, self::OTHERS),
            'list' => self::ints(), 'copy' => self::ints(), 'grid' => [self::ints(), self::ints()],
            'mixed' => [1, 2.5, 'a', null, true, $dice->bytes(3), 7, 8], 'map' => ['a' => 1, 12 => 2, 3 => 4],
            'words' => str_split($dice->bytes(27), 3), 'fields' => ['a' => 1, 'b' => 2, 'c' => 3], 'o' => $holder,
            'ints' => $ints, 'alias' => $ints->window(2), 'column' => $rows->column('big'), 'buffer' => $buffer,
            'reals' => ('Packed\\Float' . [16, 32, 64][$kind % 3] . 'Array')::from(range(0.5, 9.5)),
            'rows' => $rows, 'row' => $rows[1], 'other' => $layout->view($buffer, 3), 'file' => $file,
            'reader' => new Reader($kind % 2 ? $buffer : $dice->bytes(400), $kind % 3 ? Endian::Little : Endian::Big),
            'writer' => new Writer(), 'witness' => null, 'slice' => 'slice', 'table' => [], 'values' => [],
            'count' => self::pick(3, [null, 2.5]), 'word' => self::pick('word', [null, 7]), 'kept' => [],
            'v' => new $value(1, 'first'), 'maybe' => self::pick(new $value(2, 'second'), [null, $holder]),
            'feed' => self::feed(), 'part' => new Reader(FRAME), 'twin' => new Reader(FRAME), 'weak' => new WeakMap(),
            'fixed' => \SplFixedArray::fromArray(range(1, 8)), 'call' => fn ($n) => $n & 15,
            'layout' => self::pick($small, [$layout]), 'head' => $small->view($buffer),
        ];
    }

    /** Frames with a prefix of two bytes. A wild one may be corrupt or cut short, or come from other storage. */
    private static function feed(): Reader
    {
        $frames = '';
        for ($count = 0; $count < 12; $count++) {
            $length = self::$dice->between(150, 250);
            $prefix = self::$isWild && self::$dice->chance(8) ? self::$dice->pick([0, 3, 256, 65535]) : $length;
            $frames .= pack('v', $prefix) . self::$dice->bytes($length);
        }
        $frames = self::pick(str_repeat($frames, 12), [$frames, substr($frames, 0, 999), "$frames\1"]);
        if (self::pick(false, [true, false])) {
            fwrite($stream = fopen('php://memory', 'r+'), $frames);
            rewind($stream);
            return Reader::fromStream($stream);
        }
        return new Reader(self::pick(false, [true]) ? Buffer::fromBytes($frames) : $frames);
    }

    private static function map(string $bytes): Buffer
    {
        $path = tempnam(sys_get_temp_dir(), 'packed');
        file_put_contents($path, $bytes);
        $file = Buffer::map($path, writable: true);
        unlink($path);
        return $file;
    }
}
