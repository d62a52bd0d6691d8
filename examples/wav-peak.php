<?php

/**
 * Prints the peak of each channel of a WAV file: 16, 24 or 32-bit PCM, or 32 or 64-bit float.
 *
 * Usage: scripts/php examples/wav-peak.php FILE
 */

declare(strict_types=1);

namespace Packed\Examples\WavPeak;

use Packed\Buffer;
use Packed\Float32Array;
use Packed\Float64Array;
use Packed\Int16Array;
use Packed\Int24Array;
use Packed\Int32Array;
use Packed\Schema;
use Packed\Struct;
use RuntimeException;

use function Packed\Examples\{printable, readInput, run, usage};

require __DIR__ . '/support.php';

const DECLARATIONS = <<<'C'
    struct riff { char id[4]; uint32_t size; char form[4]; };
    struct chunk { char id[4]; uint32_t size; };
    struct format {
        uint16_t tag, channels;
        uint32_t rate, bytes_per_second;
        uint16_t frame_size, bits;
    };
    struct extensible {
        struct format format;
        uint16_t extra_size, valid_bits;
        uint32_t speakers;
        uint16_t tag;
        char guid_rest[14];
    };
    C;

const TAG_PCM = 1;
const TAG_FLOAT = 3;
const TAG_EXTENSIBLE = 0xfffe;
/** What follows the tag in the GUID of a format that has one. */
const GUID_REST = "\x00\x00\x00\x00\x10\x00\x80\x00\x00\xaa\x00\x38\x9b\x71";
const SAMPLE_CLASSES = [
    TAG_PCM => [16 => Int16Array::class, 24 => Int24Array::class, 32 => Int32Array::class],
    TAG_FLOAT => [32 => Float32Array::class, 64 => Float64Array::class],
];

function view(string $struct, Buffer $bytes, string $part): Struct
{
    $layout = Schema::parse(DECLARATIONS)->layout($struct);
    if (count($bytes) < $layout->size) {
        throw new RuntimeException("$part has " . count($bytes) . " bytes, and needs at least $layout->size");
    }
    return $layout->view($bytes);
}

/** Returns the body of the first chunk with that ID. */
function findChunk(Buffer $file, string $id): Buffer
{
    $riff = view('riff', $file, 'the file');
    if ($riff->id !== 'RIFF' || $riff->form !== 'WAVE') {
        throw new RuntimeException('not a RIFF WAVE file');
    }
    // A chunk of odd size is followed by a byte of padding.
    for ($offset = $riff->layout()->size; $offset < count($file); $offset += $chunk->size + $chunk->size % 2) {
        $chunk = view('chunk', $file->window($offset), "the chunk at offset $offset");
        $offset += $chunk->layout()->size;
        $left = count($file) - $offset;
        if ($chunk->size > $left) {
            $name = printable($chunk->id);
            throw new RuntimeException("the '$name' chunk claims $chunk->size bytes, and only $left are there");
        }
        if ($chunk->id === $id) {
            return $file->window($offset, $chunk->size);
        }
    }
    throw new RuntimeException("there is no '$id' chunk");
}

function extensibleTag(Buffer $formatChunk): int
{
    $extensible = view('extensible', $formatChunk, 'the extensible format');
    if ($extensible->guid_rest !== GUID_REST) {
        throw new RuntimeException('the extensible format has an unknown GUID');
    }
    return $extensible->tag;
}

function printPeaks(Buffer $file): void
{
    $formatChunk = findChunk($file, 'fmt ');
    $format = view('format', $formatChunk, 'the format');
    $tag = $format->tag === TAG_EXTENSIBLE ? extensibleTag($formatChunk) : $format->tag;
    $class = SAMPLE_CLASSES[$tag][$format->bits]
        ?? throw new RuntimeException("format $tag with $format->bits bits per sample is not supported");
    if ($format->channels === 0 || $format->frame_size !== $format->channels * $class::BYTES_PER_ELEMENT) {
        throw new RuntimeException(
            "$format->channels channels of $format->bits bits do not make a frame of $format->frame_size bytes",
        );
    }
    $data = findChunk($file, 'data');
    if (count($data) % $format->frame_size !== 0) {
        throw new RuntimeException(count($data) . " bytes of data are not whole frames of $format->frame_size bytes");
    }

    $samples = $class::view($data);
    // Fewer valid bits stand at the top of a sample, so they do not change the scale.
    $fullScale = $tag === TAG_PCM ? 2 ** ($format->bits - 1) : 1;
    for ($channel = 0; $channel < $format->channels; $channel++) {
        $peak = 0;
        if (count($samples) > 0) {
            $track = $samples->window($channel, step: $format->channels);
            $peak = max(abs($track->min()), abs($track->max())) / $fullScale;
        }
        printf("channel %d: %.6f (%s dBFS)\n", $channel + 1, $peak, round(20 * log10($peak), 2));
    }
}

/** @param list<string> $arguments */
function main(array $arguments): int
{
    if (count($arguments) !== 1 || str_starts_with($arguments[0], '-')) {
        return usage('wav-peak.php FILE');
    }
    return run($arguments[0], static fn () => printPeaks(Buffer::wrap(readInput($arguments[0]))));
}

exit(main(array_slice($argv ?? [], 1)));
