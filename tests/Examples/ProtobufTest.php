<?php

declare(strict_types=1);

namespace Packed\Tests\Examples;

final class ProtobufTest extends ExampleTestCase
{
    private const SCHEMA = '
        syntax = "proto2";
        message Node {
            repeated int64 signed = 1;
            repeated sint32 zigzag = 2 [packed = true];
            optional float single = 3;
            optional double wide = 4;
            repeated bytes text = 5;
            optional Node child = 6;
            optional group Part = 7 { optional Node inner = 8; }
            optional uint64 last = 536870911;
        }
    ';

    public function testEveryWireTypeMatchesProtoc(): void
    {
        $allBytes = addcslashes(implode(array_map('chr', range(0, 255))), "\0..\37\"\\\177..\377");
        $this->encode("
            signed: [0, 127, 128, -1, -9223372036854775808] zigzag: [-1, 300, 0] single: 1.5 wide: -0.1
            text: [\"\", \"hi\", \"plain text\", \"$allBytes\"]
            Part { inner { child {} signed: 5 } } last: 18446744073709551615
        ");

        $this->assertMatchesProtoc();
    }

    public function testDeepNestingMatchesProtoc(): void
    {
        $this->encode(str_repeat('child { ', 14) . 'signed: 1' . str_repeat(' }', 14));

        $this->assertMatchesProtoc();
    }

    public function testADescriptorSetMatchesProtoc(): void
    {
        $this->file('node.proto', self::SCHEMA);
        $this->shell('protoc --include_source_info --descriptor_set_out=message node.proto');

        $this->assertMatchesProtoc();
    }

    public function testWhatProtocRefusesIsExplained(): void
    {
        $files = [
            'the field number at offset 2 is not from 1 to 536870911' => "\x08\x01\x00\x00",
            'no wire type 7, at offset 0' => "\x0f",
            'the length at offset 1 is 5, and 2 bytes remain' => "\x0a\x05ab",
            'the length at offset 1 is 18446744073709551615, %s' => "\x0a" . str_repeat("\xff", 9) . "\x01",
            'group 2 ends at offset 1, but is not the open one' => "\x0b\x14",
            'the message ends within group 1' => "\x0b",
            'groups nest more than 100 deep at offset 101' => str_repeat("\x0b", 101) . str_repeat("\x0c", 101),
            '%Sarint%s' => "\x08" . str_repeat("\x80", 10) . "\x01",
        ];

        $this->assertRefuses('protobuf', $files);
        foreach ($files as $bytes) {
            $this->file('message', $bytes);
            $this->shell('! protoc --decode_raw <message 2>log');
        }
    }

    private function encode(string $text): void
    {
        $this->file('node.proto', self::SCHEMA);
        $this->file('text', $text);
        $this->shell('protoc --encode=Node node.proto <text >message');
    }

    private function assertMatchesProtoc(): void
    {
        $result = self::example('protobuf', "$this->folder/message");

        $this->assertSame(['', 0], [$result->stderr, $result->exitCode]);
        $this->assertSame($this->shell('protoc --decode_raw <message'), $result->stdout);
    }
}
