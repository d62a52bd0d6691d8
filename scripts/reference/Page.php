<?php

declare(strict_types=1);

namespace Packed\Reference;

use LogicException;
use ReflectionClass;

/** The API reference, as Markdown. */
final class Page
{
    private const INTRODUCTION = <<<'MARKDOWN'
        <!-- scripts/generate writes this page from stubs/. -->
        # API reference

        Every class is in the namespace `Packed`, and those of WebAssembly in `Packed\Wasm`. The contents of arrays are
        written as in [PHPStan](phpstan.md), and `T` is a typed array's element, `int` or `float`.
        MARKDOWN;

    /** The classes in the order of the page, under the link to the manual's page on them. */
    private const TOPICS = [
        '[Typed arrays](typed-arrays.md), [Bulk operations](bulk.md)' => ['TypedArray'],
        '[Structs](structs.md)' => ['Layout', 'Struct', 'StructArray', 'FieldArray'],
        '[C declarations](declarations.md)' => ['Schema'],
        '[Targets](targets.md)' => ['Target'],
        '[Buffers](buffers.md)' => ['Buffer', 'Endian'],
        '[Reader and Writer](streams.md)' => ['Reader', 'Writer'],
        '[The compiler](compiler.md)' => ['Compile', 'Uint64'],
        '[Tables](tables.md)' => ['StringArray', 'HashIndex', 'IntMap', 'Npz'],
        '[Arrow files](arrow.md)' => ['Arrow', 'Column'],
        '[NumPy files](numpy.md)' => ['Npy'],
        '[C libraries](libraries.md)' => ['Library', 'Handle'],
        '[WebAssembly](webassembly.md)' => ['Module', 'Instance', 'Exports', 'Wasi', 'Trap'],
        '[Rules for every class](objects.md)' => [
            'InvalidData', 'LengthError', 'BoundsException', 'DecodeException', 'EndOfDataException',
            'DeclarationException', 'IoException',
        ],
    ];

    /** @var array<string, ReflectionClass<object>> those with a section, by short name */
    private array $classes = [];

    /** @var array<string, list<ReflectionClass<object>>> the other classes, by the abstract one that they extend */
    private array $variants = [];

    /** @param array<class-string> $names */
    public function __construct(array $names)
    {
        foreach ($names as $name) {
            $class = new ReflectionClass($name);
            $parent = $class->getParentClass();
            if ($parent !== false && $parent->isAbstract()) {
                $this->variants[$parent->name][] = $class;
            } else {
                $this->classes[$class->getShortName()] = $class;
            }
        }
        $unplaced = array_diff(array_keys($this->classes), ...array_values(self::TOPICS));
        if ($unplaced !== []) {
            throw new LogicException('Add to Page::TOPICS: ' . implode(', ', $unplaced));
        }
    }

    public function __toString(): string
    {
        $index = ['| Class | What it is | Manual |', '|---|---|---|'];
        $sections = [];
        foreach (self::TOPICS as $links => $names) {
            foreach ($names as $name) {
                $class = $this->classes[$name] ?? throw new LogicException("$name has no stub");
                $summary = (new Docblock($class->getDocComment()))->summary;
                $firstSentence = rtrim(explode('. ', $summary)[0], '.');
                $index[] = "| [`$name`](#" . strtolower($name) . ") | $firstSentence | $links |";
                $sections[] = "## $name";
                $sections[] = '`' . self::declaration($class) . '`';
                $sections[] = "$summary See $links.";
                $sections[] = $this->variantTable($class);
                $sections[] = self::memberList($class);
            }
        }
        return implode("\n\n", array_filter([self::INTRODUCTION, implode("\n", $index), ...$sections])) . "\n";
    }

    /** @param ReflectionClass<object> $class */
    private static function declaration(ReflectionClass $class): string
    {
        // From the source, because reflection adds the interfaces that are implied.
        $lines = file((string) $class->getFileName()) ?: [];
        return Members::withoutNamespace(trim($lines[(int) $class->getStartLine() - 1]));
    }

    /** @param ReflectionClass<object> $class */
    private function variantTable(ReflectionClass $class): string
    {
        $rows = [];
        foreach ($this->variants[$class->name] ?? [] as $variant) {
            $parent = (new Docblock($variant->getDocComment()))->tag('extends') ?? $class->getShortName();
            $members = implode('`, `', array_keys([...Members::of($variant)]));
            $rows[] = "| `{$variant->getShortName()}` | `$parent` | `$members` |";
        }
        return $rows === [] ? '' : implode("\n", ['| Class | Extends | Adds |', '|---|---|---|', ...$rows]);
    }

    /** @param ReflectionClass<object> $class */
    private static function memberList(ReflectionClass $class): string
    {
        $items = [];
        foreach (Members::of($class) as $declaration => $summary) {
            $items[] = "- `$declaration`" . ($summary === '' ? '' : "<br>\n  $summary");
        }
        return implode("\n", $items);
    }
}
