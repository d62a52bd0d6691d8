<?php

// Runs a loop of VectorLoops.php on many lengths and places, and prints a digest of all that it did.

use Packed\{Buffer, Compile, Library};
use Random\Engine\Xoshiro256StarStar;
use Random\Randomizer;

/** Three stretches of memory, each between two that cannot be touched. */
final class Guarded
{
    /** A multiple of every size of page. */
    private const STRETCH = 1 << 16;
    private const NO_ACCESS = 0;
    private const READ_AND_WRITE = 3;

    private readonly Library $libc;
    private readonly Buffer $whole;

    public function __construct()
    {
        $this->libc = Library::open('libc.so.6', 'int mprotect(void *start, size_t size, int protection);');
        $memory = new Buffer(8 * self::STRETCH);
        // It refuses any address but the start of a page.
        for ($start = 0; $this->libc->mprotect($memory->window($start), 1, self::READ_AND_WRITE) !== 0;) {
            $start += 8;
        }
        $this->whole = $memory->window($start, 7 * self::STRETCH);
        $this->protect(self::NO_ACCESS);
    }

    public function __destruct()
    {
        $this->protect(self::READ_AND_WRITE);
    }

    public function stretch(int $number): Buffer
    {
        return $this->whole->window((2 * $number + 1) * self::STRETCH, self::STRETCH);
    }

    private function protect(int $protection): void
    {
        foreach ([0, 2, 4, 6] as $guard) {
            $this->libc->mprotect($this->whole->window($guard * self::STRETCH), self::STRETCH, $protection) === 0
                || throw new RuntimeException('mprotect() failed');
        }
    }
}

final class Box
{
    public int|float $total = 0;
}

/** Small numbers, or any that the type has. */
function contents(Randomizer $random, string $class, int $count, bool $is_tame): string
{
    $bytes = $random->getBytes($count * $class::BYTES_PER_ELEMENT + 8);
    if (!$is_tame) {
        return substr($bytes, 8);
    }
    $values = array_map(fn (int $byte) => $byte % 50 + 1, array_slice(unpack('C*', $bytes), 0, $count));
    return $class::from($values)->toBytes();
}

function arrays(Randomizer $random, array $classes, array $stretches, int $count, string $manner): array
{
    $arrays = [];
    foreach ($classes as $number => $class) {
        $bytes = contents($random, $class, $count, $manner !== 'wild');
        $room = count($stretches[$number]) - strlen($bytes);
        $offset = [0, $room, $room, $random->getInt(0, 63), 4096 - $random->getInt(0, 200)][$random->getInt(0, 4)];
        if ($manner === 'overlapping') {
            $offset = 1024 + $random->getInt(-2, 2) * [1, $class::BYTES_PER_ELEMENT, 16, 32][$random->getInt(0, 3)];
        }
        $stretch = $stretches[$manner === 'overlapping' ? 0 : $number];
        $stretch->setBytes($offset, $bytes);
        $arrays[] = $class::view($stretch, $offset, $count);
    }
    return $arrays;
}

/** Puts a number that is likely to fail some check in one lane. */
function spoil(Randomizer $random, Packed\TypedArray $array): void
{
    $size = $array::BYTES_PER_ELEMENT;
    $odd = ["\0", "\x4d", "\xff", "\x7f", "\x80"][$random->getInt(0, 4)];
    $bytes = $odd === "\x4d" ? str_pad($odd, $size, "\0") : str_pad($odd, $size, $odd === "\x7f" ? "\xff" : $odd, STR_PAD_LEFT);
    $array->buffer()->setBytes($random->getInt(0, count($array) - 1) * $size, $bytes);
}

function attempt(Randomizer $random, string $function, array $classes, array $stretches, int $n, string $manner): array
{
    $count = $manner === 'tight' ? $n : 2 * $n + 8;
    $arrays = arrays($random, $classes, $stretches, $count, $manner);
    if ($manner === 'spoilt') {
        spoil($random, $arrays[$random->getInt(0, 2)]->window(0, $n));
    }
    $is_odd = $manner === 'odd';
    $pick = fn (array $values) => $values[$random->getInt(0, count($values) - 1)];
    $box = new Box();
    $warnings = [];
    set_error_handler(function (int $level, string $message) use (&$warnings) {
        $warnings[] = $message;
    });
    try {
        $result = $function(...$arrays, ...[
            contents($random, Packed\Uint8Array::class, $count, $manner !== 'wild'),
            $random->getBytes($is_odd ? $pick([3, 4]) : 4),
            $n,
            $random->getInt(0, 3),
            $is_odd ? $pick([-1, 255, 256, -129, 5000, 1 << 31, -1 << 40, PHP_INT_MAX, PHP_INT_MIN]) : $pick([9, 25, 60]),
            $is_odd ? $pick([0.0, -0.0, 1e300, -3e38, INF]) : $pick([0.75, 20.0]),
            $is_odd ? $pick([PHP_INT_MAX - 500, PHP_INT_MIN + 500, -1]) : 5,
            $box,
        ]);
    } catch (Throwable $error) {
        $result = $error::class . ': ' . $error->getMessage();
    }
    restore_error_handler();
    // Which of two NaNs an operation passes on is not defined.
    return [$result, $box->total, $warnings, array_map(fn ($array) => $array->toArray(), $arrays)];
}

function trial(string $function, int $seed, bool $is_mapped, string ...$types): void
{
    static $guarded = null;
    $guarded ??= new Guarded();
    $stretches = array_map($guarded->stretch(...), [0, 1, 2]);
    $stretches[1] = $is_mapped ? Buffer::shared(1 << 14) : $stretches[1];
    $classes = array_map(fn (string $type) => "Packed\\{$type}Array", $types);
    $random = new Randomizer(new Xoshiro256StarStar($seed));
    $attempts = array_fill(0, 6, [100, 'tame']);
    foreach ([...range(0, 70), 95, 96, 97, 129] as $n) {
        $attempts[] = [$n, ['tame', 'tight', 'overlapping'][$random->getInt(0, 2)]];
    }
    foreach (range(0, 59) as $turn) {
        $attempts[] = [$random->getInt(32, 100), ['spoilt', 'spoilt', 'odd', 'wild'][$turn % 4]];
    }
    $digests = '';
    foreach ($attempts as $turn => [$n, $manner]) {
        $outcome = var_export(attempt($random, $function, $classes, $stretches, $n, $manner), true);
        $digests .= getenv('PACKED_COMPILE_LOG') ? "\n$function $turn $n $manner $outcome" : hash('crc32b', $outcome);
        if ($turn === 6) {
            $loops = array_column(Compile::report(), 'loops', 'function')[$function] ?? [];
            $GLOBALS['verdicts'][] = $loops === [] ? 'none' : reset($loops)['reason'] ?? 'vectorised';
        }
    }
    echo $function, ' ', getenv('PACKED_COMPILE_LOG') ? $digests : md5($digests), "\n";
}

function finish(): void
{
    $failures = array_filter(array_column(Compile::report(), 'reason'));
    fwrite(STDERR, json_encode([array_count_values($GLOBALS['verdicts']), array_values(array_unique($failures))]));
}
