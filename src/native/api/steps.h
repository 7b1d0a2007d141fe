// The steps that several operations share.
#pragma once

#include "api/call.h"
#include "api/internal.h"

// Builds the generator's comb on its first use.
API_CHECKED prepare_comb(const mont256_curve *curve);

// Where a call keeps its state while it reads the message: in the message's room, or else in a
// local.
#define ROOM_TO_SIGN(message, local) ((message)->room ? (message)->room : (local))
#define ROOM_TO_HASH(message, local) ((message)->room ? &(message)->room->challenge : (local))

// Reads a message from its start. Each piece goes to `hash`, or if that is NULL to
// signing_absorb_checked.
API_CHECKED absorb_message(const api_message *message, hash_state *hash, signing *checked);
