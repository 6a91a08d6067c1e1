// The functions that libFuzzer calls. BITSAL_FUZZ_TARGET names the target.
#include <algorithm>
#include <array>
#include <cctype>
#include <cstdlib>
#include <random>

#include "fuzz/targets.h"

namespace {

constexpr auto edge_numbers = std::to_array<std::string_view>(
    {"0",          "1",           "2",          "3",          "4",
     "5",          "8",           "-1",         "-2",         "0.5",
     "-0.0",       "90",          "180",        "255",        "256",
     "1000",       "16384",       "65535",      "65536",      "2147483647",
     "2147483648", "-2147483648", "4294967295", "4294967296", "9223372036854775807",
     "1e-320",     "1e-45",       "1e-30",      "1e-9",       "1e9",
     "1e19",       "1e30",        "-1e30",      "3e38",       "-3e38",
     "1e39",       "1e308",       "nan",        "inf",        "-inf"});

bool is_in_word(unsigned char c) { return std::isalpha(c) != 0 || c == '_'; }
bool is_in_number(unsigned char c) { return std::isdigit(c) != 0 || c == '.' || c == '-'; }
bool is_in_line(unsigned char c) { return c != '\n'; }

/// The run of `belongs` bytes at or after a random place.
std::string_view random_run(std::string_view text, bool (*belongs)(unsigned char),
                            std::minstd_rand& random) {
    const auto* first = std::find_if(text.begin() + random() % text.size(), text.end(), belongs);
    first = std::find_if_not(std::reverse_iterator(first), text.rend(), belongs).base();
    return {first, std::find_if_not(first, text.end(), belongs)};
}

/// Changing bytes mostly breaks a text's syntax. Changing a number, word or line gets past it.
std::string with_token_changed(std::string_view text, std::minstd_rand& random) {
    const auto belongs =
        std::array{is_in_number, is_in_number, is_in_word, is_in_line}[random() % 4];
    const std::string_view old = random_run(text, belongs, random);
    std::string replacement(random_run(text, belongs, random));
    if (belongs == is_in_number && random() % 4 != 0) {
        replacement = edge_numbers[random() % edge_numbers.size()];
    } else if (belongs == is_in_line) {
        replacement = random() % 2 == 0 ? "" : std::string(old) + '\n' + replacement;
    }
    return std::string(text).replace(old.begin() - text.begin(), old.size(), replacement);
}

}  // namespace

// NOLINTBEGIN(readability-identifier-naming): libFuzzer chooses these names.
// Weak, so that the tests link without libFuzzer.
extern "C" [[gnu::weak]] std::size_t LLVMFuzzerMutate(char* data, std::size_t size,
                                                      std::size_t room);

extern "C" std::size_t LLVMFuzzerCustomMutator(char* data, std::size_t size, std::size_t room,
                                               unsigned seed) {
    std::minstd_rand random(seed);
    const std::string_view input(data, size);
    const bool starts_as_text = size > 0 && input.find('\0') > 200;
    if (!starts_as_text || random() % 3 == 0) {
        return LLVMFuzzerMutate(data, size, room);
    }
    return with_token_changed(input, random).copy(data, room);
}

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
    static const char* const target = std::getenv("BITSAL_FUZZ_TARGET");
    bitsal::fuzz::run_target(target ? target : "", {data, size});
    return 0;
}
// NOLINTEND(readability-identifier-naming)
