<?php

declare(strict_types=1);

namespace Packed\Tests\Export;

use Packed\Tests\Cli\CliTestCase;
use Packed\Tests\Wasm\Program;

abstract class ExportTestCase extends CliTestCase
{
    /** Exports a file to out.wasm and out.mjs, and has wabt check the module. */
    protected function export(string $source): void
    {
        $result = self::packed('wasm', $this->file('in.php', $source), '--out', "$this->folder/out");
        $this->assertOutcome(0, '%sout.wasm has %s bytes', '', $result);
        Program::output(['wasm-validate', "$this->folder/out.wasm"], '');
    }

    /** What a script prints in Node, where `m` has the exports. */
    protected function node(string $script, string $input = ''): string
    {
        $path = $this->file('script.mjs', "import * as m from './out.mjs';\n$script");
        return Program::output(['node', $path], $input);
    }
}
