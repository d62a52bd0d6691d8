<?php

declare(strict_types=1);

namespace Packed\Tests\Cli;

final class LayoutTest extends CliTestCase
{
    public function testItDrawsFieldsAndHoles(): void
    {
        $header = $this->file('a.h', 'struct P { int8_t x; int16_t y; };
            struct R { uint8_t kind : 3, live : 1; struct P at[2]; union { uint32_t id; char tag[2]; }; bool on; };');

        $this->assertOutcome(0, <<<'TEXT'
            R: 20 bytes, aligned to 4
            offset    size    map                     type         field
                 0       0:3  |#                   |  uint8        kind:3
                 0:3     0:1  |#                   |  uint8        live:1
                 0:4     1:4  |--                  |               (padding)
                 2       8    |  ########          |  struct P[2]  at
                 2       1    |  #                 |  int8           at[0].x
                 3       1    |   -                |                 at[0].(padding)
                 4       2    |    ##              |  int16          at[0].y
                10       2    |          --        |               (padding)
                12       4    |            ####    |  uint32       id
                12       2    |            ##      |  char[2]      tag
                16       1    |                #   |  bool         on
                17       3    |                 ---|               (padding)
            13 bytes 4 bits in 6 fields, 6 bytes 4 bits in 3 holes

            TEXT, '', self::packed('layout', $header, 'R'));
    }

    public function testEveryRecordIsDrawnOnceAndABadOneIsReported(): void
    {
        $source = "typedef struct a { int x; } a_t;\nstruct b { wat_t y; };\nstruct c { int n, z[]; };";
        $header = $this->file('a.h', $source);
        $result = self::packed('layout', $header);

        $this->assertOutcome(
            1,
            "a: 4 bytes%a no holes\n\nc: 4 bytes and a flexible member%a int32[]  z\n%s\n",
            "packed: $header: b: %swat_t%s(line 2, column 12)\n    struct b { wat_t y; };\n               ^\n",
            $result,
        );
        $this->assertSame(2, substr_count($result->stdout, 'aligned to'));
    }

    public function testAHeaderWithoutRecordsIsAFailure(): void
    {
        $result = self::packed('layout', '-');

        $this->assertOutcome(1, '', "packed: standard input: defines no struct or union\n", $result);
    }

    public function testItReadsTheSystemsElfHeader(): void
    {
        $this->assertOutcome(0, "%a\nElf64_Ehdr: 64 bytes, %a", '', self::packed('layout', '/usr/include/elf.h'));
    }
}
