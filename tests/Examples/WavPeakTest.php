<?php

declare(strict_types=1);

namespace Packed\Tests\Examples;

final class WavPeakTest extends ExampleTestCase
{
    public static function encodings(): iterable
    {
        yield '16-bit' => ['-b 16', 2, 1];
        yield '16-bit extensible' => ['-b 16', 3, 0xfffe];
        yield '24-bit' => ['-b 24 -t wavpcm', 2, 1];
        yield '24-bit extensible' => ['-b 24', 2, 0xfffe];
        yield '24-bit with data of odd size' => ['-b 24', 1, 0xfffe];
        yield '32-bit extensible' => ['-b 32', 3, 0xfffe];
        yield 'float32' => ['-b 32 -e float', 2, 3];
        yield 'float64' => ['-b 64 -e float', 3, 3];
    }

    /** @dataProvider encodings */
    public function testItAgreesWithSox(string $options, int $channels, int $tag): void
    {
        $mix = implode(' ', array_slice(['1v0.8', '1v-0.3', '1v0.05'], 0, $channels));
        $this->shell("sox -R -r 8000 -n $options -c $channels in.wav synth 9001s pinknoise remix $mix");

        $this->assertSame($tag, unpack('v', file_get_contents("$this->folder/in.wav"), 20)[1]);
        $this->assertAgreesWithSox($channels);
    }

    public function testItSkipsChunksOfOddSize(): void
    {
        $data = self::chunk('data', pack('v*', 100, -32768, -2000, 7));
        $this->file('in.wav', self::wav(self::chunk('JUNK', 'odd'), self::format(), self::chunk('note', 'x'), $data));

        $this->assertAgreesWithSox(2);
    }

    public function testItReadsExtensibleFloats(): void
    {
        $extension = pack('vvVH*', 22, 32, 3, '0300000000001000800000aa00389b71');
        $data = self::chunk('data', pack('g*', 0.25, -0.75, -0.125, 0.5));
        $this->file('in.wav', self::wav(self::format(0xfffe, 2, 8, 32, $extension), $data));

        $this->assertAgreesWithSox(2);
    }

    public function testNoSamplesAreSilence(): void
    {
        $file = $this->file('in.wav', self::wav(self::format(1, 1, 2), self::chunk('data', '')));

        $this->assertOutcome(0, "channel 1: 0.000000 (-INF dBFS)\n", '', self::example('wav-peak', $file));
    }

    public function testABadFileIsExplained(): void
    {
        $this->assertRefuses('wav-peak', [
            'the file has 4 bytes, and needs at least 12' => 'RIFF',
            'not a RIFF WAVE file' => 'RIFF....AVI ',
            "there is no 'fmt ' chunk" => self::wav(),
            "there is no 'data' chunk" => self::wav(self::format()),
            'the chunk at offset 12 has 3 bytes, and needs at least 8' => self::wav('fmt'),
            "the 'data' chunk claims 9 bytes, and only 0 are there" => self::wav(self::format(), "data\x09\0\0\0"),
            'the format has 2 bytes, and needs at least 16' => self::wav(self::chunk('fmt ', 'ab')),
            'the extensible format has 16 bytes, and needs at least 40' => self::wav(self::format(0xfffe)),
            'the extensible format has an unknown GUID' => self::wav(self::format(0xfffe, extension: pack('x24'))),
            'format 7 with 8 bits per sample is not supported' => self::wav(self::format(7, bits: 8)),
            '0 channels of 16 bits do not make a frame of 0 bytes' => self::wav(self::format(1, 0, 0)),
            '2 channels of 16 bits do not make a frame of 6 bytes' => self::wav(self::format(1, 2, 6)),
            '2 bytes of data are not whole frames of 4 bytes' => self::wav(self::format(), self::chunk('data', 'ab')),
        ]);
    }

    private function assertAgreesWithSox(int $channels): void
    {
        $result = self::example('wav-peak', "$this->folder/in.wav");
        $this->assertSame(['', 0], [$result->stderr, $result->exitCode]);
        $this->assertSame($channels, preg_match_all('/^channel \d: (\S+) \((\S+) dBFS\)$/m', $result->stdout, $ours));
        for ($i = 0; $i < $channels; $i++) {
            $stats = $this->shell('sox in.wav -n remix ' . ($i + 1) . ' stats 2>&1');
            $this->assertSame(3, preg_match_all('/^(?:Min level|Max level|Pk lev dB) +(\S+)/m', $stats, $theirs));
            [$lowest, $highest, $decibels] = array_map(floatval(...), $theirs[1]);
            // The last digit may round either way.
            $this->assertEqualsWithDelta(max(-$lowest, $highest), (float) $ours[1][$i], 1.1e-6);
            $this->assertEqualsWithDelta($decibels, (float) $ours[2][$i], 0.011);
        }
    }

    private static function wav(string ...$chunks): string
    {
        $body = 'WAVE' . implode($chunks);
        return pack('a4V', 'RIFF', strlen($body)) . $body;
    }

    private static function chunk(string $id, string $body): string
    {
        return pack('a4V', $id, strlen($body)) . $body . str_repeat("\0", strlen($body) % 2);
    }

    private static function format($tag = 1, $channels = 2, $frame = 4, $bits = 16, $extension = ''): string
    {
        return self::chunk('fmt ', pack('vvVVvv', $tag, $channels, 8000, 8000 * $frame, $frame, $bits) . $extension);
    }
}
