// For LD_PRELOAD. Once a test has set the descriptor, random bytes come from that file, through no
// other memory, and fail at its end.
#define _DEFAULT_SOURCE
#include <sys/random.h>
#include <unistd.h>

int planned_descriptor = -1;

int getentropy(void *out, size_t size) {
    const int file = planned_descriptor;
    return (file < 0 ? getrandom(out, size, 0) : read(file, out, size)) == (ssize_t)size ? 0 : -1;
}
