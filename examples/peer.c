// One end of a signed key exchange. peer.py is the other, and runs this program.
//
//     cc peer.c $(pkg-config --cflags --libs mont256) -o peer
//
// It reads the other end's verify key, its public key, and its signature of that key. It writes its
// own public key and, for the demonstration, the key that both ends derive.
#include <mont256.h>
#include <stdio.h>
#include <stdlib.h>

static void check(mont256_status status) {
    if (status != MONT256_OK) {
        fprintf(stderr, "peer: %s\n", mont256_status_text(status));
        exit(1);
    }
}

int main(void) {
    const mont256_curve *m506 = mont256_get_curve("m506");
    const mont256_curve *edwards = mont256_get_curve("m506-edwards");
    static const uint8_t info[] = {'d', 'e', 'm', 'o'};

    // A real program knows the verify key beforehand.
    struct {
        uint8_t verify_key[64], public_key[64], signature[128];
    } theirs;
    if (fread(&theirs, sizeof theirs, 1, stdin) != 1)
        return 2;
    check(mont256_verify(edwards, theirs.signature, 128, theirs.verify_key, 64, theirs.public_key,
                         64, info, sizeof info));

    uint8_t secret[64], public_key[64], key[32];
    check(mont256_generate_key(m506, secret, 64));
    check(mont256_public_key(m506, public_key, 64, secret, 64));
    check(mont256_derive_key(m506, key, 32, secret, 64, theirs.public_key, 64, info, sizeof info,
                             NULL, 0));
    mont256_wipe(secret, 64);
    return fwrite(public_key, 64, 1, stdout) != 1 || fwrite(key, 32, 1, stdout) != 1;
}
