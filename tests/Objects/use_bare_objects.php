<?php

// Uses an object of each class that nothing has initialised in every way, and prints what is thrown.

declare(strict_types=1);

use Packed\Buffer;
use Packed\Endian;
use Packed\Int32Array;
use Packed\Layout;
use Packed\Library;
use Packed\Reader;
use Packed\Schema;
use Packed\Target;
use Packed\Writer;

$source = 'struct Point { int x, y; }; struct Line { struct Point from; int ends[2]; char names[2][2]; };';
$line = Layout::parse($source);
$folder = tempnam(sys_get_temp_dir(), 'packed');
unlink($folder);
mkdir($folder);
chdir($folder);

// PDO also sets the properties that its columns name, readonly or not.
$makeBare = static function (string $class): object {
    $object = bare_object($class);
    foreach ($class === Layout::class ? ['name' => 'Line', 'size' => 1 << 20] : [] as $name => $value) {
        (new ReflectionProperty($class, $name))->setValue($object, $value);
    }
    return $object;
};
$classes = array_filter(
    (new ReflectionExtension('packed'))->getClasses(),
    static fn (ReflectionClass $class) => $class->isFinal() && !$class->isEnum(),
);
$bareMakers = array_map(static fn (string $class) => static fn () => $makeBare($class), array_keys($classes));
$soundMakers = [
    static fn () => new Int32Array(2),
    static fn () => new Buffer(64),
    static fn () => new Reader(str_repeat("\1", 64)),
    static fn () => new Writer(),
    static fn () => Schema::parse($source),
    static fn () => $line,
    static fn () => $line->new(),
    static fn () => $line->newArray(2),
];
$messages = [];
$attempt = static function (Closure $use) use (&$messages): void {
    try {
        $use();
    } catch (Error | Exception $thrown) {
        $messages[$thrown->getMessage()] = true;
    }
};
$argumentFor = static function (ReflectionParameter $parameter, object $object) use ($line): mixed {
    $type = (string) $parameter->getType();
    $accepts = static fn (string $name) => is_a($object, $name === 'iterable' ? Traversable::class : ltrim($name, '?'));
    return $type === 'mixed' || array_filter(explode('|', $type), $accepts) ? $object : match (true) {
        str_contains($type, 'Endian') => Endian::Big,
        str_contains($type, 'Target') => Target::Windows32,
        str_contains($type, 'Layout') => $line,
        str_contains($type, 'int') => 1,
        str_contains($type, 'string') => 'from',
        $type === 'bool' => false,
        default => ['from' => $object],
    };
};
$callEveryMethod = static function (Closure $makeTarget, Closure $makeArgument) use ($attempt, $argumentFor): void {
    foreach ((new ReflectionObject($makeTarget()))->getMethods() as $method) {
        $arguments = array_map(static fn ($it) => $argumentFor($it, $makeArgument()), $method->getParameters());
        $attempt(static fn () => $makeTarget()->{$method->name}(...$arguments));
    }
};
$uses = [
    serialize(...),
    json_encode(...),
    get_object_vars(...),
    count(...),
    iterator_to_array(...),
    static fn ($object) => clone $object,
    static fn ($object) => (array) $object,
    static fn ($object) => print_r($object, true),
    static fn ($object) => var_export($object, true),
    static fn ($object) => $object->undeclared(),
    static fn ($object) => [isset($object[0]), $object[0]],
    static fn ($object) => $object[0] = 1,
    static fn ($object) => $object[] = 1,
    static fn ($object) => $object->x ?? $object->x = 1,
    static fn ($object) => $line->new()->from = $object,
    static fn ($object) => $line->new()->ends = $object,
    static fn ($object) => $line->new()->names = $object,
    static fn ($object) => $object->array(Int32Array::class, 0)->buffer()->close(),
    static fn ($object) => Library::schemaOf($object),
    static fn ($object) => Library::open('libc.so.6', 'unsigned long strlen(const char *);')->strlen($object),
];

foreach ($bareMakers as $makeObject) {
    $callEveryMethod($makeObject, $makeObject);
    $callEveryMethod($makeObject, $soundMakers[0]);
    foreach ($uses as $use) {
        $attempt(static fn () => $use($makeObject()));
    }
    foreach ($soundMakers as $makeSound) {
        $callEveryMethod($makeSound, $makeObject);
    }
    foreach ([...$soundMakers, ...$bareMakers] as $makeOther) {
        $attempt(static fn () => [$makeObject() == $makeOther(), $makeOther() == $makeObject()]);
    }
}

array_map('unlink', glob("$folder/*"));
rmdir($folder);
echo implode("\n", array_keys($messages));
