<?php

// How libraries and applications are really written: one construct in each suite.

declare(strict_types=1);

namespace Packed\Bench\Idioms;

use Closure;
use Packed\Bench\Accelerated;
use Packed\Bench\Goal;
use Packed\Bench\Loop;
use Packed\Bench\Suite;
use Packed\Compile;
use Packed\Reader;
use Packed\StringArray;
use SplFixedArray;

/** @return iterable<string, Suite> */
function suites(): iterable
{
    // The others of its classes implement this one.
    require_once __DIR__ . '/idioms/Item.php';
    foreach (glob(__DIR__ . '/idioms/*.php') ?: [] as $file) {
        require_once $file;
    }
    $encoder = new Encoder();
    $limit = 100;
    $idioms = [
        'StaticVariable' => idiom('A static variable', staticVariable(...)),
        'Silence' => idiom('The @ operator', silence(...)),
        'FixedArray' => idiom('Rows in SplFixedArrays', fixedArray(...), rows(...)),
        'StringOr' => idiom('| on the bytes of a string', stringOr(...), static fn () => str_split('abcd')),
        'StringReference' => idiom('Writing into a string through a reference', stringByReference(...)),
        'StringProperty' => idiom('Writing into a string in a property', $encoder->stringProperty(...)),
        'LateConstant' => idiom('static::X', $encoder->lateConstant(...)),
        'StaticProperty' => idiom('Adding to a static property', $encoder->staticProperty(...)),
        'Tuple' => idiom('[$a, $b] = pair()', tuple(...), goal: 4),
        'Enum' => idiom("A match on an enum's from()", enums(...), goal: 4),
        'DynamicMethod' => idiom('$this->$name()', $encoder->dynamicMethod(...), static fn () => 'getSize'),
        'Polymorphic' => idiom('A method of three classes', polymorphic(...), items(...)),
        'Closure' => idiom(
            'Calling a closure',
            countIf(...),
            static fn () => #[Compile] fn (int $i): bool => ($i & 255) > $limit,
        ),
        'Recursion' => idiom('Fibonacci of 20, by recursion', fib(...), static fn () => 20, goal: 1.5),
        'CallsUnmarked' => idiom('A tiny unmarked function in a marked loop', callsUnmarked(...)),
        'CallsMarked' => idiom('A tiny marked function in an unmarked loop', callsMarked(...), goal: 0.7),
        'Tokens' => idiom(
            'A generator of words',
            letters(...),
            static fn () => str_repeat('the quick brown fox jumps over ', 1000),
        ),
        'Generator' => idiom(
            'A generator of records, in an unmarked loop',
            static fn (string $bytes) => consume(plainRecords($bytes)),
            records(...),
            twin: new Loop(
                'reader',
                static fn (string $bytes) => consume(packedRecords(new Reader($bytes))),
                records(...),
            ),
        ),
        'Accessor' => idiom(
            'One accessor for seven kinds of array',
            totalOfList(...),
            static fn () => accessorAmongOthers()[0],
            twin: new Loop(
                'typed array',
                static fn (Closure $total) => $total(),
                static fn () => accessorAmongOthers()[1],
            ),
        ),
        'Strings' => idiom(
            'Searching each string of a list',
            search(...),
            emails(...),
            goal: null,
            twin: new Loop('StringArray', search(...), static fn () => StringArray::from(emails())),
            twinGoal: 1.5,
        ),
    ];
    foreach ($idioms as $name => $suite) {
        yield "Idiom$name" => $suite;
    }
}

/** @param ?Loop $twin the same job on our own types */
function idiom(
    string $title,
    Closure $pass,
    ?Closure $data = null,
    ?float $goal = 2,
    ?Loop $twin = null,
    float $twinGoal = 2,
): Suite {
    $stock = Loop::STOCK + Loop::NO_COMPILER;
    $cases = [new Loop('stock', $pass, $data, ini: $stock), new Loop(Suite::OURS, $pass, $data)];
    $goals = $goal === null ? [] : [Goal::speedup($goal, over: 'stock')];
    if ($twin !== null) {
        $cases[] = $twin;
        $goals[] = Goal::speedup($twinGoal, over: 'stock', case: $twin->name);
    }
    return new Suite($title, N, $cases, $goals, checksum: Accelerated::digest(...));
}

/** @return SplFixedArray<SplFixedArray<int<0, 63>>> */
function rows(): SplFixedArray
{
    return SplFixedArray::fromArray(array_map(static fn () => SplFixedArray::fromArray(range(0, 63)), range(0, 7)));
}

/** @return list<Item> */
function items(): array
{
    return array_map(static fn (int $i) => [new Number(), new Text('abc'), new Flag()][$i % 3], range(1, N));
}

function records(): string
{
    return str_repeat(pack('VCC', 5, 1, 5) . 'hello', N);
}

/** @return list<string> */
function emails(): array
{
    return array_map(static fn (int $i) => "user$i@example.com", range(1, N));
}

/**
 * Has six more callers use the accessor, each with its own type of array.
 *
 * @return array{Wrapper, Closure} a wrapper of a list, and the last of those callers
 */
function accessorAmongOthers(): array
{
    static $both;
    if ($both !== null) {
        return $both;
    }
    mt_srand(1);
    $numbers = array_map(static fn () => mt_rand(0, 100), range(1, N));
    foreach (['Int32', 'Int64', 'Uint8', 'Int8', 'Uint16', 'Int16'] as $type) {
        $caller = eval('#[Packed\Compile] function total' . $type . '($w): int {
            for ($s = $i = 0; $i < ' . N . '; $i++) { $s += $w->get($i); } return $s;
        } return total' . $type . '(...);');
        $wrapper = new Wrapper("Packed\\{$type}Array"::from($numbers));
        $caller($wrapper);
    }
    return $both = [new Wrapper($numbers), static fn () => $caller($wrapper)];
}
