// Hashing to curves, groups and scalars, and the maps of Elligator.
#pragma once

#include "bindings/messages.hpp"
#include "bindings/points.hpp"

namespace mont256 {

inline py::object hash_to_point(py::handle type, py::handle owner, py::handle text, py::handle dst,
                                bool is_uniform) {
    const mont256_curve *curve = curve_of(owner, WITH_POINTS);
    const Input tag(dst);
    Message message(text);
    New<Point> out(type, owner);
    message.call(owner, [&] {
        return api_hash_to_point(curve, &out->held, &message, tag, 1u + is_uniform);
    });
    return out;
}

inline py::object hash_to_scalar(py::handle type, py::handle owner, py::handle text,
                                 py::handle dst) {
    const mont256_curve *curve = curve_of(owner, ON_MONTGOMERY);
    const Input tag(dst);
    Message message(text);
    New<Scalar> out(type, owner);
    message.call(owner, [&] { return api_hash_to_scalar(curve, out.get(), &message, tag); });
    return out;
}

// `size` uniform bytes for each message.
inline SecretBytes expand_messages(py::handle owner, py::handle texts, py::handle dst,
                                   size_t size) {
    require(size <= HKDF_MAX_BLOCKS * HASH_MAX_SIZE, "no expansion is that long");
    const mont256_curve *curve = curve_of(owner, WITH_POINTS);
    const Input tag(dst, true);
    SecretBytes uniform;
    for (const py::handle text : py::iter(texts)) {
        Message message(text);
        uniform.resize(uniform.size() + size);
        uint8_t *out = uniform.data() + uniform.size() - size;
        message.call(owner, [&] { return api_expand_message(curve, out, size, &message, tag); });
    }
    return uniform;
}

inline py::object element_from_uniform(py::handle type, py::handle owner, py::handle data) {
    const Exact bytes(data, 2 * curve_of(owner, ON_GROUP)->key_size);
    return new_point(type, owner, ON_GROUP,
                     [&](auto curve, auto out) { api_element_from_uniform(curve, out, bytes); });
}

template <auto map> py::bytes to_u(py::handle owner, py::handle data) {
    const mont256_curve *curve = curve_of(owner, ON_MONTGOMERY);
    const Exact bytes(data, curve->key_size);
    Output u(curve->key_size);
    check(owner, long_call([&] { return map(curve, u.data(), bytes); }));
    return u.hand_over();
}

inline void bind_hashing(py::module_ &module) {
    module.def("hash_to_point", &hash_to_point);
    module.def("hash_to_scalar", &hash_to_scalar);
    module.def("expand_messages", &expand_messages);
    module.def("element_from_uniform", &element_from_uniform);
    module.def("elligator_map", &to_u<api_elligator_map>);
    module.def("elligator_reveal", &to_u<api_elligator_reveal>);
}

} // namespace mont256
