// Python allows a thread as little as 32 KiB of stack, and a batch needs more than that.
#pragma once

#include <cstddef>
#include <cstdint>

#if defined(__linux__) || defined(__APPLE__)
#include <pthread.h>
#endif

#include "mont256.h"

namespace mont256 {

#if defined(__linux__) || defined(__APPLE__)

// The deepest call, and room for a signal's frame, which holds every vector register.
constexpr size_t ENOUGH_STACK = MONT256_MAX_STACK + 12 * 1024;

// The lowest address of this thread's stack, or 0 if the system does not say.
inline uintptr_t end_of_stack() {
    const pthread_t self = pthread_self();
#ifdef __APPLE__
    return reinterpret_cast<uintptr_t>(pthread_get_stackaddr_np(self)) -
           pthread_get_stacksize_np(self);
#else
    pthread_attr_t attributes;
    void *end = nullptr;
    size_t size;
    if (pthread_getattr_np(self, &attributes) == 0) {
        pthread_attr_getstack(&attributes, &end, &size);
        pthread_attr_destroy(&attributes);
    }
    return reinterpret_cast<uintptr_t>(end);
#endif
}

inline bool is_short_of_stack() {
    static thread_local const uintptr_t end = end_of_stack();
    return reinterpret_cast<uintptr_t>(__builtin_frame_address(0)) - end < ENOUGH_STACK;
}

// Runs the work here if it fits. Otherwise a new thread runs it, while this one runs `meanwhile`
// and then waits. False if no thread starts.
template <typename Work, typename Other> bool with_enough_stack(Work work, Other meanwhile) {
    if (!is_short_of_stack())
        return work(), true;
    const auto start = [](void *context) -> void * {
        return (*static_cast<Work *>(context))(), nullptr;
    };
    pthread_attr_t attributes;
    pthread_t thread;
    if (pthread_attr_init(&attributes) != 0)
        return false;
    const bool has_started = pthread_attr_setstacksize(&attributes, 16 * ENOUGH_STACK) == 0 &&
                             pthread_create(&thread, &attributes, start, &work) == 0;
    pthread_attr_destroy(&attributes);
    if (has_started)
        meanwhile();
    return has_started && pthread_join(thread, nullptr) == 0;
}

#else

// On Windows, Python's setting only commits pages. Every thread reserves a megabyte or more.
template <typename Work, typename Other> bool with_enough_stack(Work work, Other) {
    work();
    return true;
}

#endif

} // namespace mont256
