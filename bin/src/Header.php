<?php

declare(strict_types=1);

namespace Packed\Cli;

use Closure;
use Generator;
use Packed\DeclarationException;
use Packed\Endian;
use Packed\Schema;
use ValueError;

/** A C header named on the command line. */
final class Header
{
    private function __construct(public readonly string $name, private readonly Schema $schema)
    {
    }

    public static function endianOption(): Option
    {
        return new Option('endian', 'The byte order: little (the default) or big', 'ORDER');
    }

    /**
     * Parses the first operand, in the byte order that --endian gives.
     *
     * @throws Failure|UsageError
     */
    public static function open(Arguments $arguments): self
    {
        $endian = $arguments->choice('endian', ['little', 'big']) === 'big' ? Endian::Big : Endian::Little;
        $path = $arguments->operands[0];
        $name = Files::nameOf($path);
        try {
            return new self($name, Schema::parse(Files::read(Files::pathOf($path)), $endian));
        } catch (DeclarationException $error) {
            throw self::failure($name, $error);
        }
    }

    /** @throws Failure if there is none of that name, or it cannot be laid out */
    public function record(string $name): Record
    {
        try {
            return new Record($this->schema->layout($name));
        } catch (DeclarationException $error) {
            throw self::failure("$this->name: $name", $error);
        } catch (ValueError $error) {
            throw new Failure("$this->name: {$error->getMessage()}");
        }
    }

    /**
     * Yields each record once, under the first of its names.
     *
     * @param Closure(Failure): void $onFailure told of each record that cannot be laid out
     * @return Generator<string, Record>
     * @throws Failure if the header defines none
     */
    public function records(Closure $onFailure): Generator
    {
        $seen = [];
        foreach ($this->schema->names() ?: throw new Failure("$this->name: defines no struct or union") as $name) {
            try {
                $record = $this->record($name);
            } catch (Failure $failure) {
                $onFailure($failure);
                continue;
            }
            if (!isset($seen[$record->identity()])) {
                $seen[$record->identity()] = true;
                yield $name => $record;
            }
        }
    }

    private static function failure(string $place, DeclarationException $error): Failure
    {
        $lines = explode("\n", $error->getMessage());
        return new Failure("$place: $lines[0]", array_slice($lines, 1));
    }
}
