// EdDSA and XEdDSA. A verify key is its point and its bytes.
#pragma once

#include "bindings/keys.hpp"
#include "bindings/messages.hpp"

namespace mont256 {

// The key, its public point and that point's bytes. `fill(curve, key, point)` computes them.
template <typename Fill>
py::tuple new_signing_key(py::handle type, py::handle point_type, py::handle owner, Fill fill) {
    Output bytes(curve_of(owner, ON_EDWARDS)->key_size);
    New<Point> point(point_type, owner);
    py::object made = new_key(type, owner, ON_EDWARDS, [&](auto curve, secret_key *key) {
        const mont256_status status = fill(curve, key, &point->held);
        std::copy_n(key->verify_key, curve->key_size, bytes.data());
        return status;
    });
    return py::make_tuple(made, py::object(point), bytes.hand_over());
}

// A seed of None is drawn from the system.
inline py::tuple signing_key(py::handle type, py::handle point_type, py::handle owner,
                             py::handle data) {
    const Exact seed(data, curve_of(owner, ON_EDWARDS)->key_size, true);
    return new_signing_key(type, point_type, owner, [&](auto curve, auto key, auto point) {
        return api_key_from_seed(curve, key, point, seed);
    });
}

inline py::tuple expanded_key(py::handle type, py::handle point_type, py::handle owner,
                              py::handle scalar, py::handle data) {
    const number &k = value_for(owner, as<Scalar>(scalar));
    const Exact nonce_key(data, curve_of(owner, ON_EDWARDS)->key_size);
    return new_signing_key(type, point_type, owner, [&](auto curve, auto key, auto point) {
        return api_key_from_expanded(curve, key, point, &k, nonce_key);
    });
}

struct Domain : signing_domain {
    Domain(py::handle source, bool prehashed) : signing_domain{{}, prehashed}, bytes(source, true) {
        require(bytes.size <= CONTEXT_MAX_SIZE, "no context is that long");
        context = bytes;
    }

    const Input bytes;
};

inline py::bytes sign(py::handle self, py::handle text, bool may_change, py::handle context,
                      bool is_prehashed) {
    const KeyInUse key(self, ON_EDWARDS);
    const Domain domain(context, is_prehashed);
    Message message(text, true, may_change);
    Output out(2 * key.curve->key_size);
    message.call(key.owner, [&] {
        return api_sign(key.curve, out.data(), key.value.get(), domain, &message);
    });
    return out.hand_over();
}

inline py::object read_verify_key(py::handle point_type, py::handle owner, py::handle data) {
    const Exact bytes(data, curve_of(owner, ON_EDWARDS)->key_size);
    return recognised(owner, new_point(point_type, owner, ON_EDWARDS, [&](auto curve, auto out) {
                          return api_read_verify_key(curve, out, bytes);
                      }));
}

inline eddsa_key key_at(py::handle owner, py::handle point) {
    Object<Point> &p = as<Point>(point);
    return {held_for(owner, p), p.value.comb.get()};
}

inline void verify(py::handle point, py::handle encoded, py::handle signature, py::handle text,
                   py::handle context, bool is_prehashed, bool as_openssl) {
    const Object<Point> &p = as<Point>(point);
    const mont256_curve *curve = curve_of(p.owner, ON_EDWARDS);
    const Exact bytes(encoded, curve->key_size), signed_as(signature, 2 * curve->key_size);
    const Domain domain(context, is_prehashed);
    verify_key key = {key_at(p.owner, point), {}};
    std::copy_n(&*bytes, curve->key_size, key.bytes);
    Message message(text);
    message.call(p.owner, [&] {
        return api_verify(curve, &key, signed_as, domain, &message,
                          as_openssl ? RULES_OF_OPENSSL : OUR_RULES);
    });
}

inline py::bytes challenge(py::handle owner, py::handle key, py::handle signature, py::handle text,
                           py::handle context) {
    const mont256_curve *curve = curve_of(owner, ON_EDWARDS);
    const Exact bytes(key, curve->key_size), signed_as(signature, 2 * curve->key_size);
    const Domain domain(context, false);
    Message message(text);
    Output digest(2 * curve->key_size);
    message.call(owner, [&] {
        return api_challenge(curve, digest.data(), bytes, signed_as, domain, &message);
    });
    return digest.hand_over();
}

// A byte for each signature: 1 if it is valid.
inline py::bytes verify_all(py::handle owner, const py::tuple &keys, py::handle signatures,
                            py::handle challenges) {
    const mont256_curve *curve = curve_of(owner, ON_EDWARDS);
    const Input signed_as(signatures, true), digests(challenges, true);
    const size_t count = keys.size(), size = count * 2 * curve->key_size;
    require(signed_as.size == size && digests.size == size, "an argument has the wrong size");
    std::vector<eddsa_key> points;
    for (const py::handle key : keys)
        points.push_back(key_at(owner, key));
    const auto valid = std::make_unique<bool[]>(count);
    check(owner, long_call([&] {
              return api_verify_many(curve, valid.get(), count, points.data(), signed_as.data,
                                     digests.data);
          }));
    return py::bytes(reinterpret_cast<const char *>(valid.get()), count);
}

// `random` may be None.
inline py::bytes xeddsa_sign(py::handle self, py::handle text, bool may_change, py::handle random) {
    const KeyInUse key(self, ON_MONTGOMERY);
    const Exact bytes(random, XEDDSA_RANDOM_SIZE, true);
    Message message(text, true, may_change);
    Output out(2 * key.curve->family->member[BIRATIONAL].key_size);
    message.call(key.owner, [&] {
        return api_xeddsa_sign(key.curve, out.data(), key.value.get(), bytes, &message);
    });
    return out.hand_over();
}

inline void xeddsa_verify(py::handle owner, py::handle key, py::handle signature, py::handle text) {
    const mont256_curve *curve = curve_of(owner, ON_MONTGOMERY);
    const Exact u(key, curve->key_size), signed_as(signature, 2 * curve->key_size);
    Message message(text);
    message.call(owner, [&] { return api_xeddsa_verify(curve, u, signed_as, &message); });
}

inline void bind_signing(py::module_ &module) {
    module.def("signing_key", &signing_key);
    module.def("expanded_key", &expanded_key);
    module.def("sign", &sign);
    module.def("read_verify_key", &read_verify_key);
    module.def("verify", &verify);
    module.def("challenge", &challenge);
    module.def("verify_many", &verify_all);
    module.def("xeddsa_sign", &xeddsa_sign);
    module.def("xeddsa_verify", &xeddsa_verify);
}

} // namespace mont256
