<?php

/** The objects that midi.php decodes. They know nothing of bytes. */

declare(strict_types=1);

namespace Packed\Examples\Midi;

final readonly class Header
{
    public function __construct(public int $format, public int $tracks, public int $division)
    {
    }
}

abstract readonly class Event
{
    /** What midicsv calls it. */
    public const NAME = '';

    /** @return list<mixed> */
    public function values(): array
    {
        return array_values(get_object_vars($this));
    }
}

final readonly class NoteOff extends Event
{
    public const NAME = 'Note_off_c';

    public function __construct(public int $note, public int $velocity)
    {
    }
}

final readonly class NoteOn extends Event
{
    public const NAME = 'Note_on_c';

    public function __construct(public int $note, public int $velocity)
    {
    }
}

final readonly class KeyPressure extends Event
{
    public const NAME = 'Poly_aftertouch_c';

    public function __construct(public int $note, public int $pressure)
    {
    }
}

final readonly class Control extends Event
{
    public const NAME = 'Control_c';

    public function __construct(public int $controller, public int $value)
    {
    }
}

final readonly class Program extends Event
{
    public const NAME = 'Program_c';

    public function __construct(public int $number)
    {
    }
}

final readonly class ChannelPressure extends Event
{
    public const NAME = 'Channel_aftertouch_c';

    public function __construct(public int $pressure)
    {
    }
}

final readonly class PitchBend extends Event
{
    public const NAME = 'Pitch_bend_c';

    public function __construct(public int $low, public int $high)
    {
    }

    public function values(): array
    {
        return [$this->high << 7 | $this->low];
    }
}

final readonly class EndOfTrack extends Event
{
    public const NAME = 'End_track';
}

final readonly class Tempo extends Event
{
    public const NAME = 'Tempo';

    public function __construct(public int $microseconds)
    {
    }
}

final readonly class TimeSignature extends Event
{
    public const NAME = 'Time_signature';

    public function __construct(
        public int $numerator,
        public int $denominatorPower,
        public int $clocksPerClick,
        public int $notesPerQuarter,
    ) {
    }
}
