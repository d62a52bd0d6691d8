<?php

declare(strict_types=1);

namespace Packed\Cli\Wasm;

use Packed\Cli\Files;

/**
 * The JavaScript and the TypeScript that go with a module. Whatever comes from the PHP source is a string literal.
 *
 * @phpstan-type Parameter array{name: string, type: string, default: int|float|bool|string|null, changes: bool}
 * @phpstan-type Exported array{name: string, result: string, parameters: list<Parameter>}
 */
final class Bindings
{
    private const NOTICE = "// Written by `packed wasm`. Change the PHP source, and export it again.\n";
    private const TYPES = [
        'int' => 'bigint', 'float' => 'number', 'bool' => 'boolean', 'string' => 'Uint8Array',
        'Int64Array' => 'BigInt64Array', 'Uint64Array' => 'BigUint64Array',
    ];

    /**
     * @param list<Exported> $functions
     * @param array<int, array{string, int, bool}> $errors
     */
    public function __construct(private readonly array $functions, private readonly array $errors)
    {
    }

    public function loader(string $sourceName, string $moduleName, string $module): string
    {
        // A cache must not pair this loader with an older module.
        $url = './' . rawurlencode($moduleName) . '?v=' . hash('xxh64', $module);
        $text = self::NOTICE
            . 'const moduleUrl = new URL(' . self::json($url) . ", import.meta.url);\n"
            . 'const sourceName = ' . self::json($sourceName) . ";\n"
            . 'const errors = ' . self::json((object) $this->errors) . ";\n\n"
            . Files::read(__DIR__ . '/loader.mjs');
        foreach ($this->functions as $number => $function) {
            $name = self::json($function['name']);
            $text .= "\nconst function$number = bind($name, " . self::json($function['result']) . ", [\n";
            foreach ($function['parameters'] as $index => $parameter) {
                $place = "{$function['name']}(): Argument #" . ($index + 1) . " (\${$parameter['name']})";
                $text .= '    { type: ' . self::json($parameter['type']) . ', place: ' . self::json($place)
                    . ($parameter['changes'] ? ', changes: true' : '')
                    . ($parameter['default'] === null ? '' : ', fallback: ' . self::fallback($parameter)) . " },\n";
            }
            $text .= "]);\nexport { function$number as $name };\n";
        }
        return $text;
    }

    public function declarations(): string
    {
        $text = self::NOTICE;
        foreach ($this->functions as $number => $function) {
            $parameters = [];
            $isOptional = true;
            foreach (array_reverse($function['parameters'], true) as $index => $parameter) {
                $isOptional = $isOptional && $parameter['default'] !== null;
                $name = self::isPlain($parameter['name']) ? '$' . $parameter['name'] : "argument$index";
                $type = self::typeOf($parameter['type']) . ($parameter['type'] === 'int' ? ' | number' : '');
                array_unshift($parameters, $name . ($isOptional ? '?' : '') . ": $type");
            }
            // Only TypeScript 5.6 and later take a quoted name.
            $name = self::isPlain($function['name']) ? $function['name'] : self::json($function['name']);
            $text .= "\ndeclare function function$number(" . implode(', ', $parameters) . '): '
                . self::typeOf($function['result']) . ";\nexport { function$number as $name };\n";
        }
        return $text;
    }

    private static function isPlain(string $name): bool
    {
        return preg_match('/^[a-z_][a-z0-9_]*$/Di', $name) === 1;
    }

    private static function typeOf(string $type): string
    {
        return self::TYPES[$type] ?? $type;
    }

    /** @param Parameter $parameter */
    private static function fallback(array $parameter): string
    {
        $value = $parameter['default'];
        return match (true) {
            is_string($value) => 'new Uint8Array(' . self::json(array_values(unpack('C*', $value) ?: [])) . ')',
            is_float($value) && !is_finite($value) => is_nan($value) ? 'NaN' : ($value < 0 ? '-' : '') . 'Infinity',
            $parameter['type'] === 'int' => "{$value}n",
            default => self::json($value),
        };
    }

    private static function json(mixed $value): string
    {
        return json_encode($value, JSON_THROW_ON_ERROR | JSON_INVALID_UTF8_SUBSTITUTE | JSON_PRESERVE_ZERO_FRACTION);
    }
}
