<?php

declare(strict_types=1);

namespace Packed\Examples\Catalogue;

use Generator;
use RuntimeException;

/** A table as spreadsheets save it: with commas, semicolons or tabs, any line ends, and perhaps a title. */
final class CsvFile
{
    private const SEPARATORS = [',', ';', "\t"];
    private const BYTE_ORDER_MARK = "\u{FEFF}";
    private const LAST_HEADER_ROW = 20;

    public string $separator = ',';
    /** @var resource */
    private $file;
    /** @var list<string> */
    private array $header = [];
    private int $number = 0;

    /**
     * @param resource $file
     * @param list<string> $columns the names that the header must have, in lower case
     */
    public function __construct($file, array $columns)
    {
        $this->file = self::withLineFeeds($file);
        $this->findHeader($columns);
    }

    /** @return Generator<int, array<string, string>> the fields by their column, under the number of the row */
    public function rows(): Generator
    {
        while (($fields = $this->nextRow()) !== null) {
            if (implode($fields) === '') {
                continue;
            }
            [$found, $expected] = [count($fields), count($this->header)];
            if ($found !== $expected) {
                throw new RuntimeException("row $this->number has $found fields, not $expected");
            }
            yield $this->number => array_combine($this->header, $fields);
        }
    }

    /**
     * Excel's "CSV (Macintosh)" ends its lines with a lone CR, which fgetcsv() takes for text.
     *
     * @param resource $file
     * @return resource
     */
    private static function withLineFeeds($file)
    {
        $endsInReturn = preg_match('/^[^\r\n]*\r++[^\n]/', (string) fread($file, 1 << 16)) === 1;
        rewind($file);
        if (!$endsInReturn) {
            return $file;
        }
        $copy = fopen('php://temp', 'r+') ?: throw new RuntimeException('cannot make a temporary file');
        while (($line = fgets($file)) !== false) {
            $line = strtr($line, ["\r\n" => "\n", "\r" => "\n"]);
            if (fwrite($copy, $line) !== strlen($line)) {
                throw new RuntimeException('cannot write a temporary file');
            }
        }
        rewind($copy);
        return $copy;
    }

    /** @param list<string> $columns */
    private function findHeader(array $columns): void
    {
        if (fread($this->file, strlen(self::BYTE_ORDER_MARK)) !== self::BYTE_ORDER_MARK) {
            rewind($this->file);
        }
        $missing = $columns;
        while ($this->number++ < self::LAST_HEADER_ROW && ($line = fgets($this->file)) !== false) {
            $this->requireUtf8($line);
            foreach (self::SEPARATORS as $separator) {
                $names = self::trimmed(str_getcsv(strtolower($line), $separator, escape: ''));
                $absent = array_diff($columns, $names);
                if ($absent === []) {
                    [$this->header, $this->separator] = [$names, $separator];
                    $this->requireEachOnce($columns);
                    return;
                }
                $missing = count($absent) < count($missing) ? $absent : $missing;
            }
        }
        throw new RuntimeException('it needs a header that names these columns: ' . implode(', ', $missing));
    }

    /** @param list<string> $columns */
    private function requireEachOnce(array $columns): void
    {
        foreach ($columns as $column) {
            if (count(array_keys($this->header, $column, true)) > 1) {
                throw new RuntimeException("row $this->number names the column $column twice");
            }
        }
    }

    /** @return ?list<string> the fields, or null at the end */
    private function nextRow(): ?array
    {
        $this->number++;
        $start = (int) ftell($this->file);
        $fields = fgetcsv($this->file, separator: $this->separator, escape: '');
        if ($fields === false) {
            return null;
        }
        // fgetcsv() reads on from an open quote to any other, and would hide the rows in between.
        $text = implode(',', $fields);
        if (str_contains($text, "\n")) {
            $length = (int) ftell($this->file) - $start;
            $this->requireSoundQuotes((string) stream_get_contents($this->file, $length, $start));
        }
        $this->requireUtf8($text);
        return self::trimmed($fields);
    }

    /** Only a quote at the start of a field opens anything: `5" nail` is plain text. */
    private function requireSoundQuotes(string $row): void
    {
        $space = "(?:(?!$this->separator)\\s)*+";
        $field = "$space(?:\"(?:[^\"]++|\"\")*+\"$space|(?!\")[^$this->separator]*+)";
        if (preg_match("/^$field(?:$this->separator$field)*+$/D", $row) !== 1) {
            throw new RuntimeException("row $this->number has a quote that is not closed");
        }
    }

    private function requireUtf8(string $text): void
    {
        if (preg_match('//u', $text) !== 1) {
            throw new RuntimeException("row $this->number is not in UTF-8: save the file as \"CSV UTF-8\"");
        }
    }

    /**
     * @param list<?string> $fields
     * @return list<string>
     */
    private static function trimmed(array $fields): array
    {
        return array_map(static fn (?string $text) => trim((string) $text), $fields);
    }
}
