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

struct Product {
    uint32_t stock;
    float price;
    int64_t views;
    uint24_be code;
    unsigned kind : 3;
    bool sold;
    cstring name[8];
    struct Point corners[2];
    uint8_t grid[2][2];
    double history[1000];
    struct {
        double weight;
    } box;
};

#define TEN(p) p##0, p##1, p##2, p##3, p##4, p##5, p##6, p##7, p##8, p##9
#define FIFTY(p) TEN(p##0), TEN(p##1), TEN(p##2), TEN(p##3), TEN(p##4)
#define MANY(p) FIFTY(p##0), FIFTY(p##1), FIFTY(p##2), FIFTY(p##3), FIFTY(p##4)

struct Broad {
    int32_t MANY(i);
    float x0, x1, x2, x3, x4, x5;
};
struct Wide {
    int32_t MANY(i), MANY(j);
    float MANY(x), MANY(y);
};
