//! How deep serialized data may nest. The stack that a call needs follows from these.

/// How deep arrays and objects may nest: the default of PHP's `unserialize_max_depth`.
pub const MAX_DEPTH: usize = 4096;

/// How deep serialized strings may nest within each other.
pub const MAX_LAYERS: usize = 32;
