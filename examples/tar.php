<?php

/**
 * Lists a tar archive as `tar -tv --utc` does, with GNU long names and pax headers.
 *
 * Usage: scripts/php examples/tar.php FILE
 */

declare(strict_types=1);

namespace Packed\Examples\Tar;

use Generator;
use Packed\Schema;
use Packed\Struct;
use Packed\Uint8Array;
use RuntimeException;

use function Packed\Examples\{openInput, printable, run, usage};

require __DIR__ . '/support.php';

const BLOCK = 512;
const MAX_METADATA = 1 << 20;
const DECLARATIONS = '
    struct Extent { char offset[12], size[12]; };
    struct Header {
        cstring name[100];
        char mode[8], uid[8], gid[8], size[12], mtime[12], checksum[8], type[1];
        cstring linkpath[100], magic[6];
        char version[2];
        cstring uname[32], gname[32];
        char major[8], minor[8];
        union {
            cstring prefix[155];
            struct { char unused[41]; struct Extent extents[4]; bool has_more_extents; char real_size[12]; };
        };
    };
    struct MoreExtents { struct Extent extents[21]; bool has_more_extents; };
';

final class Archive
{
    private readonly Schema $schema;

    /** @param resource $stream */
    public function __construct(private $stream)
    {
        $this->schema = Schema::parse(DECLARATIONS);
    }

    /** @return Generator<array{Struct, array<string, string>}> each header, and the pax keys that override it */
    public function entries(): Generator
    {
        $global = $local = [];
        while (($header = $this->nextHeader()) !== null) {
            switch ($header->type) {
                case 'L':
                case 'K':
                    $local[$header->type === 'L' ? 'path' : 'linkpath'] = rtrim($this->metadata($header), "\0");
                    break;
                case 'x':
                    $local = paxRecords($this->metadata($header)) + $local;
                    break;
                case 'g':
                    $global = paxRecords($this->metadata($header)) + $global;
                    break;
                default:
                    $overrides = $local + $global;
                    $local = [];
                    yield [$header, $overrides];
                    $this->skipContents($header, (int) ($overrides['size'] ?? number($header->size)));
            }
        }
        if ($local !== []) {
            throw new RuntimeException('the archive ends after an extended header');
        }
    }

    private function nextHeader(): ?Struct
    {
        $offset = ftell($this->stream);
        $block = $this->remaining() === 0 && $offset > 0 ? '' : $this->read(BLOCK);
        if (trim($block, "\0") === '') {
            return null;
        }
        $layout = $this->schema->layout('Header');
        $header = $layout->view($block);
        // The checksum counts its own field as spaces.
        $summed = substr_replace($block, '        ', $layout->offsetOf('checksum'), 8);
        if (intval(trim($header->checksum), 8) !== array_sum(Uint8Array::view($summed)->toArray())) {
            throw new RuntimeException("no tar header at offset $offset: the checksum is wrong");
        }
        return $header;
    }

    private function metadata(Struct $header): string
    {
        $size = number($header->size);
        if ($size < 0 || $size > MAX_METADATA) {
            throw new RuntimeException("an extended header claims $size bytes, and the limit is " . MAX_METADATA);
        }
        return substr($this->read($size + (-$size & (BLOCK - 1))), 0, $size);
    }

    private function skipContents(Struct $header, int $size): void
    {
        // A GNU sparse file may list its extents in further blocks.
        for ($block = $header; $header->type === 'S' && $block->has_more_extents;) {
            $block = $this->schema->layout('MoreExtents')->view($this->read(BLOCK));
        }
        // Hard links and folders have no contents, whatever their size says.
        if ($header->type !== '1' && $header->type !== '5') {
            $this->need($size);
            fseek($this->stream, $size, SEEK_CUR);
            $this->read(-$size & (BLOCK - 1));
        }
    }

    private function read(int $length): string
    {
        $this->need($length);
        return $length > 0 ? (string) fread($this->stream, $length) : '';
    }

    private function need(int $length): void
    {
        if ($length < 0 || $length > $this->remaining()) {
            $offset = ftell($this->stream);
            throw new RuntimeException("$length bytes are needed at offset $offset, and {$this->remaining()} remain");
        }
    }

