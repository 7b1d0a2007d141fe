// A whole batch in one call, on any number of threads.
#pragma once

#include "bindings/keys.hpp"

namespace mont256 {

constexpr size_t ROWS_IN_A_ROUND = 512; // for each thread: a fraction of a second

// An argument of a batch: packed rows, one row for all, a key or a scalar for all, or None.
class Rows {
  public:
    Rows(py::handle owner, py::handle source, size_t size, size_t count) : size_(size) {
        if (source.is_none())
            return;
        WipedVector<uint8_t> row(size);
        if (find<Key>(source)) {
            std::copy_n(KeyInUse(source).value->scalar, size, row.data());
        } else if (Object<Scalar> *scalar = find<Scalar>(source)) {
            api_number_write(row.data(), size, &value_for(owner, *scalar));
        } else if (packed_.emplace(source).size() == size) {
            packed_->read(row.data(), 0, size);
        } else {
            require(packed_->size() == count * size, "an argument has the wrong size");
            return;
        }
        for (size_t i = 0; i < std::min<size_t>(count, BATCH_ROWS); i++)
            repeated_.insert(repeated_.end(), row.begin(), row.end());
    }

    // At most BATCH_ROWS from `first`, which are copied into `room` if they are not packed.
    const uint8_t *at(size_t first, size_t count, uint8_t *room) const {
        if (!repeated_.empty() || !packed_)
            return repeated_.empty() ? nullptr : repeated_.data();
        if (const uint8_t *data = packed_->in_place())
            return data + first * size_;
        packed_->read(room, first * size_, count * size_);
        return room;
    }

  private:
    const size_t size_;
    std::optional<Buffer> packed_;
    WipedVector<uint8_t> repeated_;
};

// Runs the rows in rounds, between which Ctrl-C is answered. No thread outlives its round, so an
// error or a fork finds none running.
class Batch {
  public:
    Batch(api_rows *operation, py::handle owner, unsigned forms, py::handle scalars,
          py::handle inputs, size_t count)
        : operation_(operation), owner_(owner), curve_(curve_of(owner, forms)), count_(count),
          scalars_(owner, scalars, curve_->key_size, count),
          inputs_(owner, inputs, curve_->key_size << (operation == api_hash_rows), count) {
        require(!(scalars.is_none() && operation != api_hash_rows) &&
                    !(inputs.is_none() && forms != ON_MONTGOMERY) && count < SIZE_MAX / ROOM,
                "the batch lacks an argument");
    }

    size_t row_size() const { return curve_->key_size; }

    // With `takes_zeros`, a row of zeros is a result like any other.
    void run(uint8_t *out, size_t threads, bool takes_zeros) {
        threads = std::clamp<size_t>((count_ + MOST_JOBS - 1) / MOST_JOBS, 1,
                                     std::max<size_t>(threads, 1));
        const size_t share = (count_ + threads * MOST_JOBS - 1) / (threads * MOST_JOBS) * MOST_JOBS;
        step_ = std::min<size_t>(share, BATCH_ROWS), out_ = out, takes_zeros_ = takes_zeros;
        WipedVector<uint8_t> room(threads * ROOM);
        std::vector<std::thread> helpers;
        helpers.reserve(threads);
        for (size_t first = 0; first < count_ && status_ == MONT256_OK; first = end_) {
            next_ = first, end_ = std::min(count_, first + threads * ROWS_IN_A_ROUND);
            check(owner_, long_call([&] {
                      try { // If the system refuses a thread, the others do its share.
                          while (helpers.size() + 1 < threads)
                              helpers.emplace_back(&Batch::work, this,
                                                   &room[(helpers.size() + 1) * ROOM]);
                      } catch (const std::exception &) {
                      }
                      work(room.data());
                      for (std::thread &helper : helpers)
                          helper.join();
                      helpers.clear();
                  }));
            if (PyErr_CheckSignals() != 0)
                throw py::error_already_set();
        }
        if (status_ != MONT256_OK)
            refuse(owner_, api_status_name(status_), py::int_(failed_row_));
    }

  private:
    static constexpr size_t ROOM = 3 * BATCH_ROWS * KEY_MAX; // for a step's scalars and inputs

    void work(uint8_t *room) {
        for (size_t first; (first = next_.fetch_add(step_)) < end_;) {
            const size_t count = std::min(step_, end_ - first);
            const uint8_t *scalars = scalars_.at(first, count, room);
            const uint8_t *inputs = inputs_.at(first, count, room + ROOM / 3);
            size_t row = 0;
            const mont256_status status =
                operation_(curve_, out_ + first * row_size(), scalars, inputs, count, &row);
            const bool is_zero =
                status == MONT256_ZERO_SHARED_SECRET || status == MONT256_ZERO_PUBLIC_KEY;
            const std::lock_guard<std::mutex> guard(mutex_);
            if (status != MONT256_OK && !(is_zero && takes_zeros_) && first + row < failed_row_)
                status_ = status, failed_row_ = first + row;
        }
    }

