<?php

declare(strict_types=1);

namespace Packed\Tests\Objects;

use Packed\Buffer;
use Packed\Int32Array;
use Packed\Layout;
use Packed\Tests\Support\Layouts;
use Packed\Tests\Support\Php;
use Packed\Uint8Array;
use PHPUnit\Framework\TestCase;

final class MemoryTest extends TestCase
{
    private static function bytesHeldBy(string $expression): int
    {
        $result = Php::runCounted("\$bytes = str_repeat('x', 4_000_000); \$before = memory_get_usage();
            \$held = $expression; echo memory_get_usage() - \$before;");
        self::assertSame('', $result->stderr);
        return (int) $result->stdout;
    }

    public function testAMillionInt32TakeFourMegabytes(): void
    {
        foreach (['new Packed\Int32Array(1_000_000)', 'Packed\Int32Array::from(range(1, 1_000_000))'] as $expression) {
            self::assertEqualsWithDelta(4_100_000, self::bytesHeldBy($expression), 100_000);
        }
    }

    public function testViewsCopyNothing(): void
    {
        $views = '[Packed\Int32Array::view($bytes)->window(1)->buffer(), Packed\Buffer::wrap($bytes),
            Packed\Layout::parse("struct S { int a; };")->viewArray($bytes)]';
        self::assertLessThan(50_000, self::bytesHeldBy($views));
    }

    public function testHeapBytesCountAgainstTheLimit(): void
    {
        $allocations = [
            'new Packed\Buffer(20_000_000);',
            '(new Packed\Int32Array())->resize(5_000_000);',
            'Packed\Layout::parse("struct S { int a; };")->newArray(5_000_000);',
        ];
        foreach ($allocations as $code) {
            $result = Php::runCounted($code, ['memory_limit' => '16M']);
            self::assertStringContainsString('Allowed memory size', $result->stderr);
            self::assertSame(255, $result->exitCode);
        }
    }

    public static function work(): iterable
    {
        $text = fn () => str_repeat('x', 7);
        $shape = fn () => Layouts::shape()->new(Layouts::SHAPE_VALUES);
        $actions = [
            'views' => fn () => Int32Array::view(Buffer::fromBytes($text()), 3)->window(0)->buffer(),
            'increments' => fn () => [Int32Array::from([0])[0]++, $shape()->id++, ++$shape()->grid[0][0]],
            'elements' => fn () => [...Layouts::shape()->newArray(3)][2]->corners[1]->layout()->fields(),
            'listings' => fn () => [(array) $shape(), get_object_vars($shape()), print_r($shape(), true), ...$shape()],
            'copies' => fn () => unserialize(serialize(clone $shape())) == $shape(),
            'bad source' => fn () => Layout::parse('struct S { int a; nope b; };'),
            'bad list' => fn () => Uint8Array::from([1, 2, 256]),
            'bad generator' => fn () => (new Uint8Array())->extend((fn () => yield from [1, $text()])()),
            'bad index' => fn () => (new Uint8Array())[$text()],
            'bad increment' => fn () => Uint8Array::from([0])[0]--,
            'bad view' => fn () => Int32Array::view($text()),
            'bad records' => fn () => Layouts::point()->viewArray($text()),
            'bad field' => fn () => $shape()->{$text()},
            'bad path' => fn () => Layouts::shape()->offsetOf('origin.' . $text()),
            'bad string' => fn () => $shape()->name = $text(),
            'bad nested value' => fn () => Layouts::shape()->encode(['corners' => [[], ['y' => $text()]]]),
            'bad append' => fn () => Layouts::shape()->newArray()[] = ['name' => $text()],
            'bad reference' => fn () => $reference = &$shape()->origin,
            'bad serialized bytes' => fn () => unserialize(str_replace(
                serialize(Layouts::shapeBytes()),
                serialize($text()),
                serialize($shape()),
            )),
            'dropped bytes' => function () {
                $shapes = Layouts::shape()->newArray(2);
                $view = $shapes->window(0);
                $shapes->resize(1);
                return $view->toArray();
            },
        ];
        foreach ($actions as $name => $action) {
            yield $name => [$action, preg_match('/^(bad|dropped) /', $name) === 1];
        }
    }

    /** @dataProvider work */
    public function testRepeatedWorkHoldsNoMemory(\Closure $action, bool $fails): void
    {
        $usage = [0, 0];
        $failures = 0;
        foreach ([0, 1] as $round) {
            for ($i = 0; $i < 300; $i++) {
                try {
                    $action();
                } catch (\Throwable) {
                    $failures++;
                }
            }
            gc_collect_cycles();
            $usage[$round] = memory_get_usage();
        }
        self::assertSame($fails ? 600 : 0, $failures);
        self::assertLessThan(300 * 8, $usage[1] - $usage[0], 'The smallest leak is 8 bytes a call');
    }

    /** @dataProvider \Packed\Tests\Support\Specimens::values */
    public function testAnObjectIsFreedWithItsLastReference(\Closure $make): void
    {
        $object = $make();
        [...$object];
        get_object_vars($object);
        $weak = \WeakReference::create($object);
        unset($object);
        self::assertNull($weak->get());
    }

    /** @dataProvider \Packed\Tests\Support\Specimens::values */
    public function testACycleThatHoldsAnObjectAndItsIteratorIsCollected(\Closure $make, array $plain): void
    {
        $holder = new \stdClass();
        $holder->all = [$holder, $object = $make(), $iterator = $object->getIterator(), [...$object]];
        $iterator->valid() && $iterator->current();
        $weak = \WeakReference::create($object);
        unset($holder, $iterator);
        gc_collect_cycles();
        self::assertSame($plain, (array) $object);
        unset($object);
        gc_collect_cycles();
        self::assertNull($weak->get());
    }
}