    private function remaining(): int
    {
        return (fstat($this->stream)['size'] ?? 0) - (int) ftell($this->stream);
    }
}

/** Octal digits or, if the first bit is set, a big-endian two's complement number. */
function number(string $field): int
{
    if (ord($field[0]) < 0x80) {
        return preg_match('/^ *([0-7]*)[ \0]*$/D', $field, $match) === 1
            ? intval($match[1], 8)
            : throw new RuntimeException('"' . printable($field) . '" is not an octal number');
    }
    $number = (ord($field[0]) & 0x3f) - (ord($field[0]) & 0x40);
    foreach (Uint8Array::view($field, 1) as $byte) {
        if ($number > PHP_INT_MAX >> 8 || $number < PHP_INT_MIN >> 8) {
            throw new RuntimeException('the number 0x' . bin2hex($field) . ' is too large');
        }
        $number = $number << 8 | $byte;
    }
    return $number;
}

/**
 * A record is "LENGTH KEY=VALUE\n", where LENGTH counts all of it.
 *
 * @return array<string, string>
 */
function paxRecords(string $text): array
{
    $records = [];
    for ($offset = 0; $offset < strlen($text); $offset += $length) {
        $length = (int) substr($text, $offset, 20);
        $record = substr($text, $offset, max(0, $length));
        if (strlen($record) !== $length || preg_match('/^\d+ ([^=]+)=(.*)\n$/sD', $record, $match) !== 1) {
            throw new RuntimeException("a pax header has a bad record at its byte $offset");
        }
        $records[$match[1]] = $match[2];
    }
    return $records;
}

function permissions(int $mode): string
{
    $text = '';
    foreach ([[6, 04000, 'Ss'], [3, 02000, 'Ss'], [0, 01000, 'Tt']] as [$shift, $special, $letters]) {
        $bits = $mode >> $shift;
        $text .= '-r'[$bits >> 2 & 1] . '-w'[$bits >> 1 & 1] . ($mode & $special ? $letters : '-x')[$bits & 1];
    }
    return $text;
}

/** @param array<string, string> $pax */
function describe(Struct $header, array $pax): string
{
    // GNU's format, whose magic ends in a space, has no prefix.
    $prefix = $header->magic === 'ustar' && $header->prefix !== '' ? "$header->prefix/" : '';
    $path = $pax['GNU.sparse.name'] ?? $pax['path'] ?? $prefix . $header->name;
    $link = $pax['linkpath'] ?? $header->linkpath;
    $owners = array_map(
        static fn (string $name, string $id): string => $pax[$name] ?? $header->$name
            ?: $pax[$id] ?? (string) number($header->$id),
        ['uname', 'gname'],
        ['uid', 'gid'],
    );
    $size = match ($header->type) {
        '3', '4' => number($header->major) . ',' . number($header->minor),
        'S' => number($header->real_size),
        default => $pax['GNU.sparse.realsize'] ?? $pax['GNU.sparse.size'] ?? $pax['size'] ?? number($header->size),
    };
    $kind = match ($header->type) {
        '0', "\0", 'S' => str_ends_with($path, '/') ? 'd' : '-',
        default => ['1' => 'h', 'l', 'c', 'b', 'd', 'p', 'C', 'D' => 'd'][$header->type] ?? '?',
    };
    return printable(sprintf(
        '%s%s %s %9s %s %s%s',
        $kind,
        permissions(number($header->mode)),
        implode('/', $owners),
        $size,
        gmdate('Y-m-d H:i', (int) ($pax['mtime'] ?? number($header->mtime))),
        $path,
        ['h' => " link to $link", 'l' => " -> $link"][$kind] ?? '',
    ));
}

/** @param list<string> $arguments */
function main(array $arguments): int
{
    if (count($arguments) !== 1 || str_starts_with($arguments[0], '-')) {
        return usage('tar.php FILE');
    }
    return run($arguments[0], static function () use ($arguments): void {
        foreach ((new Archive(openInput($arguments[0])))->entries() as [$header, $pax]) {
            echo describe($header, $pax), "\n";
        }
    });
}

exit(main(array_slice($argv ?? [], 1)));
