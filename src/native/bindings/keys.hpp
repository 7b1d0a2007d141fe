// Secret keys of every kind, which any thread may use or wipe.
#pragma once

#include <mutex>

#include "bindings/points.hpp"

namespace mont256 {

using KeyValue = std::shared_ptr<const Wiping<secret_key>>;

// An operation shares the value, so a racing wipe() can make the operation fail but cannot corrupt
// it. Whoever lets go last zeroes the value.
class Key {
  public:
    KeyValue get() const {
        const std::lock_guard<std::mutex> guard(mutex_);
        return value_;
    }

    void set(KeyValue value) {
        const std::lock_guard<std::mutex> guard(mutex_);
        value_ = std::move(value);
    }

  private:
    mutable std::mutex mutex_;
    KeyValue value_;
};

struct KeyInUse {
    explicit KeyInUse(py::handle key, unsigned forms = WITH_KEYS | ON_EDWARDS)
        : owner(as<Key>(key).owner), curve(curve_of(owner, forms)),
          value(as<Key>(key).value.get()) {
        if (!value)
            refuse(owner, "KEY_WIPED");
    }

    const py::handle owner;
    const mont256_curve *const curve;
    const KeyValue value;
};

// A new key, which `fill(curve, value)` computes. Only a key on an Edwards curve takes long.
template <typename Fill>
py::object new_key(py::handle type, py::handle owner, unsigned forms, Fill fill) {
    const mont256_curve *curve = curve_of(owner, forms);
    const auto value = std::make_shared<Wiping<secret_key>>();
    const auto work = [&] { return fill(curve, value.get()); };
    check(owner, is_edwards(curve) ? long_call(work) : short_call(work));
    New<Key> key(type, owner);
    key->set(value);
    return key;
}

// A seed of None is drawn from the system.
inline py::object private_key(py::handle type, py::handle owner, py::handle data) {
    const Exact seed(data, curve_of(owner, WITH_KEYS)->key_size, true);
    return new_key(type, owner, WITH_KEYS, [&](auto curve, secret_key *key) {
        return api_key_from_seed(curve, key, nullptr, seed);
    });
}

inline py::object key_from_ikm(py::handle type, py::handle owner, py::handle data) {
    const Input ikm(data);
    return new_key(type, owner, WITH_KEYS,
                   [&](auto curve, secret_key *key) { return api_key_from_ikm(curve, key, ikm); });
}

// The curve's key, and the seed of ML-KEM's key.
inline py::tuple hybrid_key(py::handle type, py::handle owner, py::handle data) {
    const Exact seed(data, HYBRID_SEED_SIZE, true);
    SecretBytes mlkem_seed(MLKEM_SEED_SIZE);
    py::object made = new_key(type, owner, ON_MONTGOMERY, [&](auto curve, secret_key *key) {
        return api_key_of_hybrid(curve, key, mlkem_seed.data(), seed);
    });
    return py::make_tuple(made, std::move(mlkem_seed));
}

// The key, and its representative.
inline py::tuple hidden_key(py::handle type, py::handle owner) {
    Output representative(curve_of(owner, ON_MONTGOMERY)->key_size);
    py::object made = new_key(type, owner, ON_MONTGOMERY, [&](auto curve, secret_key *key) {
        mont256_status status; // Half of all tries succeed, and each overwrites the one before.
        while ((status = api_key_hidden(curve, key, representative.data())) == NOT_HIDDEN) {
        }
        return status;
    });
    return py::make_tuple(made, representative.hand_over());
}

inline py::object copy_key(py::handle self) {
    const KeyInUse key(self);
    return new_key(py::type::handle_of(self), key.owner, WITH_KEYS | ON_EDWARDS,
                   [&](auto, secret_key *copy) {
                       *copy = *key.value;
                       mont256_wipe(nullptr, 0); // for the registers
                   });
}

// The seed is empty for an expanded key.
inline py::bytes seed_of(py::handle self) {
    const KeyInUse key(self);
    py::bytes seed(reinterpret_cast<const char *>(key.value->seed), key.value->seed_size);
    mont256_wipe(nullptr, 0); // for the registers
    return seed;
}

inline bool equal_keys(py::handle self, py::handle other) {
    const KeyInUse a(self), b(other);
    return a.owner.equal(b.owner) && api_key_equal(a.curve, a.value.get(), b.value.get());
}

// `montgomery` is the curve of the key's family.
inline py::object key_to_scalar(py::handle type, py::handle montgomery, py::handle self) {
    const KeyInUse key(self, ON_MONTGOMERY | ON_EDWARDS);
    return new_scalar(type, montgomery, [&](auto, number *out) {
        api_key_to_scalar(key.curve, out, key.value.get());
    });
}

inline py::object key_to_private(py::handle type, py::handle montgomery, py::handle self) {
    const KeyInUse key(self, ON_EDWARDS);
    return new_key(type, montgomery, ON_MONTGOMERY, [&](auto, secret_key *out) {
        api_key_to_private(key.curve, out, key.value.get());
    });
}

inline void bind_keys(py::module_ &module) {
    bind_base<Key>(module, "mont256._native.Key");
    module.def("private_key", &private_key);
    module.def("key_from_ikm", &key_from_ikm);
    module.def("hybrid_key", &hybrid_key);
    module.def("hidden_key", &hidden_key);
    module.def("copy_key", &copy_key);
    module.def("seed_of", &seed_of);
    module.def("require_unwiped", [](py::handle self) { KeyInUse{self}; });
    module.def("wipe", [](py::handle self) { as<Key>(self).value.set(nullptr); });
    module.def("equal_keys", &equal_keys);
    module.def("key_to_scalar", &key_to_scalar);
    module.def("key_to_private", &key_to_private);
}

} // namespace mont256
