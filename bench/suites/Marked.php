<?php

declare(strict_types=1);

namespace Packed\Bench\Marked;

use Packed\Bench\Corpus;
use Packed\Bench\Debian;
use Packed\Bench\Goal;
use Packed\Bench\Item as Record;
use Packed\Bench\Loop;
use Packed\Bench\MarkedFunction;
use Packed\Bench\MarkedInput as Input;
use Packed\Bench\MarkedJob;
use Packed\Bench\Suite;
use Packed\Int32Array;

/** @return iterable<string, Suite> */
function suites(): iterable
{
    require_once __DIR__ . '/marked/loops.php';
    require_once __DIR__ . '/marked/png.php';

    foreach (jobs() as $job) {
        yield 'MarkedLoop' . ucfirst($job->name) => $job->steadyState();
    }
    foreach (jobs() as $job) {
        yield 'MarkedStart' . ucfirst($job->name) => $job->firstCall();
    }
    yield 'MarkedStartPngNarrow' => narrowImage()->firstCall();
    yield 'MarkedNowhere' => unmarkedFiles();
}

/** @return list<MarkedJob> */
function jobs(): array
{
    $records = static fn () => Record::packedFrom(Input::records());
    $image = [Input::STRIDE, Input::HEIGHT];
    return [
        new MarkedJob(
            'sum',
            'Summing 4,096 integers',
            Input::COUNT,
            Input::bytes(...),
            new MarkedFunction(sumPlain(...), Input::numbers(...)),
            new MarkedFunction(sumPacked(...), static fn () => Int32Array::from(Input::numbers()), goal: 3),
        ),
        new MarkedJob(
            'field',
            'Summing one field of 4,096 records',
            Input::COUNT,
            Input::records(...),
            new MarkedFunction(fieldPlain(...), objects(...)),
            new MarkedFunction(fieldPacked(...), $records, goal: 4),
        ),
        new MarkedJob(
            'four',
            'Summing four fields of 4,096 records',
            Input::COUNT,
            Input::records(...),
            new MarkedFunction(fourPlain(...), objects(...)),
            new MarkedFunction(fourPacked(...), $records, goal: 6),
        ),
        new MarkedJob(
            'unpack',
            'Summing 4,096 integers of a string with unpack()',
            Input::COUNT,
            Input::bytes(...),
            new MarkedFunction(unpackPlain(...), Input::bytes(...), goal: 40),
        ),
        new MarkedJob(
            'histogram',
            'A histogram of 16,384 bytes',
            4 * Input::COUNT,
            Input::bytes(...),
            new MarkedFunction(histogramPlain(...), Input::bytes(...)),
            new MarkedFunction(histogramPacked(...), Input::bytes(...), goal: 8),
        ),
        new MarkedJob(
            'varint',
            'Summing 4,096 varints',
            Input::COUNT,
            Input::varints(...),
            new MarkedFunction(varintPlain(...), Input::varints(...), goal: 4),
            new MarkedFunction(varintPacked(...), Input::varints(...), goal: 6),
        ),
        new MarkedJob(
            'mask',
            'Masking 16,384 bytes with a key of four',
            4 * Input::COUNT,
            Input::bytes(...),
            new MarkedFunction(maskPlain(...), Input::bytes(...), [Input::KEY], goal: 12),
        ),
        new MarkedJob(
            'png',
            "Undoing PNG's filters on 49,152 bytes of RGB",
            Input::STRIDE * Input::HEIGHT,
            Input::scanlines(...),
            new MarkedFunction(plain_unfilter(...), Input::scanlines(...), $image, goal: 4),
            new MarkedFunction(packed_unfilter(...), Input::scanlines(...), $image, goal: 5),
        ),
    ];
}

/** On the full image the first call compiles again as it meets each filter. Here all five run before it compiles. */
function narrowImage(): MarkedJob
{
    $stride = 3;
    $scanlines = static fn () => Input::scanlines($stride);
    return new MarkedJob(
        'png',
        "Undoing PNG's filters on an image one pixel wide",
        $stride * Input::HEIGHT,
        $scanlines,
        new MarkedFunction(plain_unfilter(...), $scanlines, [$stride, Input::HEIGHT]),
        new MarkedFunction(packed_unfilter(...), $scanlines, [$stride, Input::HEIGHT]),
    );
}

/** @return list<Item> */
function objects(): array
{
    return array_map(static fn (int $id) => new Item($id, $id & 0xffff, $id & 0xff, 20), Input::numbers());
}

function unmarkedFiles(): Suite
{
    $sources = static fn () => Corpus::withoutCalls(Debian::folder('phpunit'));
    return new Suite('Compiling classes of PHPUnit, which have no attribute, with packed.compile off and on', 1, [
        new Loop('off', Corpus::compile(...), $sources, ini: Loop::NO_COMPILER),
        new Loop(Suite::OURS, Corpus::compile(...), $sources),
    ], [
        Goal::speedup(0.981, over: 'off'), // under 2% more time
    ]);
}
