//! The kernels, a file for each job, each beside its scalar twin.

pub(crate) mod char_set;

pub(crate) mod validate;
