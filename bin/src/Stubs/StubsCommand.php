<?php

declare(strict_types=1);

namespace Packed\Cli\Stubs;

use Packed\Cli\Arguments;
use Packed\Cli\Command;
use Packed\Cli\Console;
use Packed\Cli\ExitCode;
use Packed\Cli\Header;
use Packed\Cli\Option;
use Packed\Cli\Signature;
use Packed\Cli\UsageError;

final class StubsCommand implements Command
{
    /** @param string $folder where the extension's own stubs are */
    public function __construct(private readonly string $folder)
    {
    }

    public function signature(): Signature
    {
        return new Signature(
            'stubs',
            'Write @property declarations for the structs in a C header, for an IDE and PHPStan',
            ['HEADER'],
            [
                new Option('namespace', 'Where to declare the classes, instead of Structs', 'NAME'),
                ...Header::options(),
            ],
            'The output is for analysis, and is never loaded. HEADER may be - for standard input.',
        );
    }

    public function run(Arguments $arguments, Console $console): ExitCode
    {
        $namespace = trim($arguments->value('namespace') ?? 'Structs', '\\');
        if (preg_match('/^(?!namespace\b|packed$)[a-z_]\w*(\\\\[a-z_]\w*)*$/Di', $namespace) !== 1) {
            throw new UsageError("--namespace takes a namespace of your own, such as App\\Elf; '$namespace' given");
        }
        $stubs = new StubFile($namespace, $this->folder);
        foreach (Header::open($arguments, $console)->records($console->report(...)) as $name => $record) {
            $stubs->add($record, $name);
        }
        $console->write($stubs->source());
        return $console->outcome();
    }
}
