// Colorville, played card by card.

#include <iostream>

#include "rules.hpp"

int main() {
    for (Game game; read(std::cin, game);) std::cout << outcome(game) << '\n';
}
