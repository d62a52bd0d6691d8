<?php

declare(strict_types=1);

namespace Packed\Tests\Examples;

use Packed\Tests\Support\Dice;

final class MidiTest extends ExampleTestCase
{
    /** The largest value of each of an event's numbers. */
    private const EVENTS = [
        'Note_off_c' => [15, 127, 127],
        'Note_on_c' => [1, 127, 127],
        'Poly_aftertouch_c' => [15, 127, 127],
        'Control_c' => [15, 127, 127],
        'Program_c' => [15, 127],
        'Channel_aftertouch_c' => [15, 127],
        'Pitch_bend_c' => [15, 16383],
        'Tempo' => [0xffffff],
        'Time_signature' => [255, 255, 255, 255],
        'Text_t, "passed over"' => [],
        'System_exclusive, 2, 1, 247' => [],
    ];

    public function testEveryKindOfEventMatchesMidicsv(): void
    {
        $this->file('song.csv', self::song());
        $sizes = [];
        // -x writes every status byte, even one that repeats.
        foreach (['', '-x'] as $option) {
            $sizes[] = $this->shell("csvmidi $option song.csv song.mid && wc -c <song.mid");
            $expected = $this->shell('midicsv song.mid | grep -v -e Text_t -e System_exclusive');
            $result = self::example('midi', "$this->folder/song.mid");
            $this->assertSame([$expected, '', 0], [$result->stdout, $result->stderr, $result->exitCode]);
        }
        $this->assertLessThan((int) $sizes[1], (int) $sizes[0]);
    }

    public function testDamageIsExplained(): void
    {
        $header = 'MThd' . pack('Nnnn', 6, 0, 1, 96);
        $file = static fn (string $events) => $header . 'MTrk' . pack('N', strlen($events)) . $events;
        $this->assertRefuses('midi', [
            'there is no MThd chunk at offset 0' => 'RIFF....',
            'the chunk at offset 14 is cut short' => substr($file("\0\xff\x2f\0"), 0, -1),
            'the event at tick 5 has no known status' => $file("\5\x3c\x40"),
            'a variable-length number is longer than 4 bytes' => $file("\x80\x80\x80\x80\0"),
            'Cannot read 3 bytes at position 0 (26 in the whole input): %s' => $file("\0\xff\x51\2\7\xa1"),
        ]);
    }

    private static function song(): string
    {
        [$dice, $lines] = [new Dice(1), ['0, 0, Header, 1, 2, 480']];
        foreach ([1, 2] as $track) {
            $lines[] = "$track, 0, Start_track";
            for ($time = $count = 0; $count < 500; $count++) {
                $time += $dice->between(0, $dice->pick([0, 127, 20000, 3000000]));
                $name = $dice->chance(40) ? 'Note_on_c' : $dice->pick(array_keys(self::EVENTS));
                $values = array_map(static fn (int $most) => $dice->between(0, $most), self::EVENTS[$name]);
                $lines[] = implode(', ', [$track, $time, $name, ...$values]);
            }
            $lines[] = "$track, $time, End_track";
        }
        return implode("\n", [...$lines, "0, 0, End_of_file\n"]);
    }
}
