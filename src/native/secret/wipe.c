#include "secret/wipe.h"

#include <string.h>

void wipe(void *memory, size_t size) {
    memset(memory, 0, size);
    __asm__ volatile("" : : "r"(memory) : "memory");
}

__attribute__((noinline)) void wipe_stack(size_t depth) {
    unsigned char used[depth];
    wipe(used, depth);
}

// clang-format off
#define EACH_OF_16(X) X(0) X(1) X(2) X(3) X(4) X(5) X(6) X(7) X(8) X(9) X(10) X(11) X(12) X(13) X(14) X(15)
#define EACH_FROM_16(X) X(16) X(17) X(18) X(19) X(20) X(21) X(22) X(23) X(24) X(25) X(26) X(27) X(28) X(29) X(30) X(31)
// clang-format on

#if defined(__x86_64__)
#define XMM(n) "xmm" #n,
#define CLEAR_XMM(n) "xorps %%xmm" #n ", %%xmm" #n "\n\t"
#define CLEAR_HIGH_XMM(n) "vpxord %%xmm" #n ", %%xmm" #n ", %%xmm" #n "\n\t"
#define CLEAR(name) "xor %%" name ", %%" name "\n\t"

// Without flags for AVX, the compiler uses no upper half and no register from 16 up.
void wipe_registers(vector_registers vectors) {
    if (vectors >= VECTORS_AVX)
        __asm__ volatile("vzeroupper");
    if (vectors >= VECTORS_AVX_512)
        __asm__ volatile(EACH_FROM_16(CLEAR_HIGH_XMM):::);
    __asm__ volatile(EACH_OF_16(CLEAR_XMM)::: EACH_OF_16(XMM) "memory");
    __asm__ volatile(CLEAR("eax") CLEAR("ecx") CLEAR("edx") CLEAR("esi") CLEAR("edi") CLEAR("r8d")
                         CLEAR("r9d") CLEAR("r10d") CLEAR("r11d")::
                             : "rax", "rcx", "rdx", "rsi", "rdi", "r8", "r9", "r10", "r11", "cc");
}
#elif defined(__aarch64__)
#define NAMES(n) "v" #n, "x" #n,
#define HIGH_NAME(n) "v" #n,
#define CLEAR_VECTOR(n) "movi v" #n ".2d, #0\n\t"
#define CLEAR(n) CLEAR_VECTOR(n) "mov x" #n ", #0\n\t"

void wipe_registers(vector_registers vectors) {
    (void)vectors;
    __asm__ volatile(EACH_OF_16(CLEAR) EACH_FROM_16(CLEAR_VECTOR) CLEAR(16) CLEAR(17)::
                         : EACH_OF_16(NAMES) EACH_FROM_16(HIGH_NAME) "x16", "x17");
}
#else
void wipe_registers(vector_registers vectors) { (void)vectors; }
#endif
