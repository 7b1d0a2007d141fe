// From Python's buffers to bytes for the core, and back. Every copy is wiped.
#pragma once

#include <algorithm>
#include <optional>
#include <vector>

#include "bindings/calls.hpp"

namespace mont256 {

// A C value that starts as zeros and ends as zeros.
template <typename Value> struct Wiping : Value {
    Wiping() : Value{} {}
    Wiping(const Value &value) : Value(value) {}
    Wiping(const Wiping &) = default;
    Wiping &operator=(const Wiping &) = default;
    ~Wiping() { mont256_wipe(static_cast<Value *>(this), sizeof(Value)); }
};

template <typename Item> struct WipingAllocator {
    using value_type = Item;
    WipingAllocator() = default;
    template <typename Other> WipingAllocator(const WipingAllocator<Other> &) {}
    Item *allocate(size_t count) { return std::allocator<Item>().allocate(count); }
    void deallocate(Item *items, size_t count) {
        mont256_wipe(items, count * sizeof(Item));
        std::allocator<Item>().deallocate(items, count);
    }
    bool operator==(const WipingAllocator &) const { return true; }
    bool operator!=(const WipingAllocator &) const { return false; }
};

template <typename Item> using WipedVector = std::vector<Item, WipingAllocator<Item>>;

// Secret bytes that Python sees as a buffer, and so can pass on without a copy in `bytes`.
struct SecretBytes : WipedVector<uint8_t> {
    using WipedVector<uint8_t>::vector;
};

// New `bytes`, which the core fills in place. They are wiped unless they are handed over.
class Output {
  public:
    explicit Output(size_t size)
        : bytes_(py::reinterpret_steal<py::bytes>(
              PyBytes_FromStringAndSize(nullptr, static_cast<Py_ssize_t>(size)))),
          size_(size) {
        if (!bytes_)
            throw py::error_already_set();
    }
    Output(const Output &) = delete;
    ~Output() {
        if (bytes_)
            mont256_wipe(data(), size_);
    }

    uint8_t *data() { return reinterpret_cast<uint8_t *>(PyBytes_AS_STRING(bytes_.ptr())); }
    py::bytes hand_over() { return std::move(bytes_); }

  private:
    py::bytes bytes_;
    size_t size_;
};

// Any buffer, held until this goes out of scope, which must be under the GIL.
class Buffer {
  public:
    explicit Buffer(py::handle data) {
        if (PyObject_GetBuffer(data.ptr(), &view_, PyBUF_FULL_RO) != 0)
            throw py::error_already_set();
    }
    Buffer(const Buffer &) = delete;
    ~Buffer() { PyBuffer_Release(&view_); }

    size_t size() const { return static_cast<size_t>(view_.len); }

    // NULL unless its bytes lie one after another.
    const uint8_t *in_place() const {
        return PyBuffer_IsContiguous(&view_, 'C') ? static_cast<uint8_t *>(view_.buf) : nullptr;
    }

    // Copies a range of its bytes in C order, and needs no GIL. PyBuffer_ToContiguous would copy
    // the whole buffer, and leave a copy in memory that it frees.
    void read(uint8_t *out, size_t start, size_t count) const {
        if (count == 0)
            return;
        if (const uint8_t *data = in_place()) {
            std::copy_n(data + start, count, out);
            return;
        }
        const size_t item_size = static_cast<size_t>(view_.itemsize);
        Py_ssize_t indices[PyBUF_MAX_NDIM], item = static_cast<Py_ssize_t>(start / item_size);
        for (int axis = view_.ndim; axis-- > 0; item /= view_.shape[axis])
            indices[axis] = item % view_.shape[axis];
        for (size_t skipped = start % item_size, some; count > 0; count -= some, skipped = 0) {
            const void *found = PyBuffer_GetPointer(const_cast<Py_buffer *>(&view_), indices);
            some = std::min(count, item_size - skipped);
            out = std::copy_n(static_cast<const uint8_t *>(found) + skipped, some, out);
            for (int axis = view_.ndim; axis-- > 0 && ++indices[axis] == view_.shape[axis];)
                indices[axis] = 0;
        }
    }

  private:
    Py_buffer view_;
};

// The bytes of a buffer, read in place. They are copied if they are not contiguous, or if they must
// not change and the buffer is not `bytes`.
class Input : public span {
  public:
    explicit Input(py::handle source, bool must_not_change = false) : span{}, buffer_(source) {
        data = buffer_.in_place(), size = buffer_.size();
        if (data == nullptr || (must_not_change && !PyBytes_CheckExact(source.ptr()))) {
            copy_.resize(size);
            buffer_.read(copy_.data(), 0, size);
            data = copy_.data();
        }
    }

  private:
    Buffer buffer_;
    WipedVector<uint8_t> copy_;
};

// A copy of a key, a point or a signature of exactly that size. With `may_be_none`, None gives
// NULL.
class Exact {
  public:
    Exact(py::handle source, size_t size, bool may_be_none = false)
        : is_none_(may_be_none && source.is_none()) {
        if (is_none_)
            return;
        const Buffer buffer(source);
        require(buffer.size() == size && size <= sizeof bytes_, "an argument has the wrong size");
        buffer.read(bytes_, 0, size);
    }
    Exact(const Exact &) = delete;
    ~Exact() { mont256_wipe(bytes_, sizeof bytes_); }

    operator const uint8_t *() const { return is_none_ ? nullptr : bytes_; }

  private:
    uint8_t bytes_[2 * KEY_MAX];
    bool is_none_;
};

inline py::buffer_info read_only(const uint8_t *data, size_t size) {
    return py::buffer_info(data, static_cast<py::ssize_t>(size));
}

inline void bind_buffers(py::module_ &module) {
    py::class_<SecretBytes>(module, "SecretBytes", py::module_local(), py::buffer_protocol())
        .def_buffer([](const SecretBytes &self) { return read_only(self.data(), self.size()); });
}

} // namespace mont256
