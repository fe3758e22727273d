// simdutf behind C names, with its instruction set chosen by the caller.

#include <simdutf.h>

extern "C" {

const char *peer_simdutf_version() { return SIMDUTF_VERSION; }

// Falls back to simdutf's own choice where the processor lacks the named implementation.
void peer_simdutf_use(const char *name) {
    const auto &available = simdutf::get_available_implementations();
    const simdutf::implementation *wanted = available[name];
    bool runs = wanted && wanted->supported_by_runtime_system();
    simdutf::get_active_implementation() = runs ? wanted : available.detect_best_supported();
}

bool peer_simdutf_validate(const char *s, size_t len) { return simdutf::validate_utf8(s, len); }

size_t peer_simdutf_count(const char *s, size_t len) { return simdutf::count_utf8(s, len); }

size_t peer_simdutf_code_points(const char *s, size_t len, char32_t *dst) {
    return simdutf::convert_utf8_to_utf32(s, len, dst);
}
}
