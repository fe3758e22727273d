//! What the fuzz targets share.

pub mod calls;
pub mod input;
pub mod pouring;
pub mod probe;
mod sizes;
mod spelling;

use std::ffi::CStr;
use std::sync::LazyLock;

use u8x::Backend;
use u8x::ffi::{U8X_OK, u8x_backend, u8x_use_backend};

/// The names of the backends that this build can run here, scalar first.
pub static BACKENDS: LazyLock<Vec<&CStr>> = LazyLock::new(|| {
    let usable = Backend::ALL.iter().filter(|backend| backend.select().is_ok());
    usable.map(|_| current_backend()).collect()
});

fn current_backend() -> &'static CStr {
    // SAFETY: the name is a static string.
    unsafe { CStr::from_ptr(u8x_backend()) }
}

pub fn use_backend(name: &CStr) {
    // Switching asks CPUID, which is slow under a hypervisor.
    if current_backend() != name {
        // SAFETY: the name is terminated.
        assert_eq!(unsafe { u8x_use_backend(name.as_ptr()) }, U8X_OK);
    }
}
