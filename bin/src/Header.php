<?php

declare(strict_types=1);

namespace Packed\Cli;

use Closure;
use Generator;
use Packed\DeclarationException;
use Packed\Endian;
use Packed\Schema;
use Packed\Target;
use ValueError;

/** A C header named on the command line. */
final class Header
{
    private function __construct(public readonly string $name, private readonly Schema $schema)
    {
    }

    /** @return list<Option> those that open() reads */
    public static function options(): array
    {
        return [
            new Option('endian', 'The byte order: little (the default) or big', 'ORDER'),
            new Option('target', 'linux64 (the default), linuxarm64, linux32, arm32, windows64 or windows32', 'NAME'),
        ];
    }

    /**
     * Parses the first operand, as --endian and --target say, and prints its warnings.
     *
     * @throws Failure|UsageError
     */
    public static function open(Arguments $arguments, Console $console): self
    {
        $endian = $arguments->choice('endian', ['little', 'big']) === 'big' ? Endian::Big : Endian::Little;
        $target = self::target($arguments);
        $path = $arguments->operands[0];
        $name = Files::nameOf($path);
        try {
            $schema = Schema::parse(Files::read(Files::pathOf($path)), $endian, $target);
        } catch (DeclarationException $error) {
            throw self::failure($name, $error);
        }
        foreach ($schema->warnings() as ['line' => $line, 'message' => $message]) {
            $console->error("$name:$line: warning: $message");
        }
        return new self($name, $schema);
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

    /**
     * Null without the option, so that a header which looks meant for another target gets its warnings.
     *
     * @throws UsageError
     */
    private static function target(Arguments $arguments): ?Target
    {
        $targets = [];
        foreach (Target::cases() as $target) {
            $targets[strtolower($target->name)] = $target;
        }
        return $arguments->has('target') ? $targets[$arguments->choice('target', array_keys($targets))] : null;
    }

    private static function failure(string $place, DeclarationException $error): Failure
    {
        $lines = explode("\n", $error->getMessage());
        return new Failure("$place: $lines[0]", array_slice($lines, 1));
    }
}
