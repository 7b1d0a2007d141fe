#include "dispatch/cpu.h"

#include <string.h>

// Intel's Software Developer's Manual: CPUID in volume 2A, XCR0 in chapter 13 of volume 1.
#define LEAF1_OSXSAVE (UINT32_C(1) << 27)
#define LEAF1_AVX (UINT32_C(1) << 28)
#define LEAF7_AVX2 (UINT32_C(1) << 5)
#define LEAF7_BMI2 (UINT32_C(1) << 8)
#define LEAF7_AVX512F (UINT32_C(1) << 16)
#define LEAF7_ADX (UINT32_C(1) << 19)
#define LEAF7_AVX512IFMA (UINT32_C(1) << 21)
#define LEAF7_AVX512VL (UINT32_C(1) << 31)
#define LEAF7_2_MCDT_NO (UINT32_C(1) << 5)
#define XCR0_XMM (UINT32_C(1) << 1)
#define XCR0_YMM (UINT32_C(1) << 2)
#define XCR0_OPMASK (UINT32_C(1) << 5)
#define XCR0_ZMM_UPPER_HALVES (UINT32_C(1) << 6)
#define XCR0_ZMM_16_TO_31 (UINT32_C(1) << 7)

// AMD's Programmer's Manual, volume 3, appendix E.
#define AMD_WIDTHS_LEAF 0x8000001A
#define AMD_FP256 (UINT32_C(1) << 2)
#define FAMILY_BITS UINT32_C(0x0ff00f00)
#define FAMILY_OF_ZEN_4 UINT32_C(0x00a00f00)

static bool has_all(uint32_t word, uint32_t bits) { return (word & bits) == bits; }

// Zen 4 runs a 512-bit instruction as two halves, and so does the Zen 5 of laptops. A hypervisor
// may hide the leaf that says so.
static bool halves_512_bits(const cpu_words *cpu) {
    return (cpu->leaf1_eax & FAMILY_BITS) == FAMILY_OF_ZEN_4 || has_all(cpu->amd_widths, AMD_FP256);
}

unsigned cpu_features(const cpu_words *cpu) {
    const bool adx = has_all(cpu->leaf7_ebx, LEAF7_BMI2 | LEAF7_ADX); // mulx is in BMI2
    const bool avx = has_all(cpu->leaf1_ecx, LEAF1_OSXSAVE | LEAF1_AVX) &&
                     has_all(cpu->xcr0, XCR0_XMM | XCR0_YMM);
    const bool avx2 = avx && has_all(cpu->leaf7_ebx, LEAF7_AVX2);
    const bool avx_512 =
        avx2 && has_all(cpu->leaf7_ebx, LEAF7_AVX512F | LEAF7_AVX512VL) &&
        has_all(cpu->xcr0, XCR0_OPMASK | XCR0_ZMM_UPPER_HALVES | XCR0_ZMM_16_TO_31);
    const bool ifma = avx_512 && has_all(cpu->leaf7_ebx, LEAF7_AVX512IFMA);
    return (adx ? CPU_ADX : 0) | (avx2 ? CPU_AVX2 : 0) | (ifma ? CPU_IFMA : 0) |
           (avx ? CPU_AVX : 0) | (avx_512 ? CPU_AVX_512 : 0) |
           (avx_512 && !halves_512_bits(cpu) ? CPU_WHOLE_512 : 0);
}

// Intel also lists unaffected models that lack MCDT_NO, but a hypervisor may report any model.
bool cpu_needs_mxcsr(const mxcsr_words *cpu) {
    const bool is_intel = memcmp(cpu->vendor, "GenuineIntel", sizeof cpu->vendor) == 0;
    const bool is_exempt = cpu->leaf7_eax >= 2 && has_all(cpu->leaf7_2_edx, LEAF7_2_MCDT_NO);
    return is_intel && !is_exempt;
}

#ifdef __x86_64__
#include <cpuid.h>

unsigned cpu_features_here(void) {
    cpu_words cpu = {0};
    unsigned eax, ebx, ecx, edx;
    if (__get_cpuid(1, &eax, &ebx, &ecx, &edx))
        cpu.leaf1_eax = eax, cpu.leaf1_ecx = ecx;
    if (__get_cpuid(AMD_WIDTHS_LEAF, &eax, &ebx, &ecx, &edx))
        cpu.amd_widths = eax;
    if (__get_cpuid_count(7, 0, &eax, &ebx, &ecx, &edx))
        cpu.leaf7_ebx = ebx;
    if (has_all(cpu.leaf1_ecx, LEAF1_OSXSAVE)) // without it, XGETBV faults
        __asm__ volatile("xgetbv" : "=a"(cpu.xcr0), "=d"(edx) : "c"(0));
    return cpu_features(&cpu);
}
#else
unsigned cpu_features_here(void) { return 0; }
#endif

#if defined(__x86_64__)
timing_mode cpu_timing_mode(void) {
    mxcsr_words cpu = {{0, 0, 0}, 0, 0};
    unsigned eax, ebx, ecx, edx;
    __cpuid(0, eax, cpu.vendor[0], cpu.vendor[2], cpu.vendor[1]);
    if (__get_cpuid_count(7, 0, &eax, &ebx, &ecx, &edx))
        cpu.leaf7_eax = eax;
    if (__get_cpuid_count(7, 2, &eax, &ebx, &ecx, &edx))
        cpu.leaf7_2_edx = edx;
    return cpu_needs_mxcsr(&cpu) ? TIMING_MXCSR : TIMING_NONE;
}
#elif defined(__aarch64__) && defined(__linux__)
#include <sys/auxv.h>

// HWCAP_DIT and HWCAP_SB of Linux's asm/hwcap.h, which older C libraries do not name.
#define LINUX_DIT (1UL << 24)
#define LINUX_SB (1UL << 29)

timing_mode cpu_timing_mode(void) {
    const unsigned long features = getauxval(AT_HWCAP);
    if (!(features & LINUX_DIT))
        return TIMING_NONE;
    return features & LINUX_SB ? TIMING_DIT_WITH_SB : TIMING_DIT;
}
#elif defined(__aarch64__) && defined(__APPLE__)
#include <sys/sysctl.h>

static bool system_reports(const char *name) {
    int value = 0;
    size_t size = sizeof value;
    return sysctlbyname(name, &value, &size, NULL, 0) == 0 && value != 0;
}

timing_mode cpu_timing_mode(void) {
    if (!system_reports("hw.optional.arm.FEAT_DIT"))
        return TIMING_NONE;
    return system_reports("hw.optional.arm.FEAT_SB") ? TIMING_DIT_WITH_SB : TIMING_DIT;
}
#else
timing_mode cpu_timing_mode(void) { return TIMING_NONE; }
#endif
