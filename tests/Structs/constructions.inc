<?php

/** Makes each class from each record, in the way that the argument names, and prints all that can be observed. */

use Packed\Layout;
use Packed\Reader;

const FALLBACK = 7;

trait Noisy
{
    public function __destruct()
    {
        echo 'destructed ';
    }
}

final readonly class Promoted
{
    public function __construct(public int $id, public string $name)
    {
    }
}

class Reordered
{
    use Noisy;

    public $untouched = [1];
    private $first;
    protected ?string $second = null;

    public function __construct(string $name, $id)
    {
        $this->first = $id;
        $this->second = $name;
    }
}

final class Heir extends Reordered
{
    public $first = 'its own';
}

final class Coerced
{
    public function __construct(public string $id, public string $name)
    {
    }
}

final class Widened
{
    public float $id;

    public function __construct(int $id, public mixed $name)
    {
        $this->id = $id;
    }
}

final class Defaults
{
    public int $evaluated = FALLBACK;

    public function __construct(public $before = FALLBACK, public $id = 0, public $name = '', public $after = [])
    {
    }
}

final class Demanding
{
    use Noisy;

    public function __construct(public int $id, public string $name, public int $more)
    {
    }
}

final class Variadic
{
    public array $rest;

    public function __construct(public $id = null, ...$rest)
    {
        $this->rest = $rest;
    }
}

final class Referring
{
    public function __construct(public &$id, &...$rest)
    {
        $id++;
    }
}

final class Throwing
{
    use Noisy;

    public function __construct(public int $id, string $name)
    {
        throw new DomainException(json_encode(func_get_args()));
    }
}

final class Tracing
{
    public function __construct(string $name, int $id)
    {
        echo json_encode([func_get_args(), array_column(debug_backtrace(), 'function')]);
    }
}

final class Magic
{
    public function __construct(int $id, string $name)
    {
        $this->id = $id;
        $this->name = $name;
    }

    public function __set($name, $value)
    {
        echo "set $name ";
    }
}

final class Everything
{
    public function __construct(
        public int $bits,
        public bool $on,
        public float $real,
        public int $stamp,
        public array $list,
        public array $inner,
        public int $size,
        public string $text,
    ) {
    }
}

class Hidden
{
    private function __construct(public int $id, public string $name)
    {
    }
}

class Guarded
{
    protected function __construct(public int $id, public string $name)
    {
    }
}

final class GuardedHeir extends Guarded
{
}

final class Bare
{
    use Noisy;
}

abstract class Unfinished
{
}

enum Suit
{
}

$records = [
    'struct S { uint16_t id; sstring name[4]; };',
    'struct S { cstring name[3]; int8_t id; };',
    'struct S { uint8_t id; };',
    'struct S { uint8_t id; char name[2]; uint8_t extra; };',
    'struct S { float id; uint8_t name; };',
    'struct S { uint8_t days; };',
    'struct S { char datetime[0]; };',
    'struct S { uint8_t flags; uint8_t array[2]; };',
    'struct S { };',
    'struct __attribute__((packed)) S { int bits : 7; bool on : 1; double real; int48_be stamp; uint8_t list[2];
        struct { int8_t a; } inner; uint8_t size; char text[] __counted_by(size); };',
];
$classes = [
    'Promoted', '\promoted', 'Reordered', 'Heir', 'Coerced', 'Widened', 'Defaults', 'Demanding', 'Variadic',
    'Referring', 'Throwing', 'Tracing', 'Magic', 'Everything', 'Hidden', 'Guarded', 'GuardedHeir', 'Bare', 'Unfinished',
    'Suit', 'Noisy', 'Countable', 'Missing', '', 'self', 'stdClass', 'ArrayObject', 'Closure', 'Generator', Layout::class,
];
if (PHP_VERSION_ID >= 80600) {
    eval('class Preset {
        public readonly int $id = 7;
        public function __construct(int $id) { $this->id = $id; }
    }');
    $classes[] = 'Preset';
}
$expression = [
    'new' => 'new $class(...$layout->decode($bytes))',
    'decodeAs' => '$layout->decodeAs($class, $bytes)',
    'object' => '(new ' . Reader::class . '($bytes))->object($layout, $class)',
][$argv[1]];
$bytes = "\xc112  67890abcdefgh\3text";

set_error_handler(static function (int $level, string $message): void {
    echo "warning: $message ";
});
foreach (['', 'declare(strict_types=1);'] as $declaration) {
    $function = eval("$declaration return static fn (\$layout, \$class, \$bytes) => $expression;");
    foreach ([null, Hidden::class, GuardedHeir::class] as $scope) {
        $make = Closure::bind($function, null, $scope);
        foreach ($records as $source) {
            $layout = Layout::parse($source);
            // The first time makes the plan, the second finds it, and the third has it at hand.
            foreach (array_merge(...array_map(null, $classes, $classes, $classes)) as $class) {
                try {
                    echo json_encode(var_export($make($layout, $class, $bytes), true), JSON_INVALID_UTF8_SUBSTITUTE);
                } catch (Throwable $thrown) {
                    echo $thrown::class, " {$thrown->getMessage()} at {$thrown->getLine()}";
                    unset($thrown);
                }
                echo "\n";
            }
        }
    }
}
