<?php

declare(strict_types=1);

namespace Packed\Tests\Export;

use Packed\Tests\Support\Dice;
use Packed\TypedArray;
use Packed\Wasm\Module;
use Packed\Wasm\Trap;

/**
 * Random functions in PHP, under Node and in Packed\Wasm. An outcome is the result's bytes or the line of the error,
 * and then the bytes of the array that was passed.
 *
 * @group children
 */
final class RandomFunctionTest extends ExportTestCase
{
    private const FUNCTIONS = 100;
    private const CALLS = 12;
    private const NODE = <<<'JS'
        import { readFileSync } from 'node:fs';
        const classes = { Int64: BigInt64Array };
        const hex = (array) => Buffer.from(array.buffer, array.byteOffset, array.byteLength).toString('hex');
        const from = (text, type) => new type(Uint8Array.from(Buffer.from(text, 'hex')).buffer);
        const spell = (value) => typeof value === 'bigint' || typeof value === 'boolean' ? `${value}`
            : hex(typeof value === 'number' ? Float64Array.of(value) : value);
        const calls = JSON.parse(readFileSync(0, 'utf8'));
        console.log(JSON.stringify(calls.map(([name, element, a, b, x, s, p]) => {
            const array = from(p, classes[element] ?? globalThis[`${element}Array`]);
            try {
                const result = m[name](BigInt(a), BigInt(b), from(x, Float64Array)[0], from(s, Uint8Array), array);
                return [spell(result), hex(array)];
            } catch (error) {
                return [`line ${error.line}`, hex(array)];
            }
        })));
        JS;

    public static function batches(): iterable
    {
        for ($batch = 0; $batch < (getenv('PACKED_BATCHES') ?: 3); $batch++) {
            yield [$batch];
        }
    }

    /** @dataProvider batches */
    public function testAllThreeAgree(int $batch): void
    {
        $dice = Dice::named("export $batch");
        $generator = new Generator($dice);
        $text = str_replace('{NAMESPACE}', $namespace = uniqid('Batch'), $generator->file(self::FUNCTIONS));
        $source = '<?php ' . preg_replace(['/«.*?»/', '/{MARK}/'], ['', '#[\Packed\Compile]'], $text);
        $this->export($source);
        eval(strtr($text, ['«' => '\\' . Strict::class . '::', '»' => '', '{MARK}' => '']));

        $calls = self::calls($dice, $generator->functions);
        $inNode = json_decode($this->node(self::NODE, json_encode($calls)));
        $module = Module::load("$this->folder/out.wasm");
        $results = 0;
        foreach ($calls as $index => $call) {
            $expected = self::inPhp($namespace, $call);
            if ($expected !== null) {
                $type = $generator->functions[substr($call[0], 1)][1];
                $outcomes = [$expected, $inNode[$index], $this->inPacked($module, $call, $type)];
                $plain = array_map(static fn (array $one) => self::withoutPayloads($one, $call[1], $type), $outcomes);
                preg_match("/function $call[0]\\(.*?\nreturn .*?\n/s", $source, $function);
                self::assertSame(array_fill(0, 3, $plain[0]), $plain, implode(' ', $call) . "\n$function[0]");
                $results += !str_starts_with($expected[0], 'line');
            }
        }
        self::assertGreaterThan(count($calls) / 3, $results, 'Most calls end in errors, which shows little');
    }

    private static function calls(Dice $dice, array $functions): array
    {
        $calls = [];
        $int = static fn () => (string) $dice->mostly(range(-2, 9), [...Generator::INTS, PHP_INT_MIN], 30);
        foreach ($functions as $number => [$element]) {
            for ($i = 0; $i < self::CALLS; $i++) {
                $float = pack('e', $dice->pick([...Generator::FLOATS, INF, NAN]));
                $text = $dice->chance(50) ? $dice->pick(Generator::STRINGS) : $dice->bytes($dice->between(1, 12));
                $array = "Packed\\{$element}Array"::from(range(1, $dice->mostly([4, 5], [1, 2], 10)))->toBytes();
                $calls[] = ["f$number", $element, $int(), $int(), bin2hex($float), bin2hex($text), bin2hex($array)];
            }
        }
        return $calls;
    }

