<?php

/**
 * Lists the sections and symbols of an ELF file, with the structs and constants of the system's own elf.h.
 *
 * Usage: scripts/php examples/elf.php [--limit=N] [--header=PATH] [FILE]
 * FILE defaults to the running PHP binary. --limit shortens both lists.
 */

declare(strict_types=1);

namespace Packed\Examples\Elf;

use Packed\Buffer;
use Packed\Endian;
use Packed\Layout;
use Packed\Schema;
use Packed\Struct;
use Packed\StructArray;
use RuntimeException;

use function Packed\Examples\{printable, readHeader, readInput, run, usage};

require __DIR__ . '/support.php';

const SECTION_TYPES = [
    'NULL', 'PROGBITS', 'SYMTAB', 'STRTAB', 'RELA', 'HASH', 'DYNAMIC', 'NOTE', 'NOBITS', 'REL', 'DYNSYM',
    'INIT_ARRAY', 'FINI_ARRAY', 'PREINIT_ARRAY', 'GROUP', 'GNU_HASH', 'GNU_verdef', 'GNU_verneed', 'GNU_versym',
];
const SYMBOL_TYPES = ['NOTYPE', 'OBJECT', 'FUNC', 'SECTION', 'FILE', 'COMMON', 'TLS', 'GNU_IFUNC'];
const SYMBOL_BINDINGS = ['LOCAL', 'GLOBAL', 'WEAK', 'GNU_UNIQUE'];

final class ElfFile
{
    public readonly StructArray $sections;
    private readonly Schema $schema;
    private readonly Struct $header;
    private readonly int $bits;

    public function __construct(private readonly string $bytes, string $declarations)
    {
        [$this->bits, $endian] = match (substr($bytes, 0, 6)) {
            "\x7fELF\x01\x01" => [32, Endian::Little],
            "\x7fELF\x01\x02" => [32, Endian::Big],
            "\x7fELF\x02\x01" => [64, Endian::Little],
            "\x7fELF\x02\x02" => [64, Endian::Big],
            default => throw new RuntimeException('not an ELF file'),
        };
        $this->schema = Schema::parse($declarations, $endian);
        $this->header = $header = $this->layout('Ehdr')->view($bytes);
        if ($header->e_shoff === 0) {
            throw new RuntimeException('the file has no section table');
        }
        $section = $this->layout('Shdr');
        // A count too large for the header is kept in the first section.
        $count = $header->e_shnum ?: $section->view($bytes, $header->e_shoff)->sh_size;
        $this->sections = $section->viewArray($bytes, $header->e_shoff, $count, $header->e_shentsize);
    }

    /**
     * @param list<string> $names of constants in elf.h, without their prefix
     * @return array<int, string> the names by their values
     */
    public function labels(string $prefix, array $names): array
    {
        $values = array_map(fn (string $name): int => $this->schema->constant($prefix . $name), $names);
        return array_combine($values, $names);
    }

    public function sectionNames(): string
    {
        $index = $this->header->e_shstrndx;
        return $this->strings($index === $this->schema->constant('SHN_XINDEX') ? $this->sections[0]->sh_link : $index);
    }

    public function strings(int $sectionIndex): string
    {
        return $this->contents($this->sections[$sectionIndex])->toBytes();
    }

    public function firstSection(string $type): ?Struct
    {
        $wanted = $this->schema->constant($type);
        foreach ($this->sections as $section) {
            if ($section->sh_type === $wanted) {
                return $section;
            }
        }
        return null;
    }

    public function symbols(Struct $table): StructArray
    {
        return $this->layout('Sym')->viewArray($this->contents($table));
    }

    private function layout(string $name): Layout
    {
        return $this->schema->layout("Elf{$this->bits}_$name");
    }

    private function contents(Struct $section): Buffer
    {
        return Buffer::wrap($this->bytes)->window($section->sh_offset, $section->sh_size);
    }
}

function nameAt(string $strings, int $offset): string
{
    $end = $offset < strlen($strings) ? strpos($strings, "\0", $offset) : false;
    if ($end === false) {
        throw new RuntimeException(sprintf('no name at offset %d of a %d-byte table', $offset, strlen($strings)));
    }
    return printable(substr($strings, $offset, $end - $offset));
}

/** @return iterable<int, Struct> the first records, with a line after them if there are more */
function shortened(StructArray $records, int $limit): iterable
{
    yield from $records->window(0, min($limit, count($records)));
    if ($limit < count($records)) {
        printf("%6s  and %d more\n", '', count($records) - $limit);
    }
}

function listSections(ElfFile $elf, int $limit): void
{
    $names = $elf->sectionNames();
    $types = $elf->labels('SHT_', SECTION_TYPES);
    printf("%d sections\n", count($elf->sections));
    printf("%6s  %-16s %8s %9s  %-13s %s\n", '', 'Address', 'Offset', 'Size', 'Type', 'Name');
    foreach (shortened($elf->sections, $limit) as $index => $section) {
        printf(
            "%6d  %016x %8x %9u  %-13s %s\n",
            $index,
            $section->sh_addr,
            $section->sh_offset,
            $section->sh_size,
            $types[$section->sh_type] ?? sprintf('0x%x', $section->sh_type),
            nameAt($names, $section->sh_name),
        );
    }
}

function listSymbols(ElfFile $elf, int $limit): void
{
    // A stripped file keeps only the symbols that the dynamic linker needs.
    $table = $elf->firstSection('SHT_SYMTAB') ?? $elf->firstSection('SHT_DYNSYM');
    if ($table === null) {
        echo "\nNo symbols\n";
        return;
    }
    $symbols = $elf->symbols($table);
    $names = $elf->strings($table->sh_link);
    $types = $elf->labels('STT_', SYMBOL_TYPES);
    $bindings = $elf->labels('STB_', SYMBOL_BINDINGS);
    printf("\n%d symbols in %s\n", count($symbols), nameAt($elf->sectionNames(), $table->sh_name));
    printf("%6s  %-16s %8s  %-9s %-6s %s\n", '', 'Value', 'Size', 'Type', 'Bind', 'Name');
    foreach (shortened($symbols, $limit) as $index => $symbol) {
        printf(
            "%6d  %016x %8u  %-9s %-6s %s\n",
            $index,
            $symbol->st_value,
            $symbol->st_size,
            $types[$symbol->st_info & 15] ?? $symbol->st_info & 15,
            $bindings[$symbol->st_info >> 4] ?? $symbol->st_info >> 4,
            nameAt($names, $symbol->st_name),
        );
    }
}

/** @param list<string> $arguments */
function main(array $arguments): int
{
    $options = ['limit' => PHP_INT_MAX, 'header' => '/usr/include/elf.h'];
    while (preg_match('/^--(limit(?==\d+$)|header)=(.+)$/', $arguments[0] ?? '', $match) === 1) {
        $options[$match[1]] = $match[2];
        array_shift($arguments);
    }
    $path = $arguments[0] ?? PHP_BINARY;
    if (count($arguments) > 1 || str_starts_with($path, '-')) {
        return usage('elf.php [--limit=N] [--header=PATH] [FILE]');
    }

    return run($path, static function () use ($path, $options): void {
        $elf = new ElfFile(readInput($path), readHeader((string) $options['header']));
        echo printable($path), ': ';
        listSections($elf, (int) $options['limit']);
        listSymbols($elf, (int) $options['limit']);
    });
}

exit(main(array_slice($argv ?? [], 1)));