    api_rows *const operation_;
    const py::handle owner_;
    const mont256_curve *const curve_;
    const size_t count_;
    const Rows scalars_, inputs_;

    uint8_t *out_ = nullptr;
    bool takes_zeros_ = false;
    size_t step_ = 0, end_ = 0;
    std::atomic<size_t> next_{0};
    std::mutex mutex_; // of the first failure
    mont256_status status_ = MONT256_OK;
    size_t failed_row_ = SIZE_MAX;
};

template <api_rows operation, unsigned forms>
py::bytes packed_rows(py::handle owner, py::handle scalars, py::handle inputs, size_t count,
                      size_t threads) {
    Batch batch(operation, owner, forms, scalars, inputs, count);
    Output out(count * batch.row_size());
    batch.run(out.data(), threads, true);
    return out.hand_over();
}

inline py::list exchange_many(py::handle self, py::handle peers, size_t count, size_t threads) {
    Batch batch(api_exchange_rows, as<Key>(self).owner, WITH_KEYS, self, peers, count);
    const size_t size = batch.row_size();
    WipedVector<uint8_t> packed(count * size);
    batch.run(packed.data(), threads, false);
    py::list secrets;
    for (size_t at = 0; at < packed.size(); at += size)
        secrets.append(py::bytes(reinterpret_cast<const char *>(&packed[at]), size));
    return secrets;
}

// Runs a batch of Python objects, which need the GIL to be read and made. Each call of
// `round(first, count, items)` gets room for its rows, and Ctrl-C is answered between calls.
template <typename Item, typename Round> void in_rounds(size_t count, Round round) {
    WipedVector<Item> items(std::min(count, ROWS_IN_A_ROUND));
    for (size_t first = 0; first < count; first += items.size()) {
        round(first, std::min(count - first, items.size()), items.data());
        if (PyErr_CheckSignals() != 0)
            throw py::error_already_set();
    }
}

// `work(&row)` names the row that fails, counted from `first`.
template <typename Work> void check_rows(py::handle owner, size_t first, Work work) {
    size_t row = 0;
    mont256_status status = MONT256_OK;
    check(owner, long_call([&] { status = work(&row); }));
    if (status != MONT256_OK)
        refuse(owner, api_status_name(status), py::int_(first + row));
}

inline py::list decode_rows(py::handle type, py::handle owner, py::handle packed) {
    const mont256_curve *curve = curve_of(owner, ON_GROUP);
    const Buffer buffer(packed);
    const size_t size = curve->key_size, total = buffer.size() / size;
    WipedVector<uint8_t> bytes(std::min(total, ROWS_IN_A_ROUND) * size);
    py::list elements;
    in_rounds<edwards_point>(total, [&](size_t first, size_t count, edwards_point p[]) {
        buffer.read(bytes.data(), first * size, count * size);
        check_rows(owner, first, [&](size_t *row) {
            return api_decode_rows(curve, p, bytes.data(), count, row);
        });
        for (size_t i = 0; i < count; i++) {
            New<Point> element(type, owner);
            static_cast<edwards_point &>(element->held) = p[i];
            elements.append(element);
        }
    });
    return elements;
}

inline py::bytes encode_rows(py::handle owner, const py::list &elements) {
    const mont256_curve *curve = curve_of(owner, ON_GROUP);
    const size_t size = curve->key_size, total = elements.size();
    Output out(total * size);
    in_rounds<edwards_point>(total, [&](size_t first, size_t count, edwards_point p[]) {
        for (size_t i = 0; i < count; i++)
            p[i] = held_for(owner, as<Point>(elements[first + i]));
        uint8_t *rows = out.data() + first * size;
        check(owner, long_call([&] { api_encode_rows(curve, rows, p, count); }));
    });
    return out.hand_over();
}

inline py::list invert_rows(py::handle owner, const py::list &scalars) {
    const mont256_curve *curve = curve_of(owner, ON_MONTGOMERY);
    py::list inverses;
    in_rounds<fraction>(scalars.size(), [&](size_t first, size_t count, fraction f[]) {
        for (size_t i = 0; i < count; i++)
            f[i].bottom = value_for(owner, as<Scalar>(scalars[first + i]));
        check_rows(owner, first,
                   [&](size_t *row) { return api_invert_rows(curve, f, count, row); });
        for (size_t i = 0; i < count; i++) {
            New<Scalar> inverse(py::type::handle_of(scalars[first + i]), owner);
            static_cast<number &>(*inverse.get()) = f[i].top;
            inverses.append(inverse);
        }
    });
    return inverses;
}

inline void bind_batch(py::module_ &module) {
    module.def("scalarmult_rows", &packed_rows<api_exchange_rows, ON_MONTGOMERY>);
    module.def("multiply_rows", &packed_rows<api_multiply_rows, ON_GROUP>);
    module.def("hash_rows", &packed_rows<api_hash_rows, ON_GROUP>);
    module.def("exchange_many", &exchange_many);
    module.def("decode_rows", &decode_rows);
    module.def("encode_rows", &encode_rows);
    module.def("invert_rows", &invert_rows);
}

} // namespace mont256
