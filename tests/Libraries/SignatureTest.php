<?php

declare(strict_types=1);

namespace Packed\Tests\Libraries;

use Packed\Tests\Support\Php;
use PHPUnit\Framework\TestCase;
use Random\Engine\Mt19937;
use Random\Randomizer;

/**
 * Generated functions store their arguments and return one of them, through the stubs and through libffi.
 *
 * @group arm64
 */
final class SignatureTest extends TestCase
{
    private const FUNCTIONS = 400;

    private const STRUCTS = [
        'struct ii' => ['a' => 'int32_t', 'b' => 'int8_t'],
        'struct ff' => ['a' => 'float', 'b' => 'float'],
        'struct di' => ['a' => 'double', 'b' => 'uint16_t'],
        'struct big' => ['a' => 'int64_t', 'b' => 'double', 'c' => 'float'],
    ];

    private const NUMBERS = [
        'int8_t', 'uint8_t', 'int16_t', 'uint16_t', 'int32_t', 'uint32_t', 'int64_t', 'uint64_t',
        'bool', 'float', 'double', 'float', 'double',
    ];

    private const CALLER = <<<'PHP'
        [$source, $calls] = unserialize(file_get_contents($argv[2]));
        $library = Packed\Library::open($argv[1], $source);
        foreach ($calls as $name => $arguments) {
            // The first call prepares the function, and the second can take the fast path.
            foreach ([1, 2] as $time) {
                $result = $library->$name(...$arguments);
                $seen = Packed\Library::schemaOf($library)->layout("seen_$name")->new();
                $library->recall($seen, count($seen->buffer()));
                $outcomes[$time][$name] = [is_object($result) ? $result->toArray() : $result, $seen->toArray()];
            }
        }
        echo serialize($outcomes);
        PHP;

    private Randomizer $random;

    public function testBothRoutesPassAndReturnExactlyWhatWasGiven(): void
    {
        $this->random = new Randomizer(new Mt19937((int) (getenv('PACKED_SEED') ?: 1)));
        $source = "#include <stdbool.h>\n#include <stdint.h>\n#include <string.h>\nstatic char last[1024];\n"
            . "void recall(void *target, size_t size) { memcpy(target, last, size); }\n";
        foreach (self::STRUCTS as $struct => $fields) {
            $source .= "$struct { " . self::declare($fields, ';') . "; };\n";
        }
        for ($i = 0; $i < self::FUNCTIONS; $i++) {
            $types = $this->parameters();
            $arguments = array_map($this->value(...), $types);
            $returned = $this->random->pickArrayKeys($types, 1)[0];
            $source .= "struct seen_f$i { " . self::declare($types, ';') . "; };\n"
                . "$types[$returned] f$i(" . self::declare($types, ',') . ") { struct seen_f$i seen = {"
                . implode(',', array_keys($types)) . "}; memcpy(last, &seen, sizeof seen); return $returned; }\n";
            $calls["f$i"] = array_values($arguments);
            $expected["f$i"] = [$arguments[$returned], $arguments];
        }

        $library = new CompiledLibrary($source);
        $job = tmpfile();
        fwrite($job, serialize([$source, $calls]));
        foreach (['1', '0'] as $stubs) {
            putenv("PACKED_NATIVE_STUBS=$stubs");
            $result = Php::run(self::CALLER, [], [$library->path, stream_get_meta_data($job)['uri']]);
            putenv('PACKED_NATIVE_STUBS');
            self::assertSame('', $result->stderr);
            self::assertSame([1 => $expected, 2 => $expected], unserialize($result->stdout), "stubs: $stubs");
        }
    }

    private static function declare(array $types, string $separator): string
    {
        return implode("$separator ", array_map(static fn ($type, $name) => "$type $name", $types, array_keys($types)));
    }

    /** From one to well beyond the registers, and in every fourth function structs too. */
    private function parameters(): array
    {
        $pool = $this->random->getInt(0, 3) === 0 ? [...self::NUMBERS, ...array_keys(self::STRUCTS)] : self::NUMBERS;
        $count = $this->random->getInt(1, $this->random->getInt(0, 2) === 0 ? 24 : 10);
        for ($i = 0; $i < $count; $i++) {
            $types["p$i"] = $pool[$this->random->getInt(0, count($pool) - 1)];
        }
        return $types;
    }

    private function value(string $type): int|float|bool|array
    {
        if (isset(self::STRUCTS[$type])) {
            return array_map($this->value(...), self::STRUCTS[$type]);
        }
        $bits = $this->random->getInt(PHP_INT_MIN, PHP_INT_MAX);
        if (preg_match('/^(u?)int(\d+)_t$/', $type, $parts)) {
            $signed = $bits >> 64 - $parts[2];
            return $parts[1] === 'u' && $parts[2] < 64 ? $signed & (1 << $parts[2]) - 1 : $signed;
        }
        return match ($type) {
            'bool' => $bits < 0,
            'float' => ($bits >> 41) / 256.0,
            'double' => $bits / 1000.0,
        };
    }
}
