<?php

declare(strict_types=1);

namespace Packed\Cli\Dump;

use Packed\Cli\Arguments;
use Packed\Cli\Command;
use Packed\Cli\Console;
use Packed\Cli\ExitCode;
use Packed\Cli\Files;
use Packed\Cli\Header;
use Packed\Cli\Option;
use Packed\Cli\Signature;
use Packed\Cli\UsageError;

final class DumpCommand implements Command
{
    public function signature(): Signature
    {
        return new Signature(
            'dump',
            'Print the records in a binary file, as a struct in a C header describes them',
            ['HEADER', 'STRUCT', 'FILE'],
            [
                new Option('format', 'table (the default), jsonl, csv or hex', 'FORMAT'),
                new Option('offset', 'Start this many bytes into the file', 'BYTES'),
                new Option('count', 'Print this many records, instead of all', 'N'),
                new Option('stride', 'The distance from one record to the next', 'BYTES'),
                ...Header::options(),
            ],
            'HEADER or FILE may be - for standard input. Numbers are decimal, or hexadecimal as in 0x40.',
        );
    }

    public function run(Arguments $arguments, Console $console): ExitCode
    {
        [$headerPath, $name, $path] = $arguments->operands;
        if ($headerPath === '-' && $path === '-') {
            throw new UsageError('HEADER and FILE cannot both be standard input');
        }
        $formatName = $arguments->choice('format', ['table', 'jsonl', 'csv', 'hex']);
        [$offset, $count, $stride] = array_map($arguments->number(...), ['offset', 'count', 'stride']);

        $record = Header::open($arguments, $console)->record($name);
        $reader = new RecordReader($record, Files::open(Files::pathOf($path)), Files::nameOf($path), $stride);
        $format = match ($formatName) {
            'jsonl' => new JsonLinesFormat($record),
            'csv' => new CsvFormat(Column::all($record)),
            'hex' => new HexFormat(Column::all($record)),
            default => new TableFormat(Column::all($record)),
        };

        $console->write($format->start());
        try {
            foreach ($reader->read($offset ?? 0, $count) as $position => $struct) {
                $console->write($format->add($struct, $position));
            }
        } finally {
            // The whole records come out before the message about a broken one.
            $console->write($format->finish());
        }
        return ExitCode::Success;
    }
}
