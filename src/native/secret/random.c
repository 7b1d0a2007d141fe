#define _DEFAULT_SOURCE
#include "secret/random.h"

#ifdef _WIN32
#include <windows.h>

#include <bcrypt.h>

bool system_random(void *out, size_t size) {
    return BCryptGenRandom(NULL, out, (ULONG)size, BCRYPT_USE_SYSTEM_PREFERRED_RNG) == 0;
}
#else
#include <sys/random.h> // macOS declares getentropy here, and musl in unistd.h
#include <unistd.h>

bool system_random(void *out, size_t size) { return getentropy(out, size) == 0; }
#endif
