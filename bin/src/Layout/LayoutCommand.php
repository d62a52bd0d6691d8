<?php

declare(strict_types=1);

namespace Packed\Cli\Layout;

use Packed\Cli\Arguments;
use Packed\Cli\Command;
use Packed\Cli\Console;
use Packed\Cli\ExitCode;
use Packed\Cli\Header;
use Packed\Cli\Signature;

final class LayoutCommand implements Command
{
    public function signature(): Signature
    {
        return new Signature(
            'layout',
            'Draw the offsets, sizes and padding of the structs in a C header',
            ['HEADER', '[STRUCT]'],
            Header::options(),
            "Without STRUCT, every struct and union is drawn. HEADER may be - for standard input.\n"
            . 'An offset or size such as 2:4 means 2 bytes and 4 bits.',
        );
    }

    public function run(Arguments $arguments, Console $console): ExitCode
    {
        $header = Header::open($arguments, $console);
        $wanted = $arguments->operands[1] ?? null;
        $records = $wanted === null ? $header->records($console->report(...)) : [$wanted => $header->record($wanted)];
        $separator = '';
        foreach ($records as $name => $record) {
            $console->write($separator . (new LayoutDrawing($record))->draw($name));
            $separator = "\n";
        }
        return $console->outcome();
    }
}
