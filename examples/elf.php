<?php

/**
 * Lists the sections and symbols of a 64-bit ELF file through struct views.
 *
 * Usage: scripts/php examples/elf.php [--limit=N] [FILE]
 * FILE defaults to the running PHP binary. --limit shortens the list of symbols.
 */

declare(strict_types=1);

namespace Packed\Examples\Elf;

use Packed\Buffer;
use Packed\Endian;
use Packed\Layout;
use Packed\Struct;
use Packed\StructArray;
use RuntimeException;
use ValueError;

const HEADER = 'struct Header {
    uint8_t ident[16];
    uint16_t type; uint16_t machine; uint32_t version;
    uint64_t entry; uint64_t phoff; uint64_t shoff;
    uint32_t flags;
    uint16_t ehsize; uint16_t phentsize; uint16_t phnum;
    uint16_t shentsize; uint16_t shnum; uint16_t shstrndx;
};';

const SECTION = 'struct Section {
    uint32_t name; uint32_t type;
    uint64_t flags; uint64_t address; uint64_t offset; uint64_t size;
    uint32_t link; uint32_t info;
    uint64_t alignment; uint64_t entsize;
};';

const SYMBOL = 'struct Symbol {
    uint32_t name; uint8_t info; uint8_t other; uint16_t section;
    uint64_t value; uint64_t size;
};';

const SECTION_TYPES = [
    'NULL', 'PROGBITS', 'SYMTAB', 'STRTAB', 'RELA', 'HASH', 'DYNAMIC', 'NOTE', 'NOBITS', 'REL', 'SHLIB', 'DYNSYM',
    14 => 'INIT_ARRAY', 'FINI_ARRAY', 'PREINIT_ARRAY', 'GROUP',
    0x6ffffff6 => 'GNU_HASH', 0x6ffffffd => 'VERDEF', 'VERNEED', 'VERSYM',
];
const SYMBOL_TYPES = ['NOTYPE', 'OBJECT', 'FUNC', 'SECTION', 'FILE', 'COMMON', 'TLS', 10 => 'IFUNC'];
const SYMBOL_BINDINGS = ['LOCAL', 'GLOBAL', 'WEAK', 10 => 'UNIQUE'];

final class ElfFile
{
    public readonly StructArray $sections;
    private readonly Struct $header;
    private readonly Endian $endian;

    public function __construct(private readonly string $bytes)
    {
        $this->endian = match (substr($bytes, 0, 6)) {
            "\x7fELF\x02\x01" => Endian::Little,
            "\x7fELF\x02\x02" => Endian::Big,
            default => throw new RuntimeException('not a 64-bit ELF file'),
        };
        $this->header = $header = Layout::parse(HEADER, $this->endian)->view($bytes);
        if ($header->shoff === 0) {
            throw new RuntimeException('the file has no section table');
        }
        $section = Layout::parse(SECTION, $this->endian);
        // A count too large for the header is kept in the first section.
        $count = $header->shnum ?: $section->view($bytes, $header->shoff)->size;
        $this->sections = $section->viewArray($bytes, $header->shoff, $count, $header->shentsize);
    }

    public function sectionNames(): string
    {
        $index = $this->header->shstrndx;
        return $this->strings($index === 0xffff ? $this->sections[0]->link : $index);
    }

    public function strings(int $sectionIndex): string
    {
        return $this->contents($this->sections[$sectionIndex])->toBytes();
    }

    public function firstSection(string $type): ?Struct
    {
        foreach ($this->sections as $section) {
            if ((SECTION_TYPES[$section->type] ?? null) === $type) {
                return $section;
            }
        }
        return null;
    }

    public function symbols(Struct $table): StructArray
    {
        return Layout::parse(SYMBOL, $this->endian)->viewArray($this->contents($table));
    }

    private function contents(Struct $section): Buffer
    {
        return Buffer::wrap($this->bytes)->window($section->offset, $section->size);
    }
}

/** Escapes the bytes that a terminal might act on. */
function printable(string $text): string
{
    return addcslashes($text, "\0..\37\\\177..\377");
}

function nameAt(string $strings, int $offset): string
{
    $end = $offset < strlen($strings) ? strpos($strings, "\0", $offset) : false;
    if ($end === false) {
        throw new RuntimeException(sprintf('no name at offset %d of a %d-byte table', $offset, strlen($strings)));
    }
    return printable(substr($strings, $offset, $end - $offset));
}

function listSections(ElfFile $elf): void
{
    $names = $elf->sectionNames();
    printf("%d sections\n", count($elf->sections));
    printf("%6s  %-16s %8s %9s  %-13s %s\n", '', 'Address', 'Offset', 'Size', 'Type', 'Name');
    foreach ($elf->sections as $index => $section) {
        printf(
            "%6d  %016x %8x %9u  %-13s %s\n",
            $index,
            $section->address,
            $section->offset,
            $section->size,
            SECTION_TYPES[$section->type] ?? sprintf('0x%x', $section->type),
            nameAt($names, $section->name),
        );
    }
}

function listSymbols(ElfFile $elf, int $limit): void
{
    // A stripped file keeps only the symbols that the dynamic linker needs.
    $table = $elf->firstSection('SYMTAB') ?? $elf->firstSection('DYNSYM');
    if ($table === null) {
        echo "\nNo symbols\n";
        return;
    }
    $symbols = $elf->symbols($table);
    $names = $elf->strings($table->link);
    printf("\n%d symbols in %s\n", count($symbols), nameAt($elf->sectionNames(), $table->name));
    printf("%6s  %-16s %8s  %-7s %-6s %s\n", '', 'Value', 'Size', 'Type', 'Bind', 'Name');
    foreach ($symbols->window(0, min($limit, count($symbols))) as $index => $symbol) {
        printf(
            "%6d  %016x %8u  %-7s %-6s %s\n",
            $index,
            $symbol->value,
            $symbol->size,
            SYMBOL_TYPES[$symbol->info & 15] ?? $symbol->info & 15,
            SYMBOL_BINDINGS[$symbol->info >> 4] ?? $symbol->info >> 4,
            nameAt($names, $symbol->name),
        );
    }
    if ($limit < count($symbols)) {
        printf("%6s  and %d more\n", '', count($symbols) - $limit);
    }
}

/** @param list<string> $arguments */
function main(array $arguments): int
{
    $limit = PHP_INT_MAX;
    if (preg_match('/^--limit=(\d+)$/', $arguments[0] ?? '', $match) === 1) {
        $limit = (int) $match[1];
        array_shift($arguments);
    }
    $path = $arguments[0] ?? PHP_BINARY;
    if (count($arguments) > 1 || str_starts_with($path, '-')) {
        fwrite(STDERR, "Usage: elf.php [--limit=N] [FILE]\n");
        return 2;
    }

    try {
        $bytes = is_file($path) && is_readable($path) ? file_get_contents($path) : false;
        $elf = new ElfFile($bytes !== false ? $bytes : throw new RuntimeException('not a readable file'));
        echo printable($path), ': ';
        listSections($elf);
        listSymbols($elf, $limit);
        return 0;
    } catch (RuntimeException | ValueError $error) {
        // Every view checks its bounds, so a damaged offset or count in the file ends up here.
        fwrite(STDERR, printable($path) . ": {$error->getMessage()}\n");
        return 1;
    }
}

exit(main(array_slice($argv ?? [], 1)));
