<?php

declare(strict_types=1);

namespace Packed\Cli\Stubs;

use Packed\Cli\Field;
use Packed\Cli\Files;
use Packed\Cli\Record;
use Packed\Cli\Text;

/** PHP source that declares, for each record, a subclass of Struct and one of StructArray. */
final class StubFile
{
    private const RECORD_CLASS = <<<'PHP'
        /**
        %2$s */
        #[\AllowDynamicProperties]
        final class %1$s extends \Packed\Struct
        {
            /** @return %3$s */
            public function toArray(): array {}
        }

        PHP;

    private const ARRAY_CLASS = <<<'PHP'
        /**
         * @implements \ArrayAccess<int, %2$s|array<string, mixed>>
         * @implements \IteratorAggregate<int, %2$s>
         */
        final class %1$s extends \Packed\StructArray implements \ArrayAccess, \IteratorAggregate
        {
            public function offsetGet(mixed $offset): %2$s {}
            /** @return \Iterator<int, %2$s> */
            public function getIterator(): \Iterator {}
            public function window(int $offset, ?int $count = null, int $step = 1): %1$s {}
            public function take(\Packed\TypedArray $indexes): %1$s {}
            /** @return list<%3$s> */
            public function toArray(): array {}
            /** @phpstan-return %4$s */
            public function column(string $path): \Packed\TypedArray {}
        }

        PHP;

    private readonly ClassNames $names;

    /** @var array<string, string> class names, by the identity of their record */
    private array $classes = [];

    /** @var array<string, string> by the class of their elements */
    private array $arrayClasses = [];

    /** @var list<array{string, Record}> */
    private array $pending = [];

    public function __construct(private readonly string $namespace, private readonly string $stubsFolder)
    {
        $this->names = new ClassNames();
    }

    /** Returns the record's class, which is named at its first mention. */
    public function add(Record $record, string $name): string
    {
        $identity = $record->identity();
        if (!isset($this->classes[$identity])) {
            $this->classes[$identity] = $this->names->claim((string) preg_replace('/^(struct|union) /', '', $name));
            $this->pending[] = [$this->classes[$identity], $record];
        }
        return $this->classes[$identity];
    }

    public function source(): string
    {
        $source = "<?php\n\n// Written by `packed stubs` for IDEs and PHPStan. Never load this file.\n\n"
            . "namespace $this->namespace;\n";
        // Declaring a record adds the unnamed ones inside it.
        while (($next = array_shift($this->pending)) !== null) {
            $source .= "\n" . $this->declaration(...$next);
        }
        return "$source\n// For PHPStan nothing extends a final class, so these two are repeated as open ones.\n"
            . "namespace Packed;\n" . $this->openClass('Struct') . $this->openClass('StructArray');
    }

    private function declaration(string $class, Record $record): string
    {
        $tags = '';
        foreach ($record->fields as $field) {
            $tags .= $this->tags($class, $record, $field);
        }
        $shape = ArrayShape::of($record);
        $source = sprintf(self::RECORD_CLASS, $class, $tags, $shape);
        if ($record->isFlexible()) {
            return $source;
        }
        $columns = Columns::type($record);
        return "$source\n" . sprintf(self::ARRAY_CLASS, $this->arrayClass($class), $class, $shape, $columns);
    }

    private function tags(string $class, Record $record, Field $field): string
    {
        $comment = Text::safe($field->type) . $field->suffix();
        if (preg_match('/^(?!this$)\w+$/D', $field->name) !== 1) {
            return ' * PHPDoc cannot name the field ' . Text::safe($field->name) . " ($comment).\n";
        }
        $type = $this->type($class, $record, $field);
        if ($field->dimensions === [] && !$field->holdsRecords()) {
            return " * @property $type \$$field->name $comment\n";
        }
        $accepted = $field->dimensions === [] ? '\Packed\Struct|array<string, mixed>' : 'iterable<int, mixed>';
        return " * @property-read $type \$$field->name $comment\n * @property-write $accepted \$$field->name\n";
    }

    private function type(string $class, Record $record, Field $field): string
    {
        $depth = count($field->dimensions);
        if ($depth > 1 || ($depth === 1 && !$field->hasTypedArray() && !$field->holdsRecords())) {
            return '\Packed\FieldArray';
        }
        if ($field->holdsRecords()) {
            $nested = $record->nested($field);
            if ($nested === null) {
                return $depth === 0 ? '\Packed\Struct' : '\Packed\StructArray';
            }
            $name = str_contains($field->element, ' ') ? $field->element : "{$class}_$field->name";
            $element = $this->add($nested, $name);
            return $depth === 0 ? $element : $this->arrayClass($element);
        }
        return $depth === 1 ? $field->typedArrayClass() : $field->scalarType();
    }

    private function arrayClass(string $element): string
    {
        return $this->arrayClasses[$element] ??= $this->names->claim("{$element}Array");
    }

    /** The extension's own declaration of a class, without `final`. */
    private function openClass(string $name): string
    {
        [, $declaration] = explode("namespace Packed;\n", Files::read("$this->stubsFolder/$name.stub.php"), 2);
        return str_replace("\nfinal class ", "\nclass ", $declaration);
    }
}
