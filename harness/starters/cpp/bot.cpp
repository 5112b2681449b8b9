// An Explorandum bot that walks to the nearest land that it has seen only from afar.
//
// Print debug output to std::cerr; `--logs DIR` keeps it.

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdlib>
#include <iostream>
#include <map>
#include <optional>
#include <sstream>
#include <string>
#include <unordered_map>
#include <unordered_set>
#include <vector>

namespace {

constexpr int REACH = 4160; // No coordinate is further from 0.
constexpr std::size_t SEARCH_LIMIT = 20'000; // Cells in one search, so that a move is in time.

// How well a land cell is known. Water, mountains and unseen cells stay at None.
enum class Level : unsigned char { None, Far, Near, Walked };

struct Step {
    const char *name = "";
    int dx = 0, dy = 0;
};

// In the order of the `around` field.
constexpr std::array<Step, 8> STEPS{{
    {"N", 0, -1}, {"NE", 1, -1}, {"E", 1, 0},  {"SE", 1, 1},
    {"S", 0, 1},  {"SW", -1, 1}, {"W", -1, 0}, {"NW", -1, -1},
}};
constexpr std::array<std::size_t, 8> STRAIGHT_FIRST{0, 2, 4, 6, 1, 3, 5, 7};

struct Cell {
    int x = 0, y = 0;

    Cell plus(int dx, int dy) const { return {x + dx, y + dy}; }
    int key() const { return y * (2 * REACH + 1) + x; }
};

// A cell, and the first step on the way to it.
struct Route {
    Cell cell;
    const Step *first = nullptr;
};

using Fields = std::map<std::string, std::string>;

// What the bot knows in one game. Cells are relative to where it landed.
class Explorer {
public:
    explicit Explorer(int radius) : radius_(radius), near_(std::min(radius / 2, 3)) {}

    // The answer to a `turn` line.
    std::string turn(const Fields &fields) {
        const Cell here{std::stoi(fields.at("x")), std::stoi(fields.at("y"))};
        remember(here, fields.at("around"), fields.at("view"));
        auto route = search(here, Level::Far);
        if (!route) route = search(here, Level::Near);
        if (!route) return "retire";
        const auto [x, y] = route->cell;
        std::cout << "note heading for " << x << ',' << y << '\n';
        std::cout << "mark " << x << ' ' << y << " red\n";
        return std::string("move ") + route->first->name + " hour=" + fields.at("hour");
    }

private:
    Level &level_of(Cell cell) { return rows_[cell.y][static_cast<std::size_t>(cell.x + REACH)]; }

    void learn(Cell cell, Level level) { level_of(cell) = std::max(level_of(cell), level); }

    void remember(Cell here, const std::string &around, const std::string &view) {
        learn(here, Level::Walked);
        for (std::size_t i = 0; i < STEPS.size(); i++) {
            if (around[i] == '.') learn(here.plus(STEPS[i].dx, STEPS[i].dy), Level::Far);
        }
        std::size_t at = 0;
        for (int dy = -radius_; dy <= radius_; dy++) {
            for (int dx = -radius_; dx <= radius_; dx++) {
                if (view[at++] != '.') continue;
                const bool is_near = std::abs(dx) <= near_ && std::abs(dy) <= near_;
                learn(here.plus(dx, dy), is_near ? Level::Near : Level::Far);
            }
            at++; // The slash between rows.
        }
    }

    // The route to the nearest cell of this level, by breadth-first search.
    std::optional<Route> search(Cell here, Level level) {
        std::vector<Route> queue{{here, nullptr}};
        std::unordered_set<int> queued{here.key()};
        for (std::size_t head = 0; head < queue.size() && queue.size() < SEARCH_LIMIT; head++) {
            const Route route = queue[head];
            if (level_of(route.cell) == level) return route;
            for (const std::size_t i : STRAIGHT_FIRST) {
                const Cell next = route.cell.plus(STEPS[i].dx, STEPS[i].dy);
                if (level_of(next) != Level::None && queued.insert(next.key()).second) {
                    queue.push_back({next, route.first ? route.first : &STEPS[i]});
                }
            }
        }
        return std::nullopt;
    }

    int radius_;
    int near_; // Land seen from this many steps is Near.
    std::unordered_map<int, std::array<Level, 2 * REACH + 1>> rows_;
};

Fields read_fields(std::istream &words) {
    Fields fields;
    for (std::string word; words >> word;) {
        const std::size_t equals = word.find('=');
        if (equals != std::string::npos) fields[word.substr(0, equals)] = word.substr(equals + 1);
    }
    return fields;
}

} // namespace

int main() {
    std::optional<Explorer> explorer;
    for (std::string line; std::getline(std::cin, line);) {
        std::istringstream words(line);
        std::string keyword;
        words >> keyword;
        // std::endl flushes the answer.
        if (keyword == "hello") {
            explorer.emplace(std::stoi(read_fields(words).at("radius")));
            std::cout << "ready" << std::endl;
        } else if (keyword == "turn" && explorer) {
            const std::string answer = explorer->turn(read_fields(words));
            std::cout << answer << std::endl;
        }
    }
}
