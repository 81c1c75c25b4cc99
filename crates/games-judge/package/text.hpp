// Characters, and the bytes that they are written as.
#pragma once

#include <algorithm>
#include <cstddef>
#include <istream>
#include <iterator>
#include <optional>
#include <string>
#include <string_view>

inline std::string read_all(std::istream& stream) {
    return {std::istreambuf_iterator<char>(stream), std::istreambuf_iterator<char>()};
}

// Unicode's white space, and its invisible separators.
inline bool is_blank(char32_t c) {
    const std::u32string_view others = U" \x85\xA0\x1680\x2028\x2029\x202F\x205F\x2060\x3000\xFEFF";
    return (c >= '\t' && c <= '\r') || (c >= 0x2000 && c <= 0x200B) ||
           others.find(c) != std::u32string_view::npos;
}

// NUL and Ctrl-Z, which old systems append to a file.
inline bool is_padding(char32_t c) { return c == 0 || c == 0x1A; }

inline bool is_digits(std::string_view word) {
    const auto is_digit = [](char c) { return c >= '0' && c <= '9'; };
    return !word.empty() && std::all_of(word.begin(), word.end(), is_digit);
}

// The value of `word`, if it is all digits and at most `most`.
inline std::optional<unsigned long long> number(std::string_view word, unsigned long long most) {
    if (!is_digits(word)) return std::nullopt;
    unsigned long long value = 0;
    for (const char digit : word) {
        if (value > most / 10) return std::nullopt;
        value = 10 * value + (digit - '0');
    }
    return value <= most ? std::optional(value) : std::nullopt;
}

inline std::string utf8(char32_t c) {
    if (c < 0x80) return {static_cast<char>(c)};
    std::string tail;
    // Each further byte takes a bit of room from the first.
    for (char32_t room = 0x40; c >= room; room /= 2) {
        tail.insert(tail.begin(), static_cast<char>(0x80 | (c & 0x3F)));
        c >>= 6;
    }
    return static_cast<char>((0xFF80 >> tail.size()) | c) + tail;
}

// Takes the first character of `bytes`, which must not be empty, if that is valid UTF-8.
inline std::optional<char32_t> take_utf8(std::string_view& bytes) {
    const auto first = static_cast<unsigned char>(bytes[0]);
    std::size_t length = 1;
    for (const int least_first : {0xC0, 0xE0, 0xF0}) length += first >= least_first ? 1 : 0;
    char32_t c = length == 1 ? first : first & (0x7F >> length);
    for (const char byte : bytes.substr(1, length - 1)) c = (c << 6) | (byte & 0x3F);
    const bool exists = c < 0xD800 || (c > 0xDFFF && c <= 0x10FFFF);
    if (!exists || utf8(c) != bytes.substr(0, length)) return std::nullopt;
    bytes.remove_prefix(length);
    return c;
}
