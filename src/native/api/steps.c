#include "api/steps.h"

mont256_status prepare_comb(const mont256_curve *curve) {
    bool is_ready = curve->form == EPHEMERAL || curve_comb(curve) != NULL;
    if (!is_ready)
        PROTECTED(BATCH_STACK, is_ready = curve_prepare_comb(curve));
    return is_ready ? MONT256_OK : MONT256_OUT_OF_MEMORY;
}

// The caller's own code runs between the pieces, when nothing secret is in a register or on the
// dead stack.
mont256_status absorb_message(const api_message *message, hash_state *hash, signing *checked) {
    span piece = message->whole;
    for (bool is_first = true; is_first || message->next != NULL; is_first = false) {
        if (message->next != NULL && !message->next(message->reader, is_first, &piece))
            return MESSAGE_UNREAD;
        if (piece.size == 0)
            break;
        if (hash != NULL)
            PROTECTED(HASH_STACK, hash_absorb(hash, JOINED(piece)));
        else
            PROTECTED(HASH_STACK, signing_absorb_checked(checked, piece));
    }
    return MONT256_OK;
}