    private static function inPhp(string $namespace, array $call): ?array
    {
        [$name, $element, $a, $b, $x, $s, $p] = $call;
        // A view cannot grow, as an array from JavaScript cannot.
        $array = "Packed\\{$element}Array"::view(\Packed\Buffer::fromBytes(hex2bin($p)));
        set_error_handler(static fn (int $level, string $message, string $file, int $line)
            => throw new \ErrorException($message, 0, $level, $file, $line));
        try {
            $result = "$namespace\\$name"((int) $a, (int) $b, unpack('e', hex2bin($x))[1], hex2bin($s), $array);
            $outcome = self::spell($result instanceof TypedArray ? $result->toBytes() : $result);
        } catch (\DomainException) {
            return null;
        } catch (\Throwable $thrown) {
            $places = [['file' => $thrown->getFile(), 'line' => $thrown->getLine()], ...$thrown->getTrace()];
            $inSource = array_filter($places, static fn (array $at) => str_contains($at['file'] ?? '', "eval()'d"));
            $outcome = 'line ' . reset($inSource)['line'];
        } finally {
            restore_error_handler();
        }
        return [$outcome, bin2hex($array->toBytes())];
    }

    /** Without the loader, as the manual describes it. */
    private function inPacked(Module $module, array $call, string $type): array
    {
        [$name, $element, $a, $b, $x, $s, $p] = $call;
        $exports = $module->instantiate()->exports;
        $memory = $exports->memory;
        [$s, $p] = [hex2bin($s), hex2bin($p)];
        $width = constant("Packed\\{$element}Array::BYTES_PER_ELEMENT");
        $memory->setBytes($text = $exports->{'packed.allocate'}(strlen($s)), $s);
        $array = $exports->{'packed.allocate'}(24 + strlen($p));
        $memory->setBytes($array, pack('P3', $array + 24, strlen($p) / $width, -1) . $p);
        try {
            $span = strlen($s) << 32 | $text;
            $result = $exports->$name((int) $a, (int) $b, unpack('e', hex2bin($x))[1], $span, $array);
            $outcome = self::spell(match ($type) {
                'int', 'float' => $result,
                'bool' => $result === 1,
                'string' => $memory->bytes($result & 0xffffffff, $result >> 32),
                default => $memory->bytes($memory->int64($result), $memory->int64($result + 8) * $width),
            });
        } catch (Trap) {
            preg_match('/^const errors = (.*);$/m', file_get_contents("$this->folder/out.mjs"), $errors);
            $outcome = 'line ' . json_decode($errors[1], true)[$exports->{'packed.error'}][1];
        }
        return [$outcome, bin2hex($memory->bytes($array + 24, strlen($p)))];
    }

    private static function spell(int|float|bool|string $value): string
    {
        return is_int($value) || is_bool($value)
            ? json_encode($value)
            : bin2hex(is_float($value) ? pack('e', $value) : $value);
    }

    /** The other bits of a NaN are up to the CPU. */
    private static function withoutPayloads(array $outcome, string $element, string $type): array
    {
        $plain = static fn (string $hex, string $code) => implode(' ', array_map(
            static fn (float $value) => is_nan($value) ? 'NaN' : bin2hex(pack('e', $value)),
            unpack("$code*", hex2bin($hex)),
        ));
        $code = ['Float32' => 'g', 'Float64' => 'e'][$element] ?? null;
        $resultCode = $type === 'float' ? 'e' : (str_contains($type, 'Array') ? $code : null);
        return [
            $resultCode && !str_starts_with($outcome[0], 'line') ? $plain($outcome[0], $resultCode) : $outcome[0],
            $code ? $plain($outcome[1], $code) : $outcome[1],
        ];
    }
}
