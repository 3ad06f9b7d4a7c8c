/* Makes std::cin read through the macros of terminal.h. */
#include "terminal.h"

#include <iostream>

namespace {
class CardlabKeyboard : public std::streambuf {
  public:
    CardlabKeyboard() : latest(EOF) {
        std::cin.rdbuf(this);
    }

  private:
    int latest;

    int uflow() {
        return latest = getchar();
    }
    int underflow() {
        return ungetc(getchar(), stdin);
    }
    int pbackfail(int character) {
        return ungetc(character == EOF ? latest : character, stdin);
    }
    int sync() {
        return cardlab_fflush(stdin);
    }
} cardlab_keyboard;
}
