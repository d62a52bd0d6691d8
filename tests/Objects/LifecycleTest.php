<?php

declare(strict_types=1);

namespace Packed\Tests\Objects;

use Packed\BoundsException;
use Packed\Buffer;
use Packed\DeclarationException;
use Packed\DecodeException;
use Packed\FieldArray;
use Packed\Int32Array;
use Packed\Layout;
use Packed\Struct;
use Packed\StructArray;
use Packed\Tests\Support\AssertsFaults;
use Packed\Tests\Support\EarlyWaker;
use Packed\Tests\Support\Layouts;
use Packed\Tests\Support\ScalarType;
use Packed\TypedArray;
use PHPUnit\Framework\TestCase;

/** Ways to get hold of an object that the extension did not set up. */
final class LifecycleTest extends TestCase
{
    use AssertsFaults;

    public function testExceptionsExtendTheStandardOnes(): void
    {
        self::assertSame(\OutOfBoundsException::class, get_parent_class(BoundsException::class));
        self::assertSame(\UnexpectedValueException::class, get_parent_class(DecodeException::class));
        self::assertSame(\InvalidArgumentException::class, get_parent_class(DeclarationException::class));
    }

    public function testClassesAreFinalAndReflectionCannotSkipTheirConstructor(): void
    {
        $arrays = array_map(fn ($case) => $case[0]->arrayClass, [...ScalarType::all()]);
        foreach ([...$arrays, Buffer::class, Layout::class, Struct::class, StructArray::class] as $class) {
            $reflection = new \ReflectionClass($class);
            self::assertTrue($reflection->isFinal(), $class);
            self::assertThrows(\ReflectionException::class, $reflection->newInstanceWithoutConstructor(...));
        }
    }

    public function testOnlyFactoriesMakeLayoutsAndTheirViews(): void
    {
        foreach ([Layout::class, Struct::class, StructArray::class, FieldArray::class, TypedArray::class] as $class) {
            self::assertThrows(\Error::class, fn () => new $class());
        }
    }

    public function testTypedArrayHasNoElementTypeToLend(): void
    {
        $subclass = 'PackedTestsOwnArray';
        class_exists($subclass) || eval("class $subclass extends Packed\\TypedArray { function __construct() {} }");
        foreach ([TypedArray::class, $subclass] as $class) {
            self::assertThrows(\Error::class, fn () => new $class());
            self::assertThrows(\Error::class, fn () => $class::from([1]));
            self::assertThrows(\Error::class, fn () => $class::fromBytes('1234'));
            self::assertThrows(\Error::class, fn () => $class::view('1234'));
        }
    }

    public function testAConstructorRunsOnce(): void
    {
        foreach ([new Int32Array(), Int32Array::from([1]), Int32Array::view('1234'), new Buffer(2)] as $object) {
            $before = $object->toBytes();
            self::assertThrows(\Error::class, fn () => $object->__construct(9));
            self::assertSame($before, $object->toBytes());
        }
    }

    /** @dataProvider \Packed\Tests\Support\Specimens::classes */
    public function testPropertiesCannotBeAdded(\Closure $make): void
    {
        self::assertThrows(\Error::class, fn () => $make()->extra = 1, 'extra');
    }

    public static function bareClasses(): iterable
    {
        foreach ([Int32Array::class, Buffer::class, Layout::class, Struct::class, StructArray::class] as $class) {
            yield $class => [$class];
        }
    }

    /** @dataProvider bareClasses */
    public function testAnObjectSeenBeforeItIsRestoredIsHarmless(string $class): void
    {
        $reached = [];
        $use = function (object $bare) use (&$reached) {
            foreach (self::usesOf($bare) as $use) {
                try {
                    $use();
                } catch (\Throwable) {
                    // Any refusal will do; a crash would not.
                }
            }
            $reached[] = $bare::class;
            throw new \LogicException();
        };
        self::assertThrows(\LogicException::class, fn () => EarlyWaker::expose($class, $use));
        self::assertSame([$class], $reached);
    }

    private static function usesOf(object $bare): iterable
    {
        yield from [
            fn () => $bare[0],
            fn () => $bare[0]++,
            fn () => isset($bare[0], $bare->x),
            fn () => @$bare->x,
            fn () => $bare->x = 1,
            fn () => [...$bare],
            fn () => (array) $bare,
            fn () => get_object_vars($bare),
            fn () => print_r($bare, true),
            fn () => count($bare),
            fn () => clone $bare,
            fn () => serialize($bare),
            fn () => [$bare == Layouts::point(), $bare == Layouts::point()->new(), $bare == new Int32Array()],
            fn () => Layouts::point()->newArray() == $bare,
            fn () => Int32Array::from($bare),
            fn () => Int32Array::view($bare),
            fn () => Layouts::shape()->new(['origin' => $bare]),
            fn () => Layouts::shape()->new(['corners' => $bare]),
            fn () => Layouts::shape()->new(['weights' => $bare]),
            gc_collect_cycles(...),
        ];
        foreach (preg_grep('/^__/', get_class_methods($bare), PREG_GREP_INVERT) as $method) {
            foreach ([[], [0], [1], [0, 1], ['1234'], [[1]]] as $arguments) {
                yield fn () => (new \ReflectionMethod($bare, $method))->isStatic() || $bare->$method(...$arguments);
            }
        }
        yield fn () => $bare[] = 1;
    }
}
