/* Writes seeded packets to the file that it is given, and prints what each of them holds. */
#include <arpa/inet.h>
#include <netinet/ip.h>
#include <netinet/tcp.h>
#include <stdio.h>
#include <stdlib.h>

static void write_zeros(FILE *file, unsigned count)
{
    while (count-- > 0) {
        fputc(0, file);
    }
}

static struct tcphdr random_tcp(void)
{
    struct tcphdr tcp = {0};
    tcp.th_sport = (uint16_t)mrand48();
    tcp.th_dport = (uint16_t)mrand48();
    tcp.th_seq = (uint32_t)mrand48();
    tcp.th_ack = (uint32_t)mrand48();
    tcp.th_win = (uint16_t)mrand48();
    tcp.th_flags = (uint8_t)mrand48();
    tcp.th_off = 5 + lrand48() % 11;
    return tcp;
}

static void print_tcp(const struct tcphdr *tcp, unsigned length)
{
    static const char *const names[] = {"fin", "syn", "rst", "psh", "ack", "urg"};
    static const int masks[] = {TH_FIN, TH_SYN, TH_RST, TH_PUSH, TH_ACK, TH_URG};
    const char *separator = "";
    printf("tcp %u > %u [", ntohs(tcp->th_sport), ntohs(tcp->th_dport));
    for (int i = 0; i < 6; i++) {
        if (tcp->th_flags & masks[i]) {
            printf("%s%s", separator, names[i]);
            separator = " ";
        }
    }
    printf("] seq %u ack %u window %u, length %u\n", ntohl(tcp->th_seq), ntohl(tcp->th_ack),
           ntohs(tcp->th_win), length);
}

static void write_packet(FILE *file, uint8_t protocol, unsigned fragment)
{
    struct tcphdr tcp = random_tcp();
    unsigned data = lrand48() % 40;
    unsigned payload = 4 * tcp.th_off + data;
    struct ip ip = {.ip_v = 4, .ip_p = protocol, .ip_off = htons(fragment ? fragment / 8 : IP_DF)};
    ip.ip_hl = 5 + lrand48() % 11;
    ip.ip_len = htons(4 * ip.ip_hl + payload);
    ip.ip_id = (uint16_t)mrand48();
    ip.ip_ttl = (uint8_t)mrand48();
    ip.ip_src.s_addr = (uint32_t)mrand48();
    ip.ip_dst.s_addr = (uint32_t)mrand48();

    fwrite(&ip, sizeof(ip), 1, file);
    write_zeros(file, 4 * ip.ip_hl - sizeof(ip));
    fwrite(&tcp, sizeof(tcp), 1, file);
    write_zeros(file, payload - sizeof(tcp));

    printf("%s > ", inet_ntoa(ip.ip_src));
    printf("%s id %u ttl %u: ", inet_ntoa(ip.ip_dst), ntohs(ip.ip_id), ip.ip_ttl);
    if (fragment) {
        printf("fragment at %u, length %u\n", fragment, payload);
    } else if (protocol != IPPROTO_TCP) {
        printf("protocol %u, length %u\n", protocol, payload);
    } else {
        print_tcp(&tcp, data);
    }
}

int main(int argc, char **argv)
{
    FILE *file = argc == 2 ? fopen(argv[1], "wb") : NULL;
    if (!file) {
        return 1;
    }
    srand48(1);
    for (int i = 0; i < 200; i++) {
        write_packet(file, IPPROTO_TCP, 0);
    }
    write_packet(file, IPPROTO_UDP, 0);
    write_packet(file, IPPROTO_TCP, 1480);
    return fclose(file) != 0;
}
