<?php

/**
 * Decodes the events of a Standard MIDI File into readonly objects, and lists them as `midicsv` does.
 * It passes over the kinds of meta event that it has no class for, and over system-exclusive messages.
 *
 * Usage: scripts/php examples/midi.php FILE
 */

declare(strict_types=1);

namespace Packed\Examples\Midi;

use Generator;
use Packed\DecodeException;
use Packed\Endian;
use Packed\Reader;
use Packed\Schema;

use function Packed\Examples\{openInput, run, usage};

require __DIR__ . '/support.php';
require __DIR__ . '/midi/events.php';

/** Each struct has the name of its class, and fields with the names of the constructor's parameters. */
const DECLARATIONS = '
    #pragma pack(1)
    struct Header { uint16_t format, tracks, division; };
    struct NoteOff { uint8_t note, velocity; };
    struct NoteOn { uint8_t note, velocity; };
    struct KeyPressure { uint8_t note, pressure; };
    struct Control { uint8_t controller, value; };
    struct Program { uint8_t number; };
    struct ChannelPressure { uint8_t pressure; };
    struct PitchBend { uint8_t : 1, low : 7, : 1, high : 7; };
    struct EndOfTrack { };
    struct Tempo { uint24_t microseconds; };
    struct TimeSignature { uint8_t numerator, denominatorPower, clocksPerClick, notesPerQuarter; };
';
const MAX_CHUNK_SIZE = 1 << 26;

/** By the high four bits of the status byte. The low four are the channel. */
const CHANNEL_EVENTS = [
    0x8 => NoteOff::class,
    0x9 => NoteOn::class,
    0xa => KeyPressure::class,
    0xb => Control::class,
    0xc => Program::class,
    0xd => ChannelPressure::class,
    0xe => PitchBend::class,
];
const META_EVENTS = [0x2f => EndOfTrack::class, 0x51 => Tempo::class, 0x58 => TimeSignature::class];

/**
 * @template TObject of object
 * @param class-string<TObject> $class
 * @return TObject
 */
function read(Reader $reader, string $class): object
{
    /** @var array<string, \Packed\Layout> $layouts */
    static $layouts = [];
    $layouts[$class] ??= Schema::parse(DECLARATIONS, Endian::Big)->layout(substr($class, strlen(__NAMESPACE__) + 1));
    return $reader->object($layouts[$class], $class);
}

/** Up to four groups of seven bits, the highest first. */
function quantity(Reader $reader): int
{
    for ($value = $size = 0; $size < 4; $size++) {
        $byte = $reader->uint8();
        $value = $value << 7 | $byte & 0x7f;
        if ($byte < 0x80) {
            return $value;
        }
    }
    throw new DecodeException('a variable-length number is longer than 4 bytes');
}

/** The next chunk of a type, standing at its contents. */
function chunk(Reader $file, string $type): Reader
{
    if ($file->peek(4) !== $type) {
        throw new DecodeException("there is no $type chunk at offset {$file->position()}");
    }
    return $file->frame(4, MAX_CHUNK_SIZE, prefixOffset: 4)
        ?? throw new DecodeException("the chunk at offset {$file->position()} is cut short");
}

/** @return Generator<array{int, ?int, Event}> the time in ticks, the channel and the event */
function events(Reader $track): Generator
{
    for ($time = 0, $lastStatus = null; !$track->atEnd();) {
        $time += quantity($track);
        // An event may leave out a status byte that repeats the one before.
        $status = $track->peekUint(1) >= 0x80 ? $track->uint8() : $lastStatus;
        if ($status === 0xff) {
            $class = META_EVENTS[$track->uint8()] ?? null;
            $contents = $track->window(quantity($track));
            yield from $class ? [[$time, null, read($contents, $class)]] : [];
        } elseif ($status === 0xf0 || $status === 0xf7) {
            $track->skip(quantity($track));
        } else {
            $class = CHANNEL_EVENTS[$status >> 4]
                ?? throw new DecodeException("the event at tick $time has no known status");
            yield [$time, $status & 0xf, read($track, $class)];
            $lastStatus = $status;
        }
    }
}

function listEvents(Reader $file): void
{
    $header = read(chunk($file, 'MThd'), Header::class);
    echo "0, 0, Header, $header->format, $header->tracks, $header->division\n";
    for ($number = 1; $number <= $header->tracks; $number++) {
        echo "$number, 0, Start_track\n";
        foreach (events(chunk($file, 'MTrk')) as [$time, $channel, $event]) {
            echo implode(', ', [$number, $time, $event::NAME, ...(array) $channel, ...$event->values()]), "\n";
        }
    }
    echo "0, 0, End_of_file\n";
}

exit(count($argv) === 2
    ? run($argv[1], static fn () => listEvents(Reader::fromStream(openInput($argv[1]), Endian::Big)))
    : usage('midi.php FILE'));
