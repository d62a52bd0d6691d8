<?php

declare(strict_types=1);

namespace Packed\Tests\Wasm\Generator;

use Packed\Tests\Support\Dice;

/**
 * A valid module whose calls end, and whose behaviour the standard fixes but for the bits of a NaN in a result or a
 * global. It imports the functions env.f0... and the global env.page, and exports f..., g0... and memory.
 */
final class RandomModule
{
    public const PAGE = 65536;

    /** Globals. The page size is imported so that no compiler knows it. Each call that may recurse takes fuel. */
    public const PAGE_GLOBAL = 0;
    public const FUEL_GLOBAL = 1;
    public const CHECKSUM_GLOBAL = 2;
    public const FIRST_FREE_GLOBAL = 3;

    /** Tables. The first has every function at its index. The second has unary ones and nulls, and changes. */
    public const FIXED_TABLE = 0;
    public const CHANGING_TABLE = 1;
    public const LEAST_ELEMENTS = 8;

    /** The passive one of each kind of segment, and its length. */
    public const PASSIVE = 0;
    public const PASSIVE_LENGTH = 8;

    private const INTEGERS = [
        0, 1, -1, 2, 3, 7, 8, 10, 31, 32, 33, 63, 64, 127, 128, 255, 256, -128, 4095, 4096, 0x7fff, 0x8000, 0xffff,
        0x10000, 0x7fffffff, 0x80000000, -0x80000000, 0xffffffff, 0x100000000, 0x20000000000001, 0x20000020000001,
        PHP_INT_MAX, PHP_INT_MIN,
    ];
    private const FLOATS = [
        0.0, -0.0, 1.0, -1.0, 0.5, -0.5, 1.5, 2.5, -0.9, 0.1, 1e-40, 5e-324, 3e38, 1e308, INF, -INF, NAN, 8388609.0,
        2147483647.0, 2147483648.0, -2147483648.0, -2147483649.0, 4294967295.5, 4294967296.0, 2.0 ** 52 + 1,
        2.0 ** 63, -2.0 ** 63, 2.0 ** 64,
    ];

    public readonly Dice $dice;
    public readonly string $bytes;
    /** @var list<array{string, string}> the parameters and results of each function, imports first */
    public array $functions = [];
    /** @var list<int> the functions from i32 to i32 */
    public array $unary = [];
    public readonly int $importCount;
    /** The type of each global. */
    public readonly string $globals;
    /** In a thousand chances to trap, how many are taken. */
    private readonly int $risk;
    /** @var array<string, int> */
    private array $signatures = [];

    public function __construct(string $name)
    {
        $dice = $this->dice = Dice::named($name);
        $this->risk = $dice->pick([0, 3, 10, 10, 30, 30, 100]);
        $this->globals = Binary::I32 . Binary::I32 . Binary::I64 . implode(Binary::NUMBERS) . $this->types(3);
        $this->importCount = $dice->between(0, 3);
        $count = $this->importCount + $dice->between(2, 6);
        for ($index = 0; $index < $count; $index++) {
            if ($index === $count - 1 || $dice->chance(15)) {
                $this->unary[] = $index;
                $this->functions[] = [Binary::I32, Binary::I32];
            } else {
                $this->functions[] = [$this->types($dice->mostly([4], [20])), $this->types($dice->mostly([2], [12]))];
            }
        }
        $this->bytes = $this->assemble();
    }

    public function risks(int $weight = 1): bool
    {
        return $this->dice->between(1, 1000) <= $this->risk * $weight;
    }

    public function types(int $most): string
    {
        $types = '';
        for ($left = $this->dice->between(0, $most); $left > 0; $left--) {
            $types .= $this->type();
        }
        return $types;
    }

    public function type(): string
    {
        return $this->dice->pick([Binary::I32, ...Binary::NUMBERS]);
    }

    public function number(string $type): int|float
    {
        $dice = $this->dice;
        if ($type === Binary::F32 || $type === Binary::F64) {
            $value = $dice->chance(40) ? $dice->pick(self::FLOATS) : $dice->between(-99999, 99999) / 7.0;
            return $type === Binary::F32 ? unpack('g', pack('g', $value))[1] : $value;
        }
        $random = $dice->between(PHP_INT_MIN, PHP_INT_MAX) >> $dice->pick([0, 0, 32, 48, 58]);
        $value = $dice->chance(50) ? $dice->pick(self::INTEGERS) : $random;
        return $type === Binary::I32 ? $value << 32 >> 32 : $value;
    }

    public function constant(string $type): string
    {
        return Binary::constant($type, $this->number($type));
    }

    public function signature(string $parameters, string $results): int
    {
        return $this->signatures[Binary::signature($parameters, $results)] ??= count($this->signatures);
    }

    private function assemble(): string
    {
        $imports = [Binary::sized('env') . Binary::sized('page') . "\3" . Binary::I32 . "\0"];
        $exports = [Binary::sized('memory') . "\2\0"];
        $declarations = $bodies = $globals = [];
        foreach ($this->functions as $index => $function) {
            $signature = Binary::unsigned($this->signature(...$function));
            $exports[] = Binary::sized("f$index") . "\0" . Binary::unsigned($index);
            if ($index < $this->importCount) {
                $imports[] = Binary::sized('env') . Binary::sized("f$index") . "\0$signature";
            } else {
                $declarations[] = $signature;
                $bodies[] = Binary::sized((new Body($this, ...$function))->bytes());
            }
        }
        for ($index = self::FUEL_GLOBAL; $index < strlen($this->globals); $index++) {
            $globals[] = $this->globals[$index] . "\1" . $this->constant($this->globals[$index]) . Op::END;
            $exports[] = Binary::sized("g$index") . "\3" . Binary::unsigned($index);
        }
        $data = [
            "\1" . Binary::sized($this->dice->bytes(self::PASSIVE_LENGTH)),
            "\0" . Op::i32(0) . Op::END . Binary::sized($this->dice->bytes(600)),
            "\0" . Op::i32(self::PAGE - 600) . Op::END . Binary::sized($this->dice->bytes(600)),
        ];

        return Binary::module([
            'type' => array_keys($this->signatures),
            'import' => $imports,
            'function' => $declarations,
            'table' => [
                Op::with(Binary::FUNCREF . "\0", count($this->functions) + 1),
                Op::with(Binary::FUNCREF . "\1", self::LEAST_ELEMENTS, 2 * self::LEAST_ELEMENTS),
            ],
            'memory' => [Op::with("\1", 1, $this->dice->between(1, 3))],
            'global' => $globals,
            'export' => $exports,
            'element' => $this->elements(),
            'data count' => Binary::unsigned(count($data)),
            'code' => $bodies,
            'data' => $data,
        ]);
    }

    private function elements(): array
    {
        $indexes = static fn (array $functions) => Binary::vector(array_map(Binary::unsigned(...), $functions));
        $unary = array_map(fn () => $this->dice->pick($this->unary), range(1, self::PASSIVE_LENGTH));
        return [
            "\1\0" . $indexes($unary),
            "\0" . Op::i32(0) . Op::END . $indexes(array_keys($this->functions)),
            Op::with("\2", self::CHANGING_TABLE) . Op::i32(1) . Op::END . "\0" . $indexes(array_slice($unary, 3)),
        ];
    }
}
