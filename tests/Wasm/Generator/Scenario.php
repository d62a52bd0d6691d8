<?php

declare(strict_types=1);

namespace Packed\Tests\Wasm\Generator;

use Packed\Wasm\Exports;
use Packed\Wasm\Module;
use Packed\Wasm\Trap;

/** Calls of a random module, and a log of all that they do. scenario.js does the same in Node. */
final class Scenario implements \JsonSerializable
{
    private const CALLS = 10;
    private const FUEL = 25;
    private const NAMES = [Binary::I32 => 'i32', Binary::I64 => 'i64', Binary::F32 => 'f32', Binary::F64 => 'f64'];

    public readonly RandomModule $module;
    /** @var list<list<int|float>> what each import returns */
    private array $answers = [];
    /** @var list<array{int, list<int|float>}> */
    private array $calls = [];

    public function __construct(string $name)
    {
        $module = $this->module = new RandomModule($name);
        for ($function = 0; $function < $module->importCount; $function++) {
            $this->answers[] = array_map($module->number(...), str_split($module->functions[$function][1]));
        }
        while (count($this->calls) < self::CALLS) {
            $function = $module->dice->between($module->importCount, count($module->functions) - 1);
            $this->calls[] = [$function, array_map($module->number(...), str_split($module->functions[$function][0]))];
        }
    }

    public function jsonSerialize(): array
    {
        $names = static fn (string $types) => array_map(static fn ($type) => self::NAMES[$type], str_split($types));
        return [
            'bytes' => base64_encode($this->module->bytes),
            'functions' => array_map(static fn (array $types) => array_map($names, $types), $this->module->functions),
            'globals' => $names($this->module->globals),
            'answers' => array_map(static fn (array $values) => array_map(self::show(...), $values), $this->answers),
            'calls' => array_map(static fn ($call) => [$call[0], array_map(self::show(...), $call[1])], $this->calls),
            'fuel' => self::FUEL,
        ];
    }

    /** @return list<string> */
    public function run(): array
    {
        $log = [];
        $imports = ['page' => RandomModule::PAGE];
        foreach ($this->answers as $function => $answer) {
            $imports["f$function"] = static function (int|float ...$arguments) use (&$log, $function, $answer) {
                $log[] = "import f$function " . self::showAll($arguments);
                return count($answer) > 1 ? $answer : $answer[0] ?? null;
            };
        }
        $module = Module::parse($this->module->bytes);
        $exports = null;
        foreach ($this->calls as [$function, $arguments]) {
            $exports ??= $module->instantiate(['env' => $imports])->exports;
            $exports->g1 = self::FUEL;
            try {
                $results = (array) $exports->{"f$function"}(...$arguments);
                array_push($log, "f$function returns " . self::showAll($results), ...$this->state($exports));
            } catch (Trap $trap) {
                array_push($log, "f$function traps $trap->kind", ...$this->state($exports));
                $exports = null;
            }
        }
        return $log;
    }

    private function state(Exports $exports): array
    {
        $indexes = range(RandomModule::FUEL_GLOBAL, strlen($this->module->globals) - 1);
        return [
            'globals ' . self::showAll(array_map(static fn (int $index) => $exports->{"g$index"}, $indexes)),
            'memory ' . count($exports->memory) . ' ' . md5($exports->memory->toBytes()),
        ];
    }

    private static function show(int|float $value): string
    {
        return is_int($value) ? (string) $value : (is_nan($value) ? 'NaN' : bin2hex(pack('E', $value)));
    }

    private static function showAll(array $values): string
    {
        return implode(' ', array_map(self::show(...), $values));
    }
}
