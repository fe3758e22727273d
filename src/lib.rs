//! UTF-8 text handling.
