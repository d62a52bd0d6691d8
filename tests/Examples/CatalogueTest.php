<?php

declare(strict_types=1);

namespace Packed\Tests\Examples;

final class CatalogueTest extends ExampleTestCase
{
    private const HEADER = "sku,name,category,price,stock\n";
    private const ROWS = "007,\"Lamp, \"\"tall\"\"\\\",home,19.9,3\n7,Rake,garden,5,0\nb-1,Caf\u{E9},home,0.05,10\n";

    public static function sameCatalogues(): iterable
    {
        yield 'clean' => [self::HEADER . self::ROWS];
        yield 'inches, and two lines' => [self::HEADER . "n,5\" nail,\"a,\r\n\"\"b\",1,\"0\"\r\n" . self::ROWS, 4];
        yield 'from a spreadsheet' => ["\u{FEFF}\"SKU\",Name,Category,Price, Stock\r\n"
            . str_replace("\n", "\r\n", self::ROWS) . ",,,,\r\n\r\n"];
        yield 'CR line ends' => [strtr(self::HEADER . "n,\"a\r\nb\",c,1,0\n" . self::ROWS, "\n", "\r"), 4];
        yield 'a title' => ["Stock list, May\n\n" . self::HEADER . self::ROWS];
        yield 'semicolons' => ["sep=;\nsku;name;category;price;stock\n007;\"Lamp, \"\"tall\"\"\\\";home;19,90;3,0\n"
            . "7;Rake;garden;5;0\nb-1;\"a;\nb\";home;0,05;10\n"];
        yield 'tabs' => ["sku\tname\tcategory\tprice\tstock\n007\tLamp, \"tall\"\\\thome\t19.9\t3.00\n"
            . "7\tRake\tgarden\t5\t0\nb-1\t\"a\nb\"\thome\t0.05\t10\n"];
        foreach (['Total,,,1550.65,1254', ',Grand total:,,,13'] as $total) {
            yield $total => [self::HEADER . self::ROWS . "$total\n", 3, "Left out row 5, which is a total\n"];
        }
        yield 'a product named Total' => [self::HEADER . self::ROWS . "Total,Total,oil,1,0\n", 4];
    }

    /** @dataProvider sameCatalogues */
    public function testPublishesAndAnswers(string $csv, int $count = 3, string $notes = ''): void
    {
        $table = "$this->folder/table.npz";
        $published = self::example('catalogue/publish', $this->file('in.csv', $csv), $table);
        $this->assertOutcome(0, "{$notes}Published $count products\n", '', $published);

        self::assertSame([
            '007' => ['name' => 'Lamp, "tall"\\', 'category' => 'home', 'cents' => 1990, 'stock' => 3],
            7 => ['name' => 'Rake', 'category' => 'garden', 'cents' => 500, 'stock' => 0],
            'none' => null,
        ], json_decode(self::example('catalogue/query', $table, '007', '7', 'none')->stdout, true));
        self::assertSame(['home' => 6020], json_decode(self::example('catalogue/query', $table)->stdout, true));
    }

    public static function faults(): iterable
    {
        yield ["sku;title;category;price;stock\n", 'it needs a header that names these columns: name'];
        yield ['', 'it needs a header that names these columns: sku, name, category, price, stock'];
        yield ['Price,' . self::HEADER, 'row 1 names the column price twice'];
        yield [self::HEADER, 'it has no products'];
        foreach (['Summe,,,1,1' => 'name', ',,,1,1' => 'SKU'] as $row => $missing) {
            yield [self::HEADER . $row, "row 2 has no $missing: fill it in, or delete the row if it is no product"];
        }
        yield ["\xFF\xFEs\0k\0u\0", 'row 1 is not in UTF-8: save the file as "CSV UTF-8"'];
        yield [self::HEADER . "a,b,c,1\n", 'row 2 has 4 fields, not 5'];
        yield [self::HEADER . "a,b,c,\"1,50\",1\n", 'the price in row 2 is "1,50", not a number such as 12.50'];
        yield [self::HEADER . "a,b,c,1,1.000\n", 'the stock in row 2 is "1.000", not a number such as 13'];
        yield [self::HEADER . self::ROWS . "7,b,c,1,1\n", 'two products have the SKU "7"'];
        yield [self::HEADER . "a,Caf\xE9,c,1,1\n", 'row 2 is not in UTF-8: save the file as "CSV UTF-8"'];
        foreach (['Rake', '"Rake"'] as $next) {
            yield [
                "sku,category,price,stock,name\na,\"c,d\",1,1,\"Big \"\"lamp\nb,c,1,1,$next\n",
                'row 2 has a quote that is not closed',
            ];
        }
    }

    /** @dataProvider faults */
    public function testNamesAFaultAndWritesNothing(string $csv, string $message): void
    {
        $file = $this->file('in.csv', $csv);
        $this->assertOutcome(1, '', "$file: $message\n", self::example('catalogue/publish', $file, "$file.npz"));
        self::assertFileDoesNotExist("$file.npz");
    }
}
