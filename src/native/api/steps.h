// The steps that several operations share.
#pragma once

#include "api/call.h"
#include "api/internal.h"

// Builds the generator's comb on its first use.
API_CHECKED prepare_comb(const mont256_curve *curve);

// Reads a message from its start. Each piece goes to `hash`, or if that is NULL to
// signing_absorb_checked.
API_CHECKED absorb_message(const api_message *message, hash_state *hash, signing *checked);
