// Bytes that lie in memory, whole or in parts.
#pragma once

#include <stddef.h>
#include <stdint.h>
#include <string.h>

typedef struct {
    const uint8_t *data; // which may be NULL if there are none
    size_t size;
} span;

// The bytes of these spans, one after another.
typedef struct {
    const span *part;
    size_t count;
} spans;

#define NOTHING ((span){NULL, 0})
#define SPAN(data, size) ((span){(const uint8_t *)(data), size})
#define LITERAL(text) SPAN(text, sizeof(text) - 1)
#define STRING(text) SPAN(text, strlen(text))
#define ONE_BYTE(value) SPAN(&(uint8_t){(uint8_t)(value)}, 1)
#define BIG_ENDIAN_16(value) SPAN(((uint8_t[]){(uint8_t)((value) >> 8), (uint8_t)(value)}), 2)
#define JOINED(...) ((spans){(span[]){__VA_ARGS__}, sizeof((span[]){__VA_ARGS__}) / sizeof(span)})
