// Times lifelib's tile stepper. Usage: lifelib_tiles RLE_FILE GENERATIONS STRIDE
// The population is counted after every STRIDE generations, which must be even.
#include <chrono>
#include <fstream>

#include "upattern.h"

int main(int, char** arguments) {
    std::ifstream file(arguments[1]);
    std::string body;
    for (std::string line; std::getline(file, line);) {
        if (line[0] != '#' && line[0] != 'x') body += line;
    }
    const long generations = std::stol(arguments[2]), stride = std::stol(arguments[3]);
    apg::upattern<apg::VTile28, 28> universe;
    universe.insertPattern(body);

    const auto start = std::chrono::steady_clock::now();
    int population = 0;
    for (long done = 0; done < generations; done += stride) {
        universe.advance(0, 0, stride);
        population = universe.totalPopulation();
    }
    const std::chrono::duration<double> seconds = std::chrono::steady_clock::now() - start;
    std::cout << "result " << seconds.count() << " " << population << std::endl;
}
