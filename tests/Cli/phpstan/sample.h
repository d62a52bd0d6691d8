struct Point {
    int16_t x, y;
};
struct point {
    float x;
};
struct PointArray {
    bool on;
};
struct list {
    uint8_t class;
    uint8_t this;
};

typedef struct {
    uint64_t id;
    unsigned kind : 3;
    cstring name[8];
    uint16_be ports[2];
    uint48_be stamp, stamps[2];
    sstring symbol[4];
    uint8_t grid[2][2];
    struct Point origin, corners[4];
    struct list list;
    union {
        int32_t whole;
        double real;
    } value;
    char rest[];
} Shape;
