<?php

declare(strict_types=1);

namespace Packed\Tests\Model;

use Packed\BoundsException;
use Packed\Buffer;
use Packed\DecodeException;
use Packed\EndOfDataException;
use Packed\FieldArray;
use Packed\IoException;
use Packed\LengthError;
use Packed\Reader;
use Packed\Struct;
use Packed\StructArray;
use Packed\Tests\Model\Steps\Interruption;
use Packed\Tests\Support\ScalarType;
use Packed\Writer;
use PHPUnit\Framework\TestCase;

/** Long random sequences of calls, each checked against plain PHP. PACKED_SEED and PACKED_STEPS choose the run. */
final class ModelTest extends TestCase
{
    /** Enough for everything that the test expects to occur. */
    private const DEFAULT_STEPS = 48_000;
    private const FAULTS = [
        \Error::class, \TypeError::class, \ValueError::class, \LogicException::class, BoundsException::class,
        DecodeException::class, EndOfDataException::class, IoException::class, LengthError::class,
    ];

    public function testTheExtensionDoesWhatTheModelDoes(): void
    {
        $run = new Run((int) (getenv('PACKED_SEED') ?: 1));
        $steps = (int) (getenv('PACKED_STEPS') ?: self::DEFAULT_STEPS);
        // A trace with arguments is slow to build, and keeps alive the objects that a step means to free.
        $setting = ini_set('zend.exception_ignore_args', '1');
        $report = $run->play($steps);
        ini_set('zend.exception_ignore_args', $setting);

        self::assertTrue($report === null, (string) $report);
        if ($steps >= self::DEFAULT_STEPS) {
            self::assertEverythingOccurred($run);
        }
    }

    private static function assertEverythingOccurred(Run $run): void
    {
        foreach ($run->kinds as $kind => $step) {
            $outcomes = $run->referee->outcomes[$kind] ?? [];
            self::assertArrayHasKey('returned', $outcomes, "$kind never succeeded");
            self::assertSame($step->canThrow, count($outcomes) > 1, "Whether $kind ever threw");
        }
        $expected = [
            ...self::FAULTS,
            ...array_column(array_column([...ScalarType::all()], 0), 'arrayClass'),
            ...array_map(static fn ($action) => "interrupted by $action", Interruption::ACTIONS),
            ...[Buffer::class, Struct::class, StructArray::class, FieldArray::class, Reader::class, Writer::class],
            ...[\Packed\Column::class, \Packed\HashIndex::class, \Packed\IntMap::class, \Packed\StringArray::class],
            ...[\InternalIterator::class, 'damage accepted', 'damage refused', 'fatal error'],
        ];
        $occurred = array_keys(array_merge($run->referee->events, ...array_values($run->referee->outcomes)));
        self::assertSame([], array_diff($expected, $occurred), 'These never occurred');
    }
}
