#pragma once

#include <array>
#include <cstdint>

namespace telemetry::wire {

using Id = std::uint16_t;
constexpr int kAxes = 3;
inline constexpr std::size_t kName{2 * 4};
static const unsigned kBig = 1'000 / 100;
constexpr auto kSlots = kAxes + 1u;
constexpr double kScale = 1.5e3;
constexpr const char *kTitle = "wire";
constexpr uint8_t kWrapped = static_cast<uint8_t>(258);

enum class Kind : std::uint8_t { None, Ping = 4, Count };
enum class Mode { None, Fast };
enum struct Flag : bool { Off = false, On = true };
enum class Later : uint16_t;
enum Plain : short { First = 2, Second };
enum class Tag : uint32_t {};

struct Vec {
    float x = 0.0f, y{1}, z = (1, 2);

    Vec() = default;
    constexpr explicit Vec(float all) noexcept : x(all), y{all}, z{all} {}
    Vec(const Vec &) = default;
    Vec &operator=(const Vec &other) & = default;
    Vec operator+(const Vec &other) const { return Vec(x + other.x); }
    float operator[](int axis) const;
    float operator()(int row, int column = 0) const;
    explicit operator bool() const { return x != 0; }
    [[nodiscard]] auto length() const -> float;
    static Vec zero() { struct Local { int a; } local{}; return Vec(local.a); }
    friend bool operator==(const Vec &left, const Vec &right) { return left.x == right.x; }
    template <class T, int N = (1 > 0)> T as() const { return T(x); }
    friend class Sample;
};

inline Vec operator*(const Vec &v, float by) noexcept { return Vec(v.x * by); }
inline float Vec::operator[](int) const { return x; }
constexpr Vec kOrigin{0.0f};

struct Header {
    Kind kind;
    Mode mode : 2;
    Flag flag;
    Later later;
    Id id;
    Tag tag;
    static_assert(sizeof(Id) == 2, "two bytes");
};

class Sample final : public Header {
public:
    using Count = std::uint32_t;
    typedef std::int8_t Level;
    static constexpr int kAxes = 2;
    static const Count kLimit = sizeof(Header);
    static int instances;
    enum Unit { Metre, Foot, UnitCount };
    struct Range { Level low, high; };
    struct Unused { char byte; };

    Sample();
    ~Sample();
    void RESET();
    Count count() const;
    std::array<Level, 2> levels(const Range &range, Count limit = kLimit) const;

protected:
    mutable Count count_ = 0;

private:
    std::array<Vec, kAxes> corners;
    std::array<std::array<Level, wire::kAxes>, static_cast<std::size_t>(Kind::Count)> grid{};
    std::array<char, kName> name;
    std::array<std::array<Id, (kBig >> 2)>, kSlots> nested;
    Range ranges[UnitCount];
    std::byte raw[kWrapped + Plain::Second];
    union { double ratio; long whole; };
    Sample *next = nullptr;
    alignas(16) bool flagged;
};

inline Sample::Sample() : count_{1}, name{} {}

namespace {
struct Hidden { Sample::Range range; Sample::Count counts[Sample::kAxes]; };
}

inline namespace v2 {
struct Range { long long from; };
}

} // namespace telemetry::wire

namespace other {
using Id = std::uint64_t;
struct Header { Id id; telemetry::wire::Id shorter; };
namespace tw = telemetry::wire;
struct User { tw::Range range; ::other::Header own; tw::Header theirs; };
}

extern "C" {
struct Flat { char c; other::User user; };
}

using Depth = char;
namespace outer {
namespace brought { using Depth = int; using Width = int; }
using Width = short;
using namespace brought;
struct Sized { Depth depth; };
}
namespace apart {
using Width = char;
namespace inner {
using namespace outer::brought;
struct Sized { Width width; };
}
}

using telemetry::wire::kAxes;
using telemetry::wire::Vec;
using namespace std;

struct Marker {};
struct Marked : Marker { int value; };
struct Holder { Marker first; char c; array<Vec, kAxes> points; };
struct alignas(16) Body { float mass; int id; };
struct [[gnu::packed]] Tight { char c; int i; };
struct Outer { struct Inner; using Small = char; int a; };
struct Outer::Inner { Small s; };
